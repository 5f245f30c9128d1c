"""Convolutions of every layout, stride, dilation, padding and grouping give the same numbers in their other forms."""

from collections import Counter
from random import Random

import jax
import numpy as np
from jax import lax

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.verify import compare

SLOW_CONVOLUTIONS = """version = 1
[cost]
convolution_rate = 1.0
depthwise_rate = 1.0
[rules]
enable = ["convolution-as-dot", "depthwise-as-shifts"]
"""


def random_convolution(rng):
    """A function and the shapes of its two arguments."""
    spatial = rng.choice(["", "W", "W", "HW", "HW"])
    groups, features, outputs = rng.choice([(1, 3, 2), (1, 1, 3), (2, 2, 3), (3, 1, 1)])
    taps = [rng.randint(1, 3) for _ in spatial]
    strides = [rng.choice([1, 2, size]) for size in taps]
    dilations = [rng.choice([1, 1, 2]) for _ in spatial]
    padding = [(rng.randint(0, 2), rng.randint(0, 1)) for _ in spatial]
    sizes = {"N": rng.randint(1, 2), "C": groups * features, "H": 5, "W": 7}
    kernel_sizes = {"I": features, "O": groups * outputs, **dict(zip(spatial, taps))}
    lhs, rhs = ("".join(rng.sample(letters + spatial, len(spatial) + 2)) for letters in ("NC", "IO"))
    layouts = lhs, rhs, rng.choice([f"NC{spatial}", f"N{spatial}C", f"N{spatial[::-1]}C"])

    def convolve(x, w):
        return lax.conv_general_dilated(x, w, strides, padding, None, dilations, layouts, groups)

    return convolve, ([sizes[axis] for axis in lhs], [kernel_sizes[axis] for axis in rhs])


def test_results_stay(tmp_path):
    (profile := tmp_path / "slow.toml").write_text(SLOW_CONVOLUTIONS)
    rng = Random(0)
    cases = [random_convolution(rng) for _ in range(40)]
    arguments = [[jax.ShapeDtypeStruct(shape, np.float32) for shape in shapes] for _, shapes in cases]
    text = jax.jit(lambda pairs: [f(*pair) for (f, _), pair in zip(cases, pairs)]).lower(arguments).as_text()
    module = read_module(text)
    fired = Counter(mlir_passes.simplify(module, backend=profile).fired)
    assert fired["convolution-as-dot"] > 20
    assert fired["depthwise-as-shifts"] > 3
    assert "stablehlo.convolution" not in to_text(module)
    verdict = compare(text, to_text(module), numerics="rounding")
    assert verdict, str(verdict)
