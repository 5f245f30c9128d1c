"""Values that are kept out of their readers' kernels."""

import jax.numpy as jnp
import pytest
from tuned import Tuned, normal


def powers(x):
    for _ in range(4):
        x = x @ x * 0.5 + x
    return x


def test_a_chain_of_small_products_is_stored_in_between():
    tuned = Tuned(powers, normal(100, 4, 4) / 4, disable="tune-scalars")
    assert {"dot-as-terms", "store-recomputed"} <= set(tuned.rules)
    tuned.assert_close()


@pytest.mark.parametrize(("batch", "side", "stays"), [(16, 4, True), (16, 3, False), (16, 8, False), (1, 4, False)])
def test_portable_output_keeps_the_transposes_of_tiny_matrices(batch, side, stays):
    x = normal(batch, side, side)
    assert ("transpose" in Tuned(lambda x, y: jnp.einsum("bij,bjk->bik", x.mT, y), x, x, backend=None).after) == stays
