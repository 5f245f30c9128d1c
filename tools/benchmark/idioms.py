"""Parts of networks and simulations that each need a rule of their own. `PROGRAMS` names the rule after the colon."""

from typing import Any

import jax
import jax.numpy as jnp
from jax import lax

from tools.benchmark.calls import Call, normal


def _weights(*shape: int, seed: int = 0) -> Any:
    return normal(*shape, scale=0.05, seed=seed)


def _convolve(x: Any, kernel: Any) -> Any:
    return lax.conv_general_dilated(x, kernel, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))


def decoder() -> Call:
    def decode(x: Any, first: Any, second: Any) -> Any:
        for kernel in (first, second):
            x = jax.nn.relu(_convolve(x.repeat(2, 1).repeat(2, 2), kernel))
        return x

    return decode, (normal(2, 16, 16, 128), _weights(3, 3, 128, 64), _weights(3, 3, 64, 32))


def conditional_discriminator() -> Call:
    """A class's embedding is joined to each pixel."""

    def judge(images: Any, classes: Any, first: Any, second: Any) -> Any:
        planes = jnp.broadcast_to(classes[:, None, None], (*images.shape[:3], classes.shape[1]))
        x = jax.nn.leaky_relu(_convolve(jnp.concatenate([images, planes], -1), first))
        return _convolve(x, second)

    return judge, (normal(4, 32, 32, 3), normal(4, 50), _weights(3, 3, 53, 32), _weights(3, 3, 32, 8))


def downsampling_block() -> Call:
    """A residual block whose convolutions are followed by an average pool."""

    def pool(x: Any) -> Any:
        return lax.reduce_window(x, 0.0, lax.add, (1, 2, 2, 1), (1, 2, 2, 1), "VALID") / 4

    def block(x: Any, first: Any, second: Any, bias: Any) -> Any:
        return pool(x) + pool(_convolve(jax.nn.relu(_convolve(jax.nn.relu(x), first)), second) + bias)

    return block, (normal(2, 32, 32, 64), _weights(3, 3, 64, 64), _weights(3, 3, 64, 64, seed=1), _weights(64))


def _lstm_cell(matrix: Any, state: Any, x: Any) -> Any:
    hidden, memory = state
    keep, write, show, new = jnp.split(jnp.concatenate([x, hidden], -1) @ matrix, 4, -1)
    memory = jax.nn.sigmoid(keep) * memory + jax.nn.sigmoid(write) * jnp.tanh(new)
    return jax.nn.sigmoid(show) * jnp.tanh(memory), memory


def scanned_lstm() -> Call:
    """One sentence of word vectors."""

    def encode(words: Any, matrix: Any) -> Any:
        return lax.scan(lambda state, x: (_lstm_cell(matrix, state, x), None), (jnp.zeros(128),) * 2, words)[0]

    return encode, (normal(100, 768), _weights(768 + 128, 512))


def unrolled_lstm() -> Call:
    def encode(words: Any, matrix: Any) -> Any:
        state = (jnp.zeros(128),) * 2
        for x in words:
            state = _lstm_cell(matrix, state, x)
        return state

    return encode, (normal(16, 768), _weights(768 + 128, 512))


def unrolled_rnn() -> Call:
    def encode(frames: Any, reading: Any, recurrent: Any) -> Any:
        hidden = jnp.zeros(256)
        for frame in frames:
            hidden = jnp.tanh(frame @ reading + hidden @ recurrent)
        return hidden

    return encode, (normal(24, 2048), _weights(2048, 256), _weights(256, 256))


@jax.jit
def _encoder(layers: Any, x: Any) -> Any:
    """A compiled function that several places call stays a function."""
    for up, down in layers:
        x += jax.nn.gelu(jax.nn.standardize(x) @ up) @ down
    return x


def _encoder_weights() -> Any:
    return [(_weights(256, 512, seed=layer), _weights(512, 256, seed=layer)) for layer in range(3)]


def world_model() -> Call:
    """The same encoder reads a goal once, and an observation at each step."""

    def beliefs(layers: Any, goal: Any, observations: Any, recurrent: Any) -> Any:
        def step(belief: Any, seen: Any) -> Any:
            return (jnp.tanh(belief @ recurrent + _encoder(layers, seen)),) * 2

        return lax.scan(step, _encoder(layers, goal), observations)[1]

    return beliefs, (_encoder_weights(), normal(256), normal(64, 256), _weights(256, 256))


def pooled_views() -> Call:
    def pool(layers: Any, views: Any) -> Any:
        return jnp.stack([_encoder(layers, view) for view in views]).max(0)

    return pool, (_encoder_weights(), normal(12, 256))


def paired_sentences() -> Call:
    """Two sentences go through one encoder, and their last tokens are compared."""

    def similarity(layers: Any, first: Any, second: Any) -> Any:
        return _encoder(layers, first)[-1] @ _encoder(layers, second)[-1]

    return similarity, (_encoder_weights(), normal(64, 256), normal(64, 256, seed=1))


def final_state() -> Call:
    """A solver returns the whole trajectory, and its caller reads the end."""

    def trajectory(start: Any, speed: Any) -> Any:
        return lax.scan(lambda u, _: (u - speed * (u - jnp.roll(u, 1)),) * 2, start, length=1000)[1]

    return lambda start, speed: trajectory(start, speed)[-1], (normal(4096), jnp.float32(0.4))


def shared_projection() -> Call:
    """A weighted mix of three layers' features, each through the same head."""

    def mix(first: Any, second: Any, third: Any, head: Any) -> Any:
        return 0.5 * (first @ head) + 0.3 * (second @ head) + 0.2 * (third @ head)

    return mix, (*(normal(256, 512, seed=seed) for seed in range(3)), _weights(512, 512))


PROGRAMS = {
    "A decoder that upsamples: convolution-of-upsampled": decoder,
    "A conditional discriminator: convolution-of-uniform": conditional_discriminator,
    "A residual block that pools: sum-before-convolution": downsampling_block,
    "An LSTM in a scan: while-split-product": scanned_lstm,
    "An LSTM in a Python loop: split-shared-products": unrolled_lstm,
    "An RNN in a Python loop: batch-shared-products": unrolled_rnn,
    "A shared encoder in a scan: inline-call-in-loop": world_model,
    "A shared encoder on 12 views: inline-like-calls": pooled_views,
    "The last tokens of two sentences: inline-little-read-call": paired_sentences,
    "The end of a trajectory: while-end-of-history": final_state,
    "Three layers through one head: factor-contractions": shared_projection,
}
