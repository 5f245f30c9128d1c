"""JAX's random numbers come out bit for bit at every level."""

import jax
import numpy as np
import pytest
from tuned import Tuned

KEYS = np.arange(800, dtype=np.uint32).reshape(400, 2)


def test_the_rounds_of_rows_are_unrolled_into_a_kernel_of_their_own():
    tuned = Tuned(jax.vmap(lambda key: jax.random.normal(key, (3,))), KEYS)
    assert "unroll-rounds" in tuned.rules
    assert tuned.after.rindex("stablehlo.xor") < tuned.after.index("optimization_barrier")
    for wanted, found in tuned.results():
        np.testing.assert_array_equal(found, wanted)


@pytest.mark.parametrize(("lowest", "is_merged"), [(np.nextafter(np.float32(-1), 0), False), (np.float32(-0.5), True)])
def test_offsets_merge_unless_the_last_bit_of_one_is_lost(lowest, is_merged):
    tuned = Tuned(lambda x: jax.lax.erf_inv((x - 1) * 2 + lowest), np.float32([1, 1.25, 1.5]), backend=None)
    assert ("merge-offsets-across-factor" in tuned.rules) == is_merged
    tuned.assert_close()
