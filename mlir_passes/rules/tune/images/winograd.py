"""Winograd's F(2x2, 3x3): a tile of 2x2 results takes 16 products of matrices, where the plain sums take 36.

Each result is made of the elements in its own window alone. Larger tiles save more, but spread a NaN and lose digits.
"""

from collections.abc import Sequence

import numpy as np

from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import FUSE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import all_stored
from mlir_passes.rules.tune.images.layers import Layer, layer_of, times_matrix
from mlir_passes.rules.tune.windows import NOT_FASTER, Passage

group("tune-images", FUSE)

_KERNEL_TRANSFORM = np.array([[1, 0, 0], [0.5, 0.5, 0.5], [0.5, -0.5, 0.5], [0, 0, 1]])
_PRODUCTS, _FEWEST_TILES, _FEWEST_KERNELS = 16, 32, 512
# While the tiles and products fill at most so many caches, each of their elements must save so many multiplications.
_LEAST_SAVED = (8, 40), (24, 80)


@rule("convolution-as-winograd", numerics=FAST, enabled=False)
def convolution_as_winograd(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, 3x3 constants) -> sums of 16 dots of sums of slices of x, when that is faster"""
    layer = layer_of(op, b)
    if op.feature_groups > 1 or any((each.taps, each.stride, each.dilation) != (3, 1, 1) for each in layer[2:4]):
        return Decline("it is not a dense 3x3 with steps of 1")
    if not op.rhs.is_constant or op.rhs.use_count > 1 or not np.isfinite(op.rhs.array).all():
        return Decline("the kernel is not a finite constant of its own")
    if not op.axes.input_feature == op.axes.output_feature == 3:
        return Decline("its features are not last")
    if not layer.outlasts(_FEWEST_KERNELS) or not _is_faster(layer):
        return NOT_FASTER
    down, across = (_over_tiles(each) for each in (layer.down, layer.across))
    (top, bottom), (left, right) = down.padding, across.padding
    x = b.pad(layer.image(), b.scalar(0, op.element), (0, top, left, 0), (0, bottom, right, 0), [0] * 4)
    # Stored, so that XLA computes them in vectors before the dots merge their axes.
    tiles = [tile for rows in _differences(x, down, b) for tile in _differences(rows, across, b)]
    tiles = list(all_stored(b, tiles, apart=True))
    products = [times_matrix(tile, b.constant(w, op.element), op, b) for tile, w in zip(tiles, _matrices(op))]
    by_rows = [_sums(products[start : start + 4], b) for start in range(0, _PRODUCTS, 4)]
    by_columns = [_sums(column, b) for column in zip(*by_rows)]
    y = _interleaved([_interleaved(row, 2, b) for row in zip(*by_columns)], 1, b)
    return layer.result(b.slice(y, [0] * 4, (y.shape[0], layer.down.steps, layer.across.steps, layer.outputs)))


def _is_faster(layer: Layer) -> bool:
    tiles = layer.op.shape[layer.op.axes.output_batch] * -(-layer.down.steps // 2) * -(-layer.across.steps // 2)
    sides = layer.features + layer.outputs
    caches = _PRODUCTS * tiles * sides * 4 / layer.b.figures.cache_bytes
    saved = (9 * layer.places / (_PRODUCTS * tiles) - 1) * layer.features * layer.outputs / sides
    return tiles >= _FEWEST_TILES and any(caches <= most and saved >= least for most, least in _LEAST_SAVED)


def _over_tiles(sweep: Passage) -> Passage:
    before, after = sweep.padding
    return sweep._replace(taps=4, stride=2, padding=(before, after + sweep.steps % 2), steps=-(-sweep.steps // 2))


def _matrices(op: Convolution) -> np.ndarray:
    """For each product, outputs x features."""
    axes = op.axes
    w = op.rhs.array.transpose(*axes.kernel_spatial, axes.kernel_output_feature, axes.kernel_input_feature)
    return np.tensordot(np.kron(_KERNEL_TRANSFORM, _KERNEL_TRANSFORM), w.reshape(9, *w.shape[2:]), 1).astype(w.dtype)


def _differences(x: Value, sweep: Passage, b: Builder) -> list[Value]:
    first, second, third, fourth = (sweep.tap(x, index, b) for index in range(4))
    return [b.subtract(first, third), b.add(second, third), b.subtract(third, second), b.subtract(second, fourth)]


def _sums(products: Sequence[Value], b: Builder) -> list[Value]:
    first, second, third, fourth = products
    return [b.add(b.add(first, second), third), b.subtract(b.subtract(second, third), fourth)]


def _interleaved(pair: Sequence[Value], axis: int, b: Builder) -> Value:
    shape = pair[0].shape
    before, after = shape[:axis], shape[axis + 1 :]
    joined = b.concatenate([b.reshape(x, (*before, shape[axis], 1, *after)) for x in pair], axis + 1)
    return b.reshape(joined, (*before, 2 * shape[axis], *after))
