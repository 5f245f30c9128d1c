"""Values that are kept out of their readers' kernels."""

import re

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from tuned import Tuned, normal


def powers(x):
    for _ in range(4):
        x = x @ x * 3 + x
    return x


def test_a_chain_of_small_products_is_stored_in_between():
    tuned = Tuned(powers, (normal(100, 4, 4) * 4).astype(np.int32), disable="tune-scalars")
    assert {"dot-as-terms", "store-recomputed"} <= set(tuned.rules)
    tuned.assert_close()


@pytest.mark.parametrize(("batch", "side", "stays"), [(16, 4, True), (16, 3, False), (16, 8, False), (1, 4, False)])
def test_portable_output_keeps_the_transposes_of_tiny_matrices(batch, side, stays):
    x = normal(batch, side, side)
    assert ("transpose" in Tuned(lambda x, y: jnp.einsum("bij,bjk->bik", x.mT, y), x, x, backend=None).after) == stays


@pytest.mark.parametrize(("shape", "is_spelled"), [((4000, 5), True), ((4000, 12), False), ((400, 6, 6), False)])
def test_a_softmax_keeps_its_sums_unless_its_rows_are_very_short(shape, is_spelled):
    tuned = Tuned(jax.nn.softmax, normal(*shape))
    assert ("reduce-as-terms" in tuned.rules) == is_spelled
    tuned.assert_close()


def test_rows_that_are_stacked_and_then_transposed_stay_so():
    tuned = Tuned(lambda x, y: jnp.stack([x * y, x + y, x - y]).T, normal(2000), normal(2, 2000)[1], backend=None)
    assert re.search(r"concatenate.*-> tensor<3x2000xf32>", tuned.after)
    tuned.assert_same_bits()


def test_whether_a_factorization_failed_is_broadcast_and_not_joined_to_itself():
    a = normal(1000, 6, 6)
    tuned = Tuned(lambda a, y: jnp.linalg.cholesky(a) @ y, a @ a.mT + np.eye(6, dtype=np.float32), a[..., :1])
    assert "lapack" not in tuned.after and not re.search(r"concatenate.*xi1>", tuned.after)
    tuned.assert_close()


def test_a_long_sum_is_not_taken_apart_with_the_short_axes_after_it():
    def nearest(x, centres):
        return jax.nn.one_hot(((x[:, None] - centres) ** 2).sum(-1).argmin(1), 8)

    tuned = Tuned(nearest, normal(3000, 24), normal(8, 24), numerics="rounding")
    assert "tensor<3000x8x24xf32>" in tuned.after
    tuned.assert_same_bits()


@pytest.mark.parametrize(("row", "is_apart"), [(3, True), (16, False)])
def test_forces_along_long_rows_stay_one_kernel_of_the_library(row, is_apart):
    def energy(x):
        return (1 / jnp.sqrt(((x[:, None] - x) ** 2).sum(-1) + 1)).sum()

    tuned = Tuned(jax.grad(energy), normal(256, row), numerics="rounding")
    assert bool({"reduce-as-terms", "store-recomputed"} & set(tuned.rules)) == is_apart
    tuned.assert_close(share=1e-4)
