"""XLA gives a convolution to its fast library only if it is over an image and has over 16 features on some side.

The library multiplies one row of the result at a time, in steps as long as the features of one tap. With groups, it
takes one place at a time. No form here multiplies a value by a zero that it did not meet, so a NaN spreads no further.
An image is stored before its axes are merged, since a kernel that did both would use no vectors.
"""

from functools import reduce

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.elements import F32, FLOAT
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import FUSE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import behind_barrier, stored
from mlir_passes.rules.tune.images.layers import Layer, layer_of, times_matrix

group("tune-images", FUSE)

# The most features that the library leaves to another, and the fewest outputs that fill its tiles.
_FEW, _TILE = 16, 32
# The features of a colour image, and the fewest that are worth a convolution of their own or a padded one.
_COLOURS, _FEWEST = 4, 8
_MOST_GROUPS, _MOST_SIGNAL_WEIGHTS, _SHORTEST_ROW, _FEWEST_KERNELS = 64, 1 << 15, 24, 32
_FEW_ROWS, _WEIGHT_CACHES, _MOST_SPARE_CACHES = 128, 4, 5

_GROUPED = Decline("it has groups")
_SMALL = Decline("its rows are short, or it has little work")


def _is_small(layer: Layer) -> bool:
    return layer.across.steps < _SHORTEST_ROW or not layer.outlasts(_FEWEST_KERNELS)


@rule("convolution-by-groups", numerics=ROUNDING, enabled=False)
def convolution_by_groups(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) in groups -> concatenate(convolution(slice(x), slice(w)), ...)"""
    if op.feature_groups == 1:
        return None
    layer = layer_of(op, b)
    if min(layer.features, layer.outputs) < _FEWEST or op.feature_groups > _MOST_GROUPS:
        return Decline("the groups are small or many")
    if op.rank != 4 or not layer.outlasts(_FEWEST_KERNELS):
        return Decline("it is over a signal, or has little work")
    x, kernel = layer.image(), layer.kernel()

    def part(whole: Value, index: int, size: int) -> Value:
        return b.slice_axis(whole, 3, index * size, (index + 1) * size)

    parts = [
        layer.convolve(part(x, index, layer.features), part(kernel, index, layer.outputs))
        for index in range(op.feature_groups)
    ]
    return layer.result(b.concatenate(parts, 3))


@rule("pointwise-as-dot", numerics=ROUNDING, enabled=False)
def pointwise_as_dot(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) with one tap -> dot(stored x, w), which takes all rows at once"""
    layer = layer_of(op, b)
    if op.feature_groups > 1:
        return _GROUPED
    if op.rank != 4 or any(each.taps > 1 or any(each.padding) for each in (layer.down, layer.across)):
        return Decline("it is over a signal, or has more taps or padding")
    if not op.axes.input_feature == op.axes.output_feature == 3 or not layer.outlasts(_FEWEST_KERNELS):
        return Decline("its features are not last, or it has little work")
    x = layer.across.tap(layer.down.tap(layer.image(), 0, b), 0, b)
    matrix = b.transpose(b.reshape(layer.kernel(), (layer.features, layer.outputs)), (1, 0))
    return layer.result(times_matrix(stored(b, x, apart=True), matrix, op, b))


@rule("few-rows-times-weights", at=1, on=FLOAT, numerics=ROUNDING, enabled=False)
def few_rows_times_weights(op: DotGeneral, weights: Constant, b: Builder) -> Outcome:
    """dot(x, w) -> dot(the rows of x, w with its summed axis last), which XLA then leaves in that order"""
    lhs_batch, _, lhs_summed, rhs_summed = op.axes
    if (
        lhs_batch
        or weights.rank != 2
        or lhs_summed != (op.lhs.rank - 1,)
        or not op.lhs.element is weights.element is F32
    ):
        return Decline("it is not rows times a matrix in f32")
    if (
        4 * weights.size < _WEIGHT_CACHES * b.figures.cache_bytes
        or not 1 < op.lhs.size // op.lhs.shape[-1] <= _FEW_ROWS
    ):
        return Decline("the weights are few, or the rows are one or many")
    if weights.use_count > 1 or weights.splat is not None or shardings_of(b.graph) or b.layouts:
        return Decline("the weights are shared or all equal, or the program is sharded or has layouts of its own")
    if rhs_summed == (1,):
        return None if op.lhs.rank == 2 else times_matrix(op.lhs, weights, op, b)
    return times_matrix(op.lhs, b.constant(weights.array.T, F32), op, b)


@rule("colours-into-row", numerics=ROUNDING, enabled=False)
def colours_into_row(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) of 2 to 4 features -> one of a single feature, along rows that hold them all"""
    layer = layer_of(op, b)
    colours, across = layer.features, layer.across
    if op.feature_groups > 1:
        return _GROUPED
    if not 1 < colours <= _COLOURS or across.taps == 1 or across.dilation > 1:
        return Decline("it has one feature or many, or the taps of a row are not side by side")
    if _is_small(layer):
        return _SMALL
    if layer.outputs < _FEWEST or (layer.outputs > _FEW and colours % 2 == 0):
        return Decline("it has under 8 outputs, or the library is as fast on these features")
    x, kernel = layer.image(), layer.kernel()
    if isinstance(x, Op):
        x = stored(b, x, apart=True)
    before, after = across.padding
    merged = across._replace(stride=across.stride * colours, padding=(before * colours, after * colours))
    x, kernel = b.reshape(x, (*x.shape[:2], x.shape[2] * colours, 1)), _with_one_feature(kernel, b)
    return layer.result(_in_whole_tiles(layer._replace(across=merged), x, kernel))


def _with_one_feature(kernel: Value, b: Builder) -> Value:
    rows, columns, features, outputs = kernel.shape
    return b.reshape(kernel, (rows, columns * features, 1, outputs))


@rule("widen-few-outputs", numerics=ROUNDING, enabled=False)
def widen_few_outputs(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) of up to 16 features -> slices of one with outputs for each row of w, or with spare ones"""
    layer = layer_of(op, b)
    down, outputs = layer.down, layer.outputs
    if op.feature_groups > 1:
        return _GROUPED
    if max(layer.features, outputs) > _FEW or min(layer.features, outputs) < _FEWEST:
        return Decline("it has over 16 features on one side, or under 8")
    if _is_small(layer) or down.taps * layer.across.taps == 1:
        return _SMALL
    if down.stride > 1:
        return Decline("it skips rows")
    if down.taps * outputs <= _FEW:
        return layer.result(_in_whole_tiles(layer, layer.image(), layer.kernel()))
    _check_spare(layer, (down.taps - 1) * outputs, 2 * _MOST_SPARE_CACHES)
    x = b.pad(layer.image(), b.scalar(0, op.element), (0, down.padding[0], 0, 0), (0, down.padding[1], 0, 0), [0] * 4)
    kernel = b.transpose(layer.kernel(), (1, 2, 0, 3))
    kernel = b.reshape(kernel, (1, *kernel.shape[:2], down.taps * outputs))
    each_row = down._replace(taps=1, dilation=1, padding=(0, 0), steps=x.shape[1])
    y = behind_barrier(b, layer._replace(down=each_row).convolve(x, kernel))
    terms = [down.tap(b.slice_axis(y, 3, tap * outputs, (tap + 1) * outputs), tap, b) for tap in range(down.taps)]
    return layer.result(reduce(b.add, terms))


def _in_whole_tiles(layer: Layer, x: Value, kernel: Value) -> Value:
    b, outputs = layer.b, layer.outputs
    if outputs > _FEW:
        return layer.convolve(x, kernel)
    _check_spare(layer, _TILE - outputs, _MOST_SPARE_CACHES)
    kernel = b.pad(kernel, b.scalar(0, x.element), [0] * 4, (0, 0, 0, _TILE - outputs), [0] * 4)
    return b.slice_axis(behind_barrier(b, layer.convolve(x, kernel)), 3, 0, outputs)


def _check_spare(layer: Layer, outputs: int, caches: int) -> None:
    if layer.places * outputs * 4 > caches * layer.b.figures.cache_bytes:
        raise Unsupported("the added outputs would take too long to write")


@rule("signal-as-image", numerics=ROUNDING, enabled=False)
def signal_as_image(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) along one axis -> one over an image of one row"""
    if op.rank != 3:
        return None
    layer = layer_of(op, b)
    if op.feature_groups > 1:
        return _GROUPED
    if layer.outputs < _TILE or op.rhs.size > _MOST_SIGNAL_WEIGHTS:
        return Decline("it has few outputs, or so many weights that it is as fast as it is")
    return _SMALL if _is_small(layer) else layer.result(layer.convolve(layer.image(), layer.kernel()))
