"""Programs as people write them in JAX. Each is run on XLA before and after, and must lose the work that it names."""

import re

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from jaxlib import xla_client

import mlir_passes

N = 24
ROWS, WEIGHTS = (N, 64), (64, 64)
BATCH, IMAGE, KERNEL = (3, N, 64), (1, N, N, 8), (3, 3, 8, 8)
# Some are out of range.
PLACES = np.array([3, -2, 40], np.int32)


def before_and_after(function, *arguments, numerics="rounding"):
    """The simplified text, once it has given the same results. An argument is an array or a shape."""
    rng = np.random.default_rng(0)
    arrays = [rng.normal(0, 0.2, x).astype(np.float32) if isinstance(x, tuple) else x for x in arguments]
    lowered = jax.jit(function, keep_unused=True).lower(*arrays)
    text = mlir_passes.simplify_text(lowered.as_text(), numerics=numerics)
    client = jax.devices("cpu")[0].client
    program = client.compile_and_load(text, client.devices()[:1], xla_client.CompileOptions())
    results = program.execute(list(map(jax.device_put, arrays)))
    for found, wanted in zip(results, jax.tree.leaves(lowered.compile()(*arrays)), strict=True):
        np.testing.assert_allclose(
            found, wanted, rtol=0, atol=1e-4 * np.abs(wanted).max() * (wanted.dtype == np.float32)
        )
    return text


def largest_product(text):
    shapes = re.findall(r"stablehlo\.(?:dot_general|convolution).*-> tensor<([\dx]*)\w\d+>", text)
    return max(np.prod([int(size) for size in shape.split("x")[:-1]], dtype=int) for shape in shapes)


def conv(x, kernel):
    return lax.conv_general_dilated(x, kernel, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))


def two_convs(x, kernel):
    return conv(jnp.tanh(conv(x, kernel) + 1), kernel)


def crop(x, kernel, at):
    return lax.dynamic_slice(two_convs(x, kernel), (0, at[0], at[1], 0), (1, 4, 4, 8))


def upsampled(x, kernel):
    return lax.conv_transpose(x, kernel, (2, 2), "SAME")[:, 5:11, -4:]


# The function, the elements that its largest product may have, and its arguments.
LITTLE_READ = {
    "through a softmax": (lambda x, w: jax.nn.softmax(x @ w)[-1], 64, ROWS, WEIGHTS),
    "through an argmax": (lambda x, w: jnp.argmax(x @ w, -1)[:, -1], 3 * 64, BATCH, WEIGHTS),
    "both ends": (lambda x, w: (lambda y: y[0] * y[-1])(jnp.tanh(x @ w)), 2 * 64, (128, 64), WEIGHTS),
    "a row of each example": (lambda x, w, at: (x @ w)[jnp.arange(3), at], 3 * 64, BATCH, WEIGHTS, PLACES),
    "pairs": (lambda x, w, at: jnp.tanh(x @ w)[at, at[::-1]], 3, (128, 64), WEIGHTS, PLACES),
    "merged axes": (lambda x, w, at: jnp.tanh(x @ w).reshape(-1, 64)[at], 3 * 64, BATCH, WEIGHTS, PLACES),
    "a corner": (lambda x, k: two_convs(x, k)[:, :4, -4:], 5 * 5 * 8, IMAGE, KERNEL),
    "a crop at a border": (crop, 6 * 6 * 8, IMAGE, KERNEL, np.array([0, 30], np.int32)),
    "a crop near a border": (crop, 6 * 6 * 8, IMAGE, KERNEL, np.array([1, 19], np.int32)),
    "a transposed convolution": (upsampled, 6 * 4 * 8, IMAGE, KERNEL),
}


@pytest.mark.parametrize("case", LITTLE_READ.values(), ids=LITTLE_READ)
def test_only_what_is_read_is_computed(case):
    function, most, *arguments = case
    assert largest_product(before_and_after(function, *arguments, numerics="exact")) <= most


def test_a_top_k_keeps_the_order_of_ties_zeros_and_nans():
    largest = np.finfo(np.float32).max
    edges = np.array([0.0, -0.0, np.nan, -np.nan, np.inf, -np.inf, largest, -largest, 1, 1 + 2**-23], np.float32)
    rng = np.random.default_rng(0)
    x = np.stack([rng.choice(edges, 128, p=rng.dirichlet([0.3] * len(edges))) for _ in range(50)])

    def ends(x):
        order = jnp.argsort(x)
        return order[:, :16], order[:, -16:], jnp.argsort(x, descending=True)[:, :16]

    assert "stablehlo.sort" not in before_and_after(ends, x, numerics="exact")


def recurrence(x, w):
    return lax.scan(lambda h, row: (jnp.tanh(row @ w + h @ w.T),) * 2, jnp.ones(64), x)


def for_rows(body, start):
    return lax.fori_loop(0, N, body, start)


def backward_pairs(x, w):
    def body(i, out):
        at = (N - 2 - 2 * i, 0)
        return lax.dynamic_update_slice(out, lax.dynamic_slice(x, at, (2, 64)) @ w, at)

    return lax.fori_loop(1, N // 2, body, x)


# The function, the loops that stay, and its arguments.
LOOPS = {
    "columns": (lambda x, w: for_rows(lambda i, y: y.at[:, i].set(w @ x[i]), x.T), 0, ROWS, WEIGHTS),
    "in place": (lambda x, w: for_rows(lambda i, y: y.at[i].set(y[i] @ w), x), 0, ROWS, WEIGHTS),
    "backward pairs of rows": (backward_pairs, 0, ROWS, WEIGHTS),
    "nested": (lambda x: lax.map(lambda a: lax.map(lambda b: a @ b, x), x), 0, ROWS),
    "sliding windows": (lambda x: lax.map(lambda i: lax.dynamic_slice(x, (i,), (9,)).max(), jnp.arange(N)), 0, (30,)),
    "bins": (lambda x, at: for_rows(lambda i, y: y.at[at[i]].add(x[i]), x[:5]), 0, ROWS, np.tile(PLACES, 8)),
    "outer products": (lambda x: for_rows(lambda i, y: y - jnp.outer(x[i], x[i]), jnp.eye(64)), 0, ROWS),
    "differences": (lambda x: lax.scan(lambda last, row: (row, row - last), x[5], x), 0, ROWS),
    "small images": (lambda x, k: lax.map(lambda y: conv(y[None], k)[0].sum(0), x), 0, (N, 2, 2, 8), KERNEL),
    "a map of scans": (lambda x, w: lax.map(lambda y: recurrence(y, w)[1], x), 1, (8, 6, 64), WEIGHTS),
    "a gradient": (jax.grad(lambda w, x: recurrence(x, w)[1].sum()), 2, WEIGHTS, ROWS),
}


@pytest.mark.parametrize("case", LOOPS.values(), ids=LOOPS)
def test_trips_are_batched(case):
    function, loops, *arguments = case
    text = before_and_after(function, *arguments)
    assert text.count("stablehlo.while") == loops
    assert not loops or largest_product(text) > 64


@pytest.mark.parametrize(("row", "loops"), [(3, 2), (16, 1)])
def test_an_inner_loop_that_broadcasts_along_short_rows_stays_inside(row, loops):
    def rounds(x):
        return lax.fori_loop(0, 20, lambda _, y: y * x[:, :1] + 1, x)

    assert before_and_after(lambda x: lax.map(rounds, x), (64, 2, row)).count("stablehlo.while") == loops


def test_state_of_an_inner_loop_that_all_trips_share_is_kept_once():
    def step(state, _):
        row, late, later, table = state
        return (jnp.tanh(row * table[0] + later), row, late, table[::-1] + 1), None

    def rounds(row):
        return lax.scan(step, (row, jnp.zeros(4), jnp.ones(4), jnp.arange(3.0)), length=20)[0]

    text = before_and_after(lambda x: lax.map(rounds, x), (512, 4))
    (loop,) = re.findall(r"stablehlo.while.*", text)
    assert loop.count("tensor<512x4xf32>") == 3
    assert "tensor<3xf32>" in loop


@pytest.mark.parametrize(("numerics", "loops"), [("rounding", 1), ("fast", 0)])
def test_a_moving_average_is_a_weighted_sum_at_fast(numerics, loops):
    def average(x):
        return for_rows(lambda i, y: 0.9 * y + 0.1 * jnp.outer(x[i], x[i]), jnp.eye(64))

    assert before_and_after(average, ROWS, numerics=numerics).count("stablehlo.while") == loops


@pytest.mark.parametrize("unroll", [False, True])
def test_the_inputs_in_a_joined_product_are_batched(unroll):
    def last_state(x, w):
        return lax.scan(lambda h, row: (jnp.tanh(jnp.concatenate([row, h]) @ w), None), w[0], x, unroll=unroll)[0]

    assert largest_product(before_and_after(last_state, (N, 512), (576, 64))) > 64


def test_heads_in_a_python_loop_become_one_batch():
    def attention(x):
        return jnp.concatenate([jax.nn.softmax(head @ head.T) @ head for head in jnp.split(x, 8, 1)], 1)

    assert before_and_after(attention, (8, 32)).count("dot_general") == 2
