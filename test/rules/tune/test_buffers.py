"""Loops that change a small part of a large state."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal

SELECT, UPDATE, SWAP = "select-into-scatter", "read-before-update", "read-before-swap"
Exact = partial(Tuned, numerics="exact", enable="tune-buffers")
PLACES = np.random.default_rng(0).integers(-30000, 30000, 50, np.int32)


@pytest.mark.parametrize("method", ["set", "add"])
def test_a_mapped_loop_that_ends_at_another_trip_for_each_example(method):
    def history(x, trips):
        def step(state):
            i, row, rows = state
            return i + 1, row * 2, getattr(rows.at[i], method)(row)

        return lax.while_loop(lambda state: state[0] < trips, step, (0, x, jnp.ones((40, 16))))[2]

    tuned = Exact(jax.vmap(history), normal(6, 16), np.int32([0, 1, 17, 40, 45, 3]))
    assert SELECT in tuned.rules
    tuned.assert_same_bits()


def test_the_scatter_may_be_on_either_side():
    tuned = Exact(lambda p, x, i: jnp.where(p, x, x.at[i].mul(3.0)), np.bool_(True), normal(20000), PLACES)
    assert SELECT in tuned.rules
    for choice in np.bool_([True, False]):
        tuned.assert_same_bits(np.asarray(choice), *tuned.arrays[1:])


def at_bytes(x, i):
    numbers = lax.ScatterDimensionNumbers((), (0,), (0,))
    return jnp.where(x[0] > 0, lax.scatter(x, i.astype(np.int8)[:, None], x[:50], numbers), x)


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (lambda x, i: jnp.where(x > 0, x.at[i].set(1.0), x), "varies within an example"),
        (lambda x, i: jnp.where(x[0] > 0, x.at[i].set(1.0), -x), "not what is updated"),
        (lambda x, i: (jnp.where(x[0] > 0, y := x.at[i].set(1.0), x), y), "other users"),
        (at_bytes, "no index is out of range"),
    ],
)
def test_a_select_stays(function, reason):
    assert Exact(function, normal(20000), PLACES).declines(SELECT, reason)


def scanned(step):
    return lambda x, places: lax.scan(step, x, places)


def overwrite(x, i):
    return x.at[i].set(x[i] * 2), x[i]


def shift(x, i):
    return lax.dynamic_update_slice(x, lax.dynamic_slice(x, [i + 1], [16]), [i]), x[i // 2]


def swap(x, i):
    return x.at[i].set(x[i // 2]).at[i // 2].set(x[i]), None


def chase(x, i):
    y = x.at[i].set(1.0)
    return y, x[y[0].astype(int)]


@pytest.mark.parametrize(("step", "rule"), [(overwrite, UPDATE), (shift, UPDATE), (swap, SWAP)])
def test_reads_come_first(step, rule):
    tuned = Exact(scanned(step), normal(20000), PLACES)
    assert tuned.rules.count(rule) == tuned.after.count("stablehlo.case") == 1
    assert tuned.is_settled()
    tuned.assert_same_bits()


@pytest.mark.parametrize(
    ("step", "size", "reason"),
    [
        (overwrite, 100, "less time than a branch"),
        (chase, 20000, "not known before the update"),
        (lambda x, i: (x.at[i].set(x[i] * 2), None), 20000, "no part of the state is read late"),
        (lambda x, i: (x.at[i].set(x[i] * 2), x[i] + x.max()), 20000, "no part of the state is read late"),
    ],
)
def test_a_loop_stays(step, size, reason):
    assert Exact(scanned(step), normal(size), PLACES).declines(UPDATE, reason)
