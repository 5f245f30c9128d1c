"""Export a small transformer from JAX: `python examples/export_jax.py > examples/transformer.mlir`."""

import jax
import jax.numpy as jnp

LAYERS, TOKENS, WIDTH, HEADS, VOCABULARY = 2, 16, 32, 4, 100


def normalize(x: jax.Array) -> jax.Array:
    return (x - x.mean(-1, keepdims=True)) / jnp.sqrt(x.var(-1, keepdims=True) + 1e-5)


def attend(x: jax.Array, mix: jax.Array) -> jax.Array:
    q, k, v = (part.reshape(1, TOKENS, HEADS, -1).transpose(0, 2, 1, 3) for part in jnp.split(x @ mix, 3, -1))
    scores = q @ k.swapaxes(-1, -2) / jnp.sqrt(WIDTH / HEADS)
    scores = jnp.where(jnp.tril(jnp.ones((TOKENS, TOKENS), bool)), scores, -jnp.inf)
    return (jax.nn.softmax(scores) @ v).transpose(0, 2, 1, 3).reshape(x.shape)


def transformer(tokens: jax.Array, embedding: jax.Array, layers: list[list[jax.Array]]) -> jax.Array:
    x = embedding[tokens]
    for mix, out, up, down in layers:
        x += attend(normalize(x), mix) @ out
        x += jax.nn.gelu(normalize(x) @ up) @ down
    return normalize(x) @ embedding.T


def weight(*shape: int) -> jax.ShapeDtypeStruct:
    return jax.ShapeDtypeStruct(shape, jnp.float32)


layer = [weight(WIDTH, 3 * WIDTH), weight(WIDTH, WIDTH), weight(WIDTH, 4 * WIDTH), weight(4 * WIDTH, WIDTH)]
tokens = jax.ShapeDtypeStruct((1, TOKENS), jnp.int32)
print(jax.jit(transformer).lower(tokens, weight(VOCABULARY, WIDTH), [layer] * LAYERS).as_text(), end="")
