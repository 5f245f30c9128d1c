"""Small networks, with Flax, Equinox and Optax."""

from typing import Any

import equinox
import jax
import jax.numpy as jnp
import optax
from flax import linen

from tools.benchmark.calls import Call, labels, normal


def _drawn(shapes: Any) -> Any:
    """Weights without running an initializer, each of whose ops JAX would compile."""
    leaves, tree = jax.tree.flatten(shapes)
    return tree.unflatten([normal(*leaf.shape, scale=0.1, seed=seed) for seed, leaf in enumerate(leaves)])


def classifier_step() -> Call:
    """A step of clipped momentum on a convolutional classifier."""
    layers = []
    for features in (16, 32):
        layers += [linen.Conv(features, (3, 3)), linen.relu, lambda x: linen.avg_pool(x, (2, 2), (2, 2))]
    model = linen.Sequential([*layers, lambda x: x.reshape(len(x), -1), linen.Dense(10)])
    optimizer = optax.chain(optax.clip_by_global_norm(1.0), optax.sgd(0.05, momentum=0.9))

    def step(weights: Any, state: Any, images: Any, wanted: Any) -> Any:
        def loss(weights: Any) -> Any:
            return optax.softmax_cross_entropy_with_integer_labels(model.apply(weights, images), wanted).mean()

        updates, state = optimizer.update(jax.grad(loss)(weights), state)
        return optax.apply_updates(weights, updates), state

    images = normal(8, 28, 28, 1)
    weights = _drawn(jax.eval_shape(model.init, jax.random.PRNGKey(0), images))
    return step, (weights, optimizer.init(weights), images, labels(8, classes=10))


def attention() -> Call:
    """One causal block of a transformer."""

    class Block(linen.Module):
        @linen.compact
        def __call__(self, x: Any) -> Any:
            mask = linen.make_causal_mask(x[..., 0])
            x += linen.MultiHeadDotProductAttention(4)(linen.LayerNorm()(x), mask=mask)
            return x + linen.Dense(128)(linen.gelu(linen.Dense(512)(linen.LayerNorm()(x))))

    x = normal(4, 96, 128)
    return Block().apply, (_drawn(jax.eval_shape(Block().init, jax.random.PRNGKey(0), x)), x)


def recurrent_classifier() -> Call:
    """A GRU over a batch of sequences, written for one and mapped."""

    def layers() -> Any:
        key = jax.random.PRNGKey(0)
        return equinox.nn.GRUCell(32, 64, key=key), equinox.nn.Linear(64, 5, key=key)

    def classify(model: Any, sequence: Any) -> Any:
        cell, head = model
        return head(jax.lax.scan(lambda hidden, x: (cell(x, hidden), None), jnp.zeros(64), sequence)[0])

    return jax.vmap(classify, (None, 0)), (_drawn(jax.eval_shape(layers)), normal(16, 150, 32))


def ctc_gradient() -> Call:
    def loss(scores: Any, wanted: Any) -> Any:
        return optax.ctc_loss(scores, jnp.zeros(scores.shape[:2]), wanted, jnp.zeros(wanted.shape)).mean()

    return jax.value_and_grad(loss), (normal(8, 150, 30), 1 + labels(8, 25, classes=29))


PROGRAMS = {
    "Flax: training a convnet": classifier_step,
    "Flax: attention block": attention,
    "Equinox: GRU": recurrent_classifier,
    "Optax: gradient of CTC": ctc_gradient,
}
