"""Each form of a layer gives XLA the same numbers, spreads no NaN, and stays away from its near misses."""

from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal, with_elements

EAGER = str(Path(__file__).with_name("eager.toml"))


def layer(shape, outputs, taps, first=False, weights=None, padding="SAME", stride=1, dtype=np.float32, **options):
    """A function and its input. `shape` has the features last, and `first` moves them."""
    spatial, groups = "HW"[: len(shape) - 2], options.get("feature_group_count", 1)
    kernel = normal(outputs, shape[-1] // groups, *taps, dtype=dtype)
    kernel = kernel if weights is None else weights(kernel)
    layout = f"NC{spatial}" if first else f"N{spatial}C"
    options["dimension_numbers"] = layout, f"OI{spatial}", layout
    x = normal(*((shape[0], shape[-1], *shape[1:-1]) if first else shape), dtype=dtype)
    return lambda x: lax.conv_general_dilated(x, kernel, [stride] * len(spatial), padding, **options), x


def tuned_by(rule, case, backend=EAGER, **options):
    with jax.enable_x64(case[1].dtype == np.float64):
        return Tuned(*case, backend=backend, only=rule, **options)


UNEVEN = (2, 0), (1, 3)
FIRING = [
    ("convolution-by-groups", layer((2, 5, 6, 24), 48, (3, 2), feature_group_count=3, padding=UNEVEN)),
    ("convolution-by-groups", layer((1, 8, 8, 16), 16, (3, 3), True, stride=2, feature_group_count=2)),
    ("pointwise-as-dot", layer((2, 5, 7, 6), 4, (1, 1), stride=2)),
    ("colours-into-row", layer((2, 7, 49, 3), 24, (2, 3), stride=2, padding=UNEVEN)),
    ("colours-into-row", layer((1, 9, 24, 4), 8, (3, 3), True, rhs_dilation=(2, 1))),
    ("colours-into-row", layer((2, 30, 2), 16, (5,), True)),
    ("widen-few-outputs", layer((2, 9, 26, 8), 12, (3, 2), padding=UNEVEN, rhs_dilation=(2, 3))),
    ("widen-few-outputs", layer((1, 4, 24, 16), 8, (2, 3), True)),
    ("widen-few-outputs", layer((2, 50, 8), 8, (3,), stride=2)),
    ("signal-as-image", layer((2, 30, 3), 32, (4,), True, rhs_dilation=(2,))),
    ("convolution-as-winograd", layer((1, 12, 12, 64), 64, (3, 3))),
    ("convolution-as-winograd", layer((2, 13, 11, 96), 128, (3, 3), padding=UNEVEN)),
]


@pytest.mark.parametrize(("rule", "case"), FIRING, ids=[rule for rule, _ in FIRING])
def test_a_form_keeps_the_numbers_and_each_nan_in_its_windows(rule, case):
    tuned = tuned_by(rule, case)
    assert rule in tuned.rules
    tuned.assert_close(with_elements(case[1], [case[1].size // 2 + 5], [np.nan]))


ROW, SQUARE = (1, 4, 24), (1, 12, 12, 64)
NEAR_MISSES = [
    ("colours-into-row", "in f32", layer((*ROW, 3), 8, (3, 3), dtype=np.float64)),
    ("colours-into-row", "input dilated", layer((*ROW, 3), 8, (3, 3), padding=UNEVEN, lhs_dilation=(1, 2))),
    ("colours-into-row", "padding crops", layer((1, 8, 30, 3), 8, (3, 3), padding=((0, 0), (-1, 1)))),
    ("colours-into-row", "larger than the result", layer((*ROW, 3), 8, (4, 3), padding="VALID")),
    ("colours-into-row", "has groups", layer((*ROW, 6), 16, (3, 3), feature_group_count=2)),
    ("colours-into-row", "one feature or many", layer((*ROW, 5), 8, (3, 3))),
    ("colours-into-row", "side by side", layer((*ROW, 3), 8, (3, 3), rhs_dilation=(1, 2))),
    ("colours-into-row", "rows are short", layer((1, 4, 23, 3), 8, (3, 3))),
    ("colours-into-row", "under 8 outputs", layer((*ROW, 3), 7, (3, 3))),
    ("colours-into-row", "as fast", layer((*ROW, 4), 32, (3, 3))),
    ("colours-into-row", "too long to write", layer((1, 256, 256, 3), 8, (3, 3))),
    ("convolution-by-groups", "small or many", layer((*ROW, 8), 16, (3, 3), feature_group_count=2)),
    ("convolution-by-groups", "small or many", layer((1, 3, 3, 520), 520, (3, 3), feature_group_count=65)),
    ("convolution-by-groups", "over a signal", layer((1, 24, 16), 16, (3,), feature_group_count=2)),
    ("pointwise-as-dot", "more taps", layer((*ROW, 4), 4, (1, 2))),
    ("pointwise-as-dot", "padding", layer((*ROW, 4), 4, (1, 1), padding=UNEVEN)),
    ("pointwise-as-dot", "not last", layer((*ROW, 4), 4, (1, 1), True)),
    ("pointwise-as-dot", "has groups", layer((*ROW, 4), 4, (1, 1), feature_group_count=2)),
    ("widen-few-outputs", "over 16", layer((*ROW, 17), 8, (3, 3))),
    ("widen-few-outputs", "under 8", layer((*ROW, 8), 7, (3, 3))),
    ("widen-few-outputs", "skips rows", layer((1, 8, 48, 8), 8, (3, 3), stride=2)),
    ("widen-few-outputs", "rows are short", layer((1, 4, 23, 8), 8, (3, 3))),
    ("widen-few-outputs", "has groups", layer((*ROW, 16), 16, (3, 3), feature_group_count=2)),
    ("signal-as-image", "few outputs", layer((1, 24, 4), 31, (3,))),
    ("signal-as-image", "many weights", layer((1, 24, 128), 128, (3,))),
    ("signal-as-image", "has groups", layer((1, 24, 4), 64, (3,), feature_group_count=2)),
    ("convolution-as-winograd", "steps of 1", layer(SQUARE, 64, (3, 3), stride=2)),
    ("convolution-as-winograd", "steps of 1", layer(SQUARE, 64, (3, 3), rhs_dilation=(1, 2))),
    ("convolution-as-winograd", "dense", layer(SQUARE, 64, (3, 3), feature_group_count=2)),
    ("convolution-as-winograd", "finite", layer(SQUARE, 64, (3, 3), weights=lambda w: with_elements(w, 0, np.inf))),
    ("convolution-as-winograd", "not last", layer(SQUARE, 64, (3, 3), True)),
    ("convolution-as-winograd", "as fast", layer(SQUARE, 32, (3, 3))),
    ("convolution-as-winograd", "as fast", layer((1, 8, 8, 64), 64, (3, 3))),
    ("convolution-as-winograd", "as fast", layer((1, 96, 96, 64), 64, (3, 3))),
]


@pytest.mark.parametrize(("rule", "reason", "case"), NEAR_MISSES, ids=[f"{a}: {b}" for a, b, _ in NEAR_MISSES])
def test_a_near_miss_stays(rule, reason, case):
    assert tuned_by(rule, case).declines(rule, reason)


def test_little_work_and_sharded_programs_stay():
    rule, case = "colours-into-row", layer((*ROW, 3), 8, (3, 3))
    assert tuned_by(rule, case, "xla").declines(rule, "little work")
    assert tuned_by(rule, case, devices=2).declines(rule, "sharded")


def test_weights_for_few_rows_get_their_summed_axis_last():
    rule, weights = "few-rows-times-weights", normal(1024, 1024)
    tuned = tuned_by(rule, (lambda x: x @ weights, normal(2, 3, 1024)))
    assert "contracting_dims = [1] x [1]" in tuned.after
    tuned.assert_close()
    for reason, function, x in [
        ("one or many", lambda x: x @ weights, normal(1, 1, 1024)),
        ("one or many", lambda x: x @ weights, normal(129, 1024)),
        ("weights are few", lambda x: x @ weights[:, :512], normal(2, 1024)),
        ("shared", lambda x: x @ weights @ weights, normal(2, 1024)),
        ("not rows", lambda x: lax.dot_general(x, weights, (((0,), (0,)), ((), ()))), normal(1024, 2)),
    ]:
        assert tuned_by(rule, (function, x)).declines(rule, reason)


def test_a_block_with_a_wide_depthwise_layer_and_a_norm():
    depthwise, x = layer((1, 24, 24, 32), 32, (7, 7), feature_group_count=32)

    def block(x):
        y = depthwise(jnp.tanh(x))
        return y - y.mean(-1, keepdims=True)

    tuned = Tuned(block, x)
    assert {"depthwise-as-shifts", "store-between-taps", "store-shared-layer"} <= set(tuned.rules)
    assert "one_kernel" not in tuned.after
    tuned.assert_close()


SPREADING = [
    layer((2, 5, 16), 3, (8,), True, padding=[(5, 5)], lhs_dilation=(4,)),
    layer((1, 4, 16), 2, (2,), padding=[(4, -1)], lhs_dilation=(3,)),
    layer((2, 3, 4, 64), 8, (3, 2), padding=((0, 3), (1, 1)), lhs_dilation=(2, 2)),
    layer((1, 3, 4, 32), 3, (3, 5), True, padding=((1, 1), (-1, 6)), lhs_dilation=(1, 2)),
]
TRANSPOSED = "transposed-convolution-as-dot"


@pytest.mark.parametrize("case", SPREADING)
def test_a_transposed_convolution_keeps_its_numbers(case):
    tuned = tuned_by(TRANSPOSED, case, numerics="rounding")
    assert "stablehlo.convolution" not in tuned.after
    tuned.assert_close(with_elements(case[1], [7], [np.nan]))


SPREAD = {"padding": [(1, 1)], "lhs_dilation": (2,)}


@pytest.mark.parametrize(
    ("reason", "case"),
    [
        ("groups", layer((1, 4, 32), 2, (4,), feature_group_count=2, **SPREAD)),
        ("strides", layer((1, 4, 16), 2, (4,), stride=3, **SPREAD)),
        ("dilated kernel", layer((1, 4, 16), 2, (2,), rhs_dilation=(3,), **SPREAD)),
        ("finite", layer((1, 4, 16), 2, (4,), weights=lambda w: with_elements(w, 0, np.inf), **SPREAD)),
        ("as fast", layer((1, 4, 15), 2, (4,), **SPREAD)),
        ("as fast", layer((1, 4, 16), 2, (7,), **SPREAD)),
        ("as fast", layer((1, 4, 4, 32), 8, (4, 4), padding=UNEVEN, lhs_dilation=(2, 2))),
        ("too long", layer((1, 64, 64, 64), 64, (4, 4), padding=UNEVEN, lhs_dilation=(2, 2))),
    ],
)
def test_a_transposed_near_miss_stays(reason, case):
    assert tuned_by(TRANSPOSED, case, numerics="rounding").declines(TRANSPOSED, reason)
