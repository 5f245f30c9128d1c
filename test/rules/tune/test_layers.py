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


@pytest.mark.parametrize("count", [2, 3])
def test_iree_gets_the_features_last_in_a_network_of_depthwise_layers(count):
    def network(x):
        x = convolve(x, 16, 3, 3, 3)
        for _ in range(count):
            x = jnp.tanh(convolve(x, 16, 1, 3, 3))
        return convolve(x, 4, 16, 1, 1)

    tuned = Tuned(network, normal(1, 3, 8, 8), backend="iree")
    assert tuned.declines("features-last", "network of depthwise") == (count == 2)
    assert tuned.is_settled()
    tuned.assert_close()


def unpadded(x, w, groups=1, padding="VALID", layout="NCHW"):
    numbers = layout, "OIHW", layout
    return lax.conv_general_dilated(x, w, (1, 1), padding, dimension_numbers=numbers, feature_group_count=groups)


@pytest.mark.parametrize(("groups", "rule"), [(1, "transpose-before-convolution"), (2, "groups-apart")])
def test_iree_gets_operands_in_its_own_order(groups, rule):
    arrays = normal(1, 16, 18, 18), normal(32, 16 // groups, 3, 3)
    tuned = Tuned(lambda x, w: unpadded(x, w, groups), *arrays, backend="iree")
    assert rule in tuned.rules
    assert tuned.after.count("[b, 0, 1, f]x[0, 1, i, o]") == groups
    assert tuned.is_settled()
    tuned.assert_close()


@pytest.mark.parametrize(
    ("rule", "reason", "shape", "kernel", "options"),
    [
        ("transpose-before-convolution", "one feature", (1, 1, 64, 64), (32, 1, 3, 3), {}),
        ("transpose-before-convolution", "groups of several", (1, 8, 64, 64), (8, 4, 3, 3), {"groups": 2}),
        ("transpose-before-convolution", "little work", (1, 2, 4, 4), (2, 2, 3, 3), {}),
        ("transpose-before-convolution", "no operand", (1, 16, 16, 16), (16, 16, 3, 3), {"padding": "SAME"}),
        ("transpose-before-convolution", "no operand", (1, 16, 16, 16), (16, 16, 3, 3), {"layout": "NHWC"}),
        ("groups-apart", "small or many", (1, 8, 8, 8), (16, 4, 3, 3), {"groups": 2}),
        ("groups-apart", "small or many", (1, 264, 4, 4), (264, 8, 3, 3), {"groups": 33}),
        ("groups-apart", "slow too", (1, 16, 7, 7), (16, 8, 3, 3), {"groups": 2}),
        ("groups-apart", "slow too", (1, 8, 8, 16), (16, 8, 1, 1), {"groups": 2, "layout": "NHWC"}),
    ],
)
def test_a_near_miss_stays_for_iree(rule, reason, shape, kernel, options):
    tuned = Tuned(lambda x: unpadded(x, normal(*kernel), **options), normal(*shape), backend="iree", only=rule)
    assert tuned.declines(rule, reason)
