"""Convolutions as dots, where a back end has the faster kernel for those.

Simplify undoes no form of a convolution and cleans up the reshapes around each, so all are made in the Optimize phase.
They are off unless a profile asks for them.
"""

from itertools import islice

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import Slice
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import behind_barrier
from mlir_passes.rules.tune.windows import (
    MOST_TAPS,
    NOT_FASTER,
    TOO_MANY_TAPS,
    Passage,
    check_ungrouped_batch,
    operations,
    padded_input,
    sweeps_of,
    tap_count,
)
from mlir_passes.shapes.permutation import argsort, permute

group("tune-convolutions", OPTIMIZE)

_MOST_PATCH_ELEMENTS, _MOST_FUSED = 1 << 26, 48
# A sum over fewer features than this is too short for a matrix kernel to make up for copying a wide window.
_FEW_FEATURES, _WIDE_WINDOW = 4, 25
_FEWEST_IN_GROUP, _MOST_GROUPS = 8, 32


@rule("convolution-as-dot", on=FLOAT, numerics=ROUNDING, enabled=False)
def convolution_as_dot(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) -> dot(patches of x, w), when the copy and the dot take less time"""
    sweeps, figures = sweeps_of(op, b), b.figures
    check_ungrouped_batch(op)
    if any(op.reversal or ()) or max(op.lhs_dilation or (1,)) > 1 or any(min(pair) < 0 for pair in op.padding or ()):
        return Decline("it has the window reversed or the input dilated, or the padding crops")
    features, taps = op.rhs.shape[op.axes.kernel_input_feature], tap_count(sweeps)
    if features == 1 and op.feature_groups > 1:
        return Decline("it is depthwise")
    is_tiled = all(sweep.tiles for sweep in sweeps)
    if not is_tiled and sum(sweep.taps for sweep in sweeps) > MOST_TAPS:
        return TOO_MANY_TAPS
    if not is_tiled and features < _FEW_FEATURES and taps >= _WIDE_WINDOW:
        return NOT_FASTER
    is_last = op.axes.output_feature == op.rank - 1
    if not is_tiled and features < _FEW_FEATURES and taps > 1 and is_last and figures.features_last_rate:
        return NOT_FASTER
    outputs = op.shape[op.axes.output_feature]
    places = op.size // outputs
    if taps > 1 and places * features * op.feature_groups * taps > max(_MOST_PATCH_ELEMENTS, op.lhs.size):
        return Decline("the patches would take too much memory")
    if _time_as_dot(op, sweeps, figures) >= _time_as_convolution(op, sweeps, figures):
        return NOT_FASTER
    return _as_dot(op, sweeps, b)


@rule("groups-apart", on=FLOAT, numerics=ROUNDING, enabled=False, priority=1)
def groups_apart(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) in groups -> concatenate(convolution(slice(x), slice(w)), ...), when each is a fast one"""
    count, axes = op.feature_groups, op.axes
    if count == 1 or b.figures.awkward_convolution == 1:
        return None
    sweeps = sweeps_of(op, b)
    check_ungrouped_batch(op)
    features, outputs = op.rhs.shape[axes.kernel_input_feature], op.shape[axes.output_feature] // count
    if min(features, outputs) < _FEWEST_IN_GROUP or count > _MOST_GROUPS or shardings_of(b.graph):
        return Decline("the groups are small or many, or the program is sharded")
    if _is_awkward(op, sweeps) or tap_count(sweeps) == 1 or max(op.lhs_dilation or (1,)) > 1:
        return Decline("the convolution of one group would be slow too")
    x, shape = op.lhs, list(op.shape)
    shape[axes.output_feature] = outputs

    def of_group(index: int) -> Value:
        image = b.slice_axis(x, axes.input_feature, index * features, (index + 1) * features)
        kernel = b.slice_axis(op.rhs, axes.kernel_output_feature, index * outputs, (index + 1) * outputs)
        return b.like(op, (image, kernel), shape, feature_groups=1)

    return b.concatenate([of_group(index) for index in range(count)], axes.output_feature)


def _time_as_convolution(op: Convolution, sweeps: list[Passage], figures: Figures) -> float:
    traffic = figures.moving((op.lhs.size + op.rhs.size + op.size) * op.element.bits / 8)
    if figures.features_last_rate and op.feature_groups == 1:
        time = figures.copy(op.rhs.size) + max(operations(op) / figures.features_last_rate, traffic)
    else:
        slowness = figures.awkward_convolution ** (2 if op.feature_groups > 1 else _is_awkward(op, sweeps))
        time = figures.kernel + max(slowness * operations(op) / figures.convolution_rate, traffic)
    # Kernels for convolutions work with the features last.
    return time if op.axes.input_feature == op.rank - 1 else time + figures.copy(op.lhs.size + op.size)


def _is_awkward(op: Convolution, sweeps: list[Passage]) -> bool:
    if len(sweeps) != 2:
        return True
    has_odd_rows = sweeps[-1].stride == 1 and sweeps[-1].steps % 2 == 1
    are_apart = all(sweep.taps <= sweep.stride for sweep in sweeps)
    return op.axes.input_feature != op.rank - 1 and (has_odd_rows or are_apart)


def _time_as_dot(op: Convolution, sweeps: list[Passage], figures: Figures) -> float:
    groups, outputs, width = op.feature_groups, op.shape[op.axes.output_feature], op.element.bits // 8
    places, summed = op.size // outputs, op.rhs.size // outputs
    time = figures.dot(groups, places, outputs // groups, summed, width)
    if groups * places * summed != op.lhs.size or tap_count(sweeps) > 1:
        time += figures.copy(groups * places * summed, width) + figures.kernel * sum(sweep.taps for sweep in sweeps)
    is_strided = any(sweep.stride > 1 and not sweep.tiles for sweep in sweeps)
    is_fused = isinstance(op.lhs, Elementwise) and (is_strided or _reads_shifts(op.lhs))
    if is_fused or (is_strided and op.axes.output_feature == op.rank - 1):
        time += groups * places * summed * figures.merged_element
    return time


def _reads_shifts(x: Elementwise) -> bool:
    """Whether the kernel that makes `x` will hold the slices of a depthwise convolution."""
    ops = [x]
    for op in islice(ops, _MOST_FUSED):
        ops += [y for y in op.operands if isinstance(y, Elementwise)]
        if any(isinstance(y, Slice) or (isinstance(y, Convolution) and y.feature_groups > 1) for y in op.operands):
            return True
    return False


def _as_dot(op: Convolution, sweeps: list[Passage], b: Builder) -> Value:
    axes, groups = op.axes, op.feature_groups
    features_first = op.rank > 2 and axes.output_feature < min(axes.output_spatial)
    places = (axes.input_batch, *axes.input_spatial)
    order = (axes.input_feature, *places) if features_first else (*places, axes.input_feature)
    x = b.transpose(padded_input(op, sweeps, b), order)
    # Groups get an axis of their own before the features, and become the batch of the dot.
    at, batch = 0 if features_first else x.rank - 1, (groups,) if groups > 1 else ()
    x = b.reshape(x, (*x.shape[:at], *batch, x.shape[at] // groups, *x.shape[at + 1 :]))
    start = x.rank - len(sweeps) if features_first else 1
    patches = _patches(x, [sweep._replace(axis=axis) for axis, sweep in enumerate(sweeps, start)], at + len(batch), b)

    if b.figures.awkward_convolution > 1 and any(sweep.stride > 1 and not sweep.tiles for sweep in sweeps):
        # Split into one dot for each tap, each would read its operand in strides.
        patches = behind_barrier(b, patches)

    kernel = b.transpose(op.rhs, (axes.kernel_output_feature, *axes.kernel_spatial, axes.kernel_input_feature))
    outputs = kernel.shape[0]
    summed, count, first = kernel.size // outputs, op.size // outputs, len(batch)
    kernel, stack = b.reshape(kernel, (*batch, outputs // groups, summed)), tuple(range(first))
    result_places = (axes.output_batch, *axes.output_spatial)
    if features_first:
        patches, precision = b.reshape(patches, (*batch, summed, count)), op.precision and op.precision[::-1]
        result = b.dot_general(kernel, patches, DotAxes(stack, stack, (first + 1,), (first,)), op.element, precision)
        result_order = (axes.output_feature, *result_places)
    else:
        patches, summing = b.reshape(patches, (count, *batch, summed)), (first + 1,)
        result = b.dot_general(
            patches, kernel, DotAxes((1,) * first, stack, summing, summing), op.element, op.precision
        )
        result = b.transpose(result, (1, 0, 2)) if batch else result
        result_order = (*result_places, axes.output_feature)
    return b.transpose(b.reshape(result, permute(op.shape, result_order)), argsort(result_order))


def _patches(x: Value, sweeps: list[Passage], feature: int, b: Builder) -> Value:
    """`x` with the taps of each window on its `feature` axis, the first spatial axis varying slowest."""
    for sweep in reversed(sweeps):
        if sweep.tiles and sweep.taps > 1:
            x = _tiles(x, sweep, feature, b)
        else:
            x = b.concatenate([sweep.tap(x, index, b) for index in range(sweep.taps)], feature)
    return x


def _tiles(x: Value, sweep: Passage, feature: int, b: Builder) -> Value:
    """Windows that lie side by side need only a transpose."""
    axis, shape = sweep.axis, list(x.shape)
    x = b.slice_axis(x, axis, 0, sweep.steps * sweep.taps)
    x = b.reshape(x, (*shape[:axis], sweep.steps, sweep.taps, *shape[axis + 1 :]))
    order = [each for each in range(x.rank) if each != axis + 1]
    order.insert(feature, axis + 1)
    shape[axis], shape[feature] = sweep.steps, shape[feature] * sweep.taps
    return b.reshape(b.transpose(x, order), shape)
