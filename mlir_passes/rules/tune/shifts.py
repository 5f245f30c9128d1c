"""Convolutions that sum too few features for a matrix kernel, as elementwise work on shifted slices of the input."""

from functools import reduce
from itertools import product
from math import prod

from mlir_passes.analysis.cost.ops import size_in_bytes
from mlir_passes.analysis.cost.routines import FEW_FEATURES
from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.elements import FLOAT, I32, NUMBER
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.looping import counted_loop
from mlir_passes.rules.common.movement import stored, take
from mlir_passes.rules.tune.windows import (
    MOST_TAPS,
    NOT_FASTER,
    TOO_MANY_TAPS,
    Passage,
    check_ungrouped_batch,
    in_output_order,
    padded_input,
    sweeps_of,
    tap_count,
    unreversed_kernel,
)
from mlir_passes.shapes.permutation import other_axes

group("tune-convolutions", OPTIMIZE)


@rule("depthwise-as-shifts", on=FLOAT, numerics=ROUNDING, enabled=False, priority=3)
def depthwise_as_shifts(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) -> slice(x) * w[0] + slice(x) * w[1] + ..., when each feature is a group and that is faster"""
    sweeps, axes, figures = sweeps_of(op, b), op.axes, b.figures
    if not _is_depthwise(op):
        return Decline("the output features are not one for each input feature")
    if tap_count(sweeps) > MOST_TAPS:
        return TOO_MANY_TAPS
    if figures.elementwise_rate / prod(sweep.stride for sweep in sweeps) < 2 * figures.depthwise_rate:
        return NOT_FASTER
    x = padded_input(op, sweeps, b)
    if x is not op.lhs and size_in_bytes(x) > figures.one_kernel_bytes > 0 and not shardings_of(b.graph):
        # A tap that meets little padding would read the input itself, and so compute it again.
        x = stored(b, x)
    total = _sum_of_shifts(op, x, axes.input_feature, sweeps, b)
    return in_output_order(op, total, (axes.input_batch, axes.input_feature, *axes.input_spatial), b)


@rule("convolution-as-shifts", on=NUMBER, numerics=ROUNDING, enabled=False, priority=2)
def convolution_as_shifts(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) -> a sum of slices of x, each times one weight for each output, when it sums few features"""
    sweeps, axes = sweeps_of(op, b), op.axes
    check_ungrouped_batch(op)
    features = op.rhs.shape[axes.kernel_input_feature]
    if _is_depthwise(op) or features >= FEW_FEATURES or tap_count(sweeps) == 1:
        return Decline("it is depthwise or pointwise, or sums many features")
    if features * tap_count(sweeps) > MOST_TAPS:
        return TOO_MANY_TAPS

    def shifts() -> Value:
        # With so few features, vectors have to run along a spatial axis.
        x = b.transpose(padded_input(op, sweeps, b), (axes.input_batch, axes.input_feature, *axes.input_spatial))
        moved = [sweep._replace(axis=axis) for axis, sweep in enumerate(sweeps, 2)]
        return in_output_order(op, _sum_of_shifts(op, x, 1, moved, b), range(op.rank), b)

    return Cheapest(shifts)


@rule("kernel-gradient-as-sums", on=FLOAT, numerics=ROUNDING, enabled=False, priority=2)
def kernel_gradient_as_sums(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, g) -> sum(slice(x) * g) for each place of the result, as in the gradient of a depthwise kernel"""
    sweeps, axes = sweeps_of(op, b), op.axes
    count = op.shape[axes.output_feature]
    if op.feature_groups != 1 or not op.batch_groups == op.lhs.shape[axes.input_batch] == count:
        return Decline("the output features are not one for each example of the batch")
    if op.size > op.rhs.size:
        return Decline("the result is larger than the kernel")
    return Cheapest(lambda: _sum_for_each_place(op, sweeps, b))


def _sum_for_each_place(op: Convolution, sweeps: list[Passage], b: Builder) -> Value:
    """In a loop, since XLA would otherwise store all the products at once."""
    axes, x, zero = op.axes, padded_input(op, sweeps, b), b.scalar(0, op.element)
    sources = {axes.input_batch: axes.kernel_output_feature, axes.input_feature: axes.kernel_input_feature}
    sources.update(zip(axes.input_spatial, axes.kernel_spatial))
    g = b.transpose(unreversed_kernel(op, b), [sources[axis] for axis in range(op.rank)])
    count, steps = op.batch_groups, [sweep.steps for sweep in sweeps]

    def step(trip: Value, totals: Value) -> list[Value]:
        starts, sizes, strides, rest = [b.scalar(0, I32)] * op.rank, list(x.shape), [1] * op.rank, trip
        for sweep in reversed(sweeps):
            place, rest = (each(rest, b.scalar(sweep.steps, I32)) for each in (b.remainder, b.divide))
            starts[sweep.axis] = b.multiply(place, b.scalar(sweep.stride, I32))
            sizes[sweep.axis], strides[sweep.axis] = sweep.span, sweep.dilation
        window = b.slice(b.dynamic_slice(x, starts, sizes), [0] * op.rank, sizes, strides)
        total = b.reduce(b.multiply(window, g), zero, (axes.input_feature, *axes.input_spatial), Add)
        return [b.dynamic_update_slice(totals, b.reshape(total, (1, count)), [trip, b.scalar(0, I32)])]

    (totals,) = counted_loop(b, prod(steps), [b.broadcast(zero, (prod(steps), count))], step)
    return in_output_order(op, b.reshape(totals, (1, *steps, count)), (0, op.rank - 1, *range(1, op.rank - 1)), b)


def _is_depthwise(op: Convolution) -> bool:
    return 1 < op.feature_groups == op.lhs.shape[op.axes.input_feature] == op.shape[op.axes.output_feature]


def _sum_of_shifts(op: Convolution, x: Value, axis: int, sweeps: list[Passage], b: Builder) -> Value:
    """The result, in the order of the padded input `x`, whose features are on `axis`."""
    axes, kernel, terms = op.axes, unreversed_kernel(op, b), []
    features, outputs = kernel.shape[axes.kernel_input_feature], kernel.shape[axes.kernel_output_feature]
    for feature in range(features):
        planes = _for_each_output(b, x, axis, range(feature, x.shape[axis], features), outputs)
        for point in product(*(range(sweep.taps) for sweep in sweeps)):
            weights, shifted = kernel, planes
            for sweep, index in zip(sweeps, point):
                shifted = sweep.tap(shifted, index, b)
            for kernel_axis, index in zip((axes.kernel_input_feature, *axes.kernel_spatial), (feature, *point)):
                weights = b.slice_axis(weights, kernel_axis, index, index + 1)
            terms.append(b.multiply(shifted, b.broadcast(b.reshape(weights, [outputs]), shifted.shape, [axis])))
    return reduce(b.add, terms)


def _for_each_output(b: Builder, x: Value, axis: int, taken: range, outputs: int) -> Value:
    """One feature of each group, repeated for each output of that group."""
    before, after = x.shape[:axis], x.shape[axis + 1 :]
    x = take(b, x, [*map(range, before), taken, *map(range, after)])
    if len(taken) in (1, outputs):
        return b.broadcast(x, (*before, outputs, *after), range(x.rank))
    repeated = b.broadcast(x, (*before, len(taken), outputs // len(taken), *after), other_axes(x.rank + 1, (axis + 1,)))
    return b.reshape(repeated, (*before, outputs, *after))
