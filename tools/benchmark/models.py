"""The models, in plain JAX. Each function returns the StableHLO text of one."""

from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

BATCH, TOKENS, WIDTH, HEADS, VOCABULARY = 2, 64, 128, 4, 512


def _floats(*shape: int) -> Any:
    return jax.ShapeDtypeStruct(shape, jnp.float32)


def _tokens(*shape: Any) -> Any:
    return jax.ShapeDtypeStruct(shape, jnp.int32)


def _lowered(function: Callable[..., Any], *arguments: Any) -> str:
    return jax.jit(function).lower(*arguments).as_text()


def _rms_norm(x: Any, scale: Any) -> Any:
    return x / jnp.sqrt(jnp.mean(x**2, -1, keepdims=True) + 1e-6) * scale


def _rotate(x: Any) -> Any:
    half = x.shape[-1] // 2
    angles = jnp.arange(x.shape[-2])[:, None] / 10_000 ** (jnp.arange(half) / half)
    low, high, cos, sin = x[..., :half], x[..., half:], jnp.cos(angles), jnp.sin(angles)
    return jnp.concatenate([low * cos - high * sin, high * cos + low * sin], -1)


def _attention(x: Any, layer: Any) -> Any:
    batch, length, _ = x.shape
    q, k, v = ((x @ layer[name]).reshape(batch, length, HEADS, -1).transpose(0, 2, 1, 3) for name in "qkv")
    scores = _rotate(q) @ _rotate(k).swapaxes(-1, -2) / jnp.sqrt(q.shape[-1])
    is_visible = jnp.arange(length)[:, None] >= jnp.arange(length)
    mixed = jax.nn.softmax(jnp.where(is_visible, scores, -1e9)) @ v
    return mixed.transpose(0, 2, 1, 3).reshape(x.shape) @ layer["out"]


def _transformer(weights: Any, tokens: Any) -> Any:
    x = weights["embedding"][tokens]
    for layer in weights["layers"]:
        x += _attention(_rms_norm(x, layer["first_scale"]), layer)
        normal = _rms_norm(x, layer["second_scale"])
        x += (jax.nn.silu(normal @ layer["gate"]) * (normal @ layer["up"])) @ layer["down"]
    return _rms_norm(x, weights["scale"]) @ weights["embedding"].T


def _transformer_weights(depth: int) -> Any:
    layer = dict.fromkeys(("q", "k", "v", "out"), _floats(WIDTH, WIDTH))
    layer |= dict.fromkeys(("gate", "up"), _floats(WIDTH, 2 * WIDTH)) | {"down": _floats(2 * WIDTH, WIDTH)}
    layer |= dict.fromkeys(("first_scale", "second_scale"), _floats(WIDTH))
    return {"embedding": _floats(VOCABULARY, WIDTH), "layers": [layer] * depth, "scale": _floats(WIDTH)}


def transformer(depth: int) -> str:
    return _lowered(_transformer, _transformer_weights(depth), _tokens(BATCH, TOKENS))


def symbolic_transformer(depth: int) -> str:
    tokens = _tokens(*jax.export.symbolic_shape("batch, length"))
    exported = jax.export.export(jax.jit(_transformer))(_transformer_weights(depth), tokens)
    return exported.mlir_module()


def _next_token_loss(weights: Any, tokens: Any) -> Any:
    scores = jax.nn.log_softmax(_transformer(weights, tokens[:, :-1]))
    return -jnp.mean(jnp.sum(scores * jax.nn.one_hot(tokens[:, 1:], VOCABULARY), -1))


def _adamw_step(weights: Any, means: Any, squares: Any, step: Any, tokens: Any) -> Any:
    loss, gradients = jax.value_and_grad(_next_token_loss)(weights, tokens)
    means = jax.tree.map(lambda mean, gradient: 0.9 * mean + 0.1 * gradient, means, gradients)
    squares = jax.tree.map(lambda square, gradient: 0.999 * square + 0.001 * gradient**2, squares, gradients)

    def updated(weight: Any, mean: Any, square: Any) -> Any:
        direction = mean / (1 - 0.9**step) / (jnp.sqrt(square / (1 - 0.999**step)) + 1e-8)
        return weight - 1e-3 * (direction + 0.01 * weight)

    return jax.tree.map(updated, weights, means, squares), means, squares, loss


def training_step(depth: int) -> str:
    weights = _transformer_weights(depth)
    return _lowered(_adamw_step, weights, weights, weights, _floats(), _tokens(BATCH, TOKENS + 1))


def _convolve_and_normalize(x: Any, layer: Any) -> Any:
    kernel, mean, variance, scale, offset = layer
    x = jax.lax.conv_general_dilated(x, kernel, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
    return (x - mean) / jnp.sqrt(variance + jnp.float32(1e-5)) * scale + offset


def _convnet(layers: Any, images: Any) -> Any:
    x = jax.nn.relu(_convolve_and_normalize(images / 255, layers[0]))
    for first, second in zip(layers[1::2], layers[2::2]):
        x = jax.nn.relu(x + _convolve_and_normalize(jax.nn.relu(_convolve_and_normalize(x, first)), second))
    return x.mean((1, 2))


def convnet(depth: int, frozen: bool = False) -> str:
    """Residual blocks with batch norm. Frozen weights are random constants, and the others are arguments."""
    layers = [[_floats(3, 3, inputs, 32), *[_floats(32)] * 4] for inputs in [3] + [32] * 2 * depth]
    images = _floats(BATCH, 32, 32, 3)
    if not frozen:
        return _lowered(_convnet, layers, images)
    random = np.random.default_rng(0)

    def draw(like: Any) -> Any:
        values = random.normal(0, 0.05, like.shape) if like.ndim > 1 else random.uniform(0.5, 1, like.shape)
        return jnp.asarray(values, jnp.float32)

    return _lowered(partial(_convnet, jax.tree.map(draw, layers)), images)


def _lstm_loss(layers: Any, x: Any) -> Any:
    def cell(layer: Any, state: Any, inputs: Any) -> Any:
        (matrix, bias), (hidden, memory) = layer, state
        keep, write, show, new = jnp.split(jnp.concatenate([inputs, hidden], -1) @ matrix + bias, 4, -1)
        memory = jax.nn.sigmoid(keep + 1) * memory + jax.nn.sigmoid(write) * jnp.tanh(new)
        hidden = jax.nn.sigmoid(show) * jnp.tanh(memory)
        return (hidden, memory), hidden

    for layer in layers:
        _, x = jax.lax.scan(partial(cell, layer), (jnp.zeros(x.shape[1:]),) * 2, x)
    return jnp.mean(x**2)


def lstm_gradient(depth: int) -> str:
    layers = [(_floats(2 * WIDTH, 4 * WIDTH), _floats(4 * WIDTH))] * depth
    return _lowered(jax.grad(_lstm_loss), layers, _floats(TOKENS // 2, 8, WIDTH))
