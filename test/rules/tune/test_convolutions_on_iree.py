"""IREE's kernels are fast for most convolutions, so only those that it runs badly become dots."""

import jax
import numpy as np
import pytest
from jax import lax

from mlir_passes import simplify_text


@pytest.mark.parametrize(
    ("layout", "size", "window", "stride", "stays"),
    [
        ("NHWC", 56, 3, 1, True),
        ("NHWC", 56, 1, 1, True),
        ("NCHW", 56, 3, 1, True),
        ("NCHW", 56, 3, 2, True),
        ("NCHW", 56, 1, 1, False),
        ("NCHW", 56, 2, 2, False),
        ("NCHW", 7, 3, 1, False),
    ],
)
def test_which_convolutions_stay(layout, size, window, stride, stays):
    sizes = {"N": 1, "H": size, "W": size, "C": 128}
    x, w = (jax.ShapeDtypeStruct(s, np.float32) for s in ([*map(sizes.get, layout)], (128, 128, window, window)))
    function = jax.jit(
        lambda x, w: lax.conv_general_dilated(x, w, (stride, stride), "SAME", None, None, (layout, "OIHW", layout))
    )
    output = simplify_text(function.lower(x, w).as_text(), backend="iree")
    assert ("stablehlo.convolution" in output) == stays


@pytest.mark.parametrize(
    ("image", "kernel", "groups"), [((1, 80, 3000), (384, 80, 3), 1), ((1, 128, 28, 28), (128, 4, 3, 3), 32)]
)
def test_those_over_one_axis_or_with_groups_go(image, kernel, groups):
    strides = (1,) * (len(image) - 2)
    function = jax.jit(lambda x, w: lax.conv_general_dilated(x, w, strides, "SAME", feature_group_count=groups))
    text = function.lower(*(jax.ShapeDtypeStruct(shape, np.float32) for shape in (image, kernel))).as_text()
    assert "stablehlo.convolution" not in simplify_text(text, backend="iree")
