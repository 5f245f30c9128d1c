"""Small networks as PyTorch lays them out, with all of a profile's rules at work."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal


def convolve(x, *kernel, stride=1):
    groups = x.shape[1] // kernel[1]
    return lax.conv_general_dilated(x, normal(*kernel) / 4, (stride, stride), "SAME", feature_group_count=groups)


def inverted_residual(x):
    x = convolve(x, 16, 3, 3, 3, stride=2)
    y = jax.nn.relu(convolve(jax.nn.relu(convolve(x, 48, 16, 1, 1)), 48, 1, 3, 3))
    return convolve(jnp.tanh(x + convolve(y, 16, 48, 1, 1)), 4, 16, 1, 1)


def test_a_product_after_shifts_stays_a_convolution_on_xla():
    tuned = Tuned(inverted_residual, normal(1, 3, 32, 32))
    assert {"features-last", "depthwise-as-shifts"} <= set(tuned.rules)
    assert "(tensor<1x16x16x48xf32>, tensor<16x48x1x1xf32>) -> tensor<1x16x16x16xf32>" in tuned.after
    assert tuned.is_settled()
    tuned.assert_close()


@pytest.mark.parametrize("backend", ["xla", "iree"])
@pytest.mark.parametrize("dtype", [np.int8, np.float16])
def test_constant_weights_stay_narrow(backend, dtype):
    weights = (20 * normal(512, 256)).astype(dtype)
    tuned = Tuned(lambda x: jnp.tanh(x) @ jnp.asarray(weights).astype(x.dtype).T + 1, normal(1, 256), backend=backend)
    assert ("widen-inside-dot" if backend == "xla" else "narrow-weights-summed-first") in tuned.rules
    assert tuned.is_settled()
    tuned.assert_close()


def test_a_write_out_of_range_changes_no_cache_on_iree():
    def write(cache, places, tokens):
        numbers = lax.ScatterDimensionNumbers((0, 2), (1,), (1,))
        return lax.scatter(cache, places[:, None], tokens, numbers)

    arrays = normal(2, 32, 4), np.array([0, 1, 2], np.int32), normal(2, 3, 4)
    tuned = Tuned(write, *arrays, backend="iree")
    assert "stablehlo.pad" not in tuned.after
    for places in [5, 31, 0], [-1, 7, 32], [40, -3, 32], [0, 99, -1]:
        tuned.assert_same_bits(arrays[0], np.array(places, np.int32), arrays[2])
