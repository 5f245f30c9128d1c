"""Every form of a sort gives the same bits, on rows that are full of ties, zeros of both signs and NaNs."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal

INTEGERS, NETWORK, SELECTION = "sort-as-integers", "sort-as-network", "sort-as-selection"
Exact = partial(Tuned, numerics="exact")


def awkward(*shape, dtype=np.float32):
    rng = np.random.default_rng(0)
    if jnp.issubdtype(dtype, jnp.floating):
        info = jnp.finfo(dtype)
        pool = [0.0, -0.0, np.nan, -np.nan, np.inf, -np.inf, info.max, info.min, info.tiny, *rng.normal(size=9)]
    else:
        info = np.iinfo(dtype)
        pool = [info.min, info.min + 1, info.max, info.max - 1, 0, 1, 2, 7]
    return rng.choice(np.array(pool, dtype), shape)


@pytest.mark.parametrize("dtype", [np.float32, np.float64, jnp.bfloat16, np.uint8, np.int64])
@pytest.mark.parametrize(("shape", "axis"), [((3, 200), 1), ((15, 5, 20), 1)])
def test_values_and_places_in_both_directions(dtype, shape, axis):
    def sorts(x):
        return [sort(x, axis, descending=falls) for sort in (jnp.sort, jnp.argsort) for falls in (False, True)]

    tuned = Exact(sorts, awkward(*shape, dtype=dtype))
    assert INTEGERS in tuned.rules
    assert (NETWORK in tuned.rules) == (shape[axis] < 10)
    tuned.assert_same_bits()


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int16, np.uint64])
@pytest.mark.parametrize(("shape", "axis", "rule"), [((9, 500), 0, NETWORK), ((2, 20000), 1, SELECTION)])
def test_a_few_places(dtype, shape, axis, rule):
    def middle(x):
        return lax.slice_in_dim(jnp.sort(x, axis), shape[axis] // 2, shape[axis] // 2 + 2, axis=axis)

    x = awkward(*shape, dtype=dtype)
    tuned = Exact(middle, x)
    assert rule in tuned.rules or (rule == SELECTION and x.itemsize == 8)
    tuned.assert_same_bits()
    tuned.assert_same_bits((normal(*shape) * 1000 + 5000).astype(dtype))


@pytest.mark.parametrize("length", [8, 9, 20000, 20001])
def test_a_median_needs_no_sort(length):
    tuned = Exact(lambda x: jnp.median(x, 0), normal(length, 40000 // length))
    assert "stablehlo.sort" not in tuned.after
    assert tuned.is_settled()
    tuned.assert_same_bits()


def test_several_keys_and_a_payload():
    keys = awkward(900), awkward(900, dtype=np.int64)[::-1], awkward(900, dtype=np.float64)
    tuned = Exact(lambda *xs: lax.sort(xs, num_keys=3), *keys, normal(900))
    assert INTEGERS in tuned.rules
    tuned.assert_same_bits()


def test_a_shuffle():
    tuned = Exact(lambda key: jax.random.permutation(key, 3000), np.uint32([1, 2]))
    assert INTEGERS in tuned.rules
    tuned.assert_same_bits()


def test_on_iree():
    def sorts(x, y, short, long):
        return jnp.sort(x), jnp.argsort(x), jnp.lexsort((x, y, x > 0)), jnp.sort(short), jnp.sort(long)[:, 200]

    arrays = awkward(900), awkward(900, dtype=np.int32), awkward(900, 4), awkward(200, 400)
    tuned = Exact(sorts, *arrays, backend="iree")
    assert {INTEGERS, NETWORK, SELECTION} <= set(tuned.rules)
    tuned.assert_same_bits()


@pytest.mark.parametrize(
    ("function", "x", "rule", "reason"),
    [
        (jnp.sort, awkward(900, dtype=np.int32), INTEGERS, "plain comparator already"),
        (jnp.sort, normal(900, dtype=np.complex64), INTEGERS, "not understood"),
        (jnp.sort, normal(900, dtype=jnp.float8_e5m2), INTEGERS, "under 16 bits"),
        (jnp.sort, normal(4), INTEGERS, "clearly cheaper"),
        (jnp.sort, awkward(100, 40, dtype=np.int32), NETWORK, "too long to compile"),
        (jnp.sort, awkward(9000, dtype=np.int32), SELECTION, "too many places"),
        (lambda x: jnp.sort(x)[50], awkward(100, dtype=np.int32), SELECTION, "clearly cheaper"),
    ],
)
def test_declines(function, x, rule, reason):
    assert Exact(function, x).declines(rule, reason)


def test_a_sharded_sort_stays():
    assert Exact(jnp.sort, normal(900), devices=8).declines(INTEGERS, "between devices")
