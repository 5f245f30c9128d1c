"""Weights past the fold limit, which are too long for a lit file."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from programs import op_counts

import mlir_passes
from mlir_passes.verify import compare

SIDE = 12


def weights(*shape, dtype=np.float32, seed=0):
    return jnp.asarray(np.random.default_rng(seed).uniform(1, 9, shape).astype(dtype))


BASE, DOWN, UP, GAIN = weights(SIDE, SIDE), weights(SIDE, 2), weights(2, SIDE, seed=1), weights(SIDE)


def ops_left(function, numerics="fast"):
    text = jax.jit(function).lower(jax.ShapeDtypeStruct((SIDE, SIDE), np.float32)).as_text()
    output = mlir_passes.simplify_text(text, numerics=numerics, fold_limit=4)
    verdict = compare(text, output, numerics=numerics)
    assert verdict, str(verdict)
    counts = op_counts(output)
    del counts["constant"], counts["broadcast_in_dim"]
    return counts


@pytest.mark.parametrize(
    "function",
    [
        pytest.param(lambda x: x @ (BASE + 0.5 * (DOWN @ UP)), id="adapter"),
        pytest.param(lambda x: x @ (BASE * GAIN / jnp.sqrt((BASE**2).sum(0))), id="weight-norm"),
        pytest.param(lambda x: x @ jnp.cumsum(BASE, 1), id="cumulative-sum"),
    ],
)
def test_only_the_product_is_left(function):
    assert ops_left(function) == {"dot_general": 1}


def test_a_sum_of_floats_is_not_precomputed_at_exact():
    assert ops_left(lambda x: x @ (BASE + DOWN @ UP), "exact")["dot_general"] == 2


def test_low_rank_factors_stay_apart():
    assert ops_left(lambda x: x + DOWN @ UP)["dot_general"] == 1


@pytest.mark.parametrize("dtype", [np.int8, jnp.bfloat16])
def test_narrow_weights_stay_narrow(dtype):
    narrow = weights(4, 4, dtype=dtype)
    assert ops_left(lambda x: x[:, :4] @ jnp.tanh(narrow.astype(np.float32)))["convert"] == 1


def test_weights_that_are_only_sliced_are_cut_up():
    assert "slice" not in ops_left(lambda x: jnp.maximum(x @ BASE[:, :6], jnp.tanh(x) @ BASE[:, 6:]))


def test_overlapping_slices_are_not_copied():
    assert ops_left(lambda x: jnp.maximum(x @ BASE[:, :9], jnp.tanh(x) @ BASE[:, 3:]))["slice"] == 2


def test_batch_norm_folds_into_a_layer_wider_than_the_fold_limit():
    mean, variance = weights(SIDE, seed=2), weights(SIDE, seed=3)
    assert ops_left(lambda x: (x @ BASE - mean) * lax.rsqrt(variance + 1e-5) * GAIN) == {"dot_general": 1, "add": 1}
