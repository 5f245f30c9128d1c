"""A scatter of a few windows. It cannot share a kernel with its neighbours, and so splits the loop around it."""

from functools import reduce
from math import prod

from mlir_passes.analysis.indices import unchecked_axes
from mlir_passes.datatypes.elements import I32, I64
from mlir_passes.ir.axes import window_dims
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import FUSE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.looping import counted_loop
from mlir_passes.shapes.permutation import other_axes

group("tune-short-scatters", FUSE)

# An update of a large window from its own old elements is not made in place.
_MOST_WINDOWS, _LARGEST_WINDOW = 1024, 512


@rule("scatter-as-updates", enabled=False)
def scatter_as_updates(op: Scatter, b: Builder) -> Outcome:
    """scatter(x, i, u) -> an update of x for each window in turn, which changes nothing if it is out of bounds"""
    if not (op.combiner or op.overwrites) or not op.size or not op.updates.size:
        return Decline("the body is not one arithmetic op, nor the update")
    dims, listing = window_dims(op), other_axes(op.updates.rank, op.axes.update_window_dims)
    sizes = [op.updates.shape[dims[axis]] if axis in dims else 1 for axis in range(op.rank)]
    unchecked, counts = unchecked_axes(op), [op.updates.shape[axis] for axis in listing]
    if any(sizes[axis] > 1 for axis in unchecked):
        return Decline("a window may be partly out of bounds, on which back ends differ")
    if prod(counts) > _MOST_WINDOWS or prod(sizes) > _LARGEST_WINDOW or max(op.shape, default=0) > I32.highest:
        return Decline("the windows are many or large, or the operand is huge")

    def form() -> Value:
        windows = b.reshape(b.transpose(op.updates, (*listing, *op.axes.update_window_dims)), (prod(counts), *sizes))
        indices = _index_rows(op, prod(counts), b)

        def step(trip: Value, x: Value) -> list[Value]:
            starts, tests = _starts(op, _row(indices, trip, b), trip, counts, unchecked, b)
            old, new = b.dynamic_slice(x, starts, sizes), _row(windows, trip, b)
            new = b.elementwise(op.combiner, old, new) if op.combiner else new
            return [b.dynamic_update_slice(x, b.select(reduce(b.and_, tests), new, old) if tests else new, starts)]

        if prod(counts) == 1:
            return step(b.scalar(0, I32), op.operand)[0]
        return counted_loop(b, prod(counts), [op.operand], step)[0]

    return Cheapest(form)


def _index_rows(op: Scatter, count: int, b: Builder) -> Value:
    """One index vector a row. A ui64 that is too large for an i64 turns negative, and so stays out of bounds."""
    indices, vector = op.indices, op.axes.index_vector_dim
    if vector < indices.rank:
        indices = b.transpose(indices, (*other_axes(indices.rank, (vector,)), vector))
    element = I32 if I32.holds_all_of(indices.element) else I64
    return b.reshape(b.convert(indices, element), (count, len(op.axes.scatter_dims_to_operand_dims)))


def _row(x: Value, trip: Value, b: Builder) -> Value:
    starts = [trip, *[b.scalar(0, I32)] * (x.rank - 1)]
    return b.reshape(b.dynamic_slice(x, starts, (1, *x.shape[1:])), x.shape[1:])


def _starts(
    op: Scatter, vector: Value, trip: Value, counts: list[int], unchecked: list[int], b: Builder
) -> tuple[list[Value], list[Value]]:
    """Where a window starts, and the tests that it is inside."""
    _, _, batches, index_batches, indexed, vector_axis = op.axes
    starts, tests = [b.scalar(0, vector.element)] * op.rank, []
    for axis, source in zip(batches, index_batches):
        place = source - (source > vector_axis)
        number = b.divide(trip, b.scalar(prod(counts[place + 1 :]), I32))
        starts[axis] = b.convert(b.remainder(number, b.scalar(counts[place], I32)) if place else number, vector.element)
    for position, axis in enumerate(indexed):
        start = starts[axis] = b.reshape(b.slice_axis(vector, 0, position, position + 1), ())
        if axis in unchecked:
            tests += [
                b.compare("GE", start, b.splat(0, start.type)),
                b.compare("LT", start, b.splat(op.shape[axis], start.type)),
            ]
    return starts, tests
