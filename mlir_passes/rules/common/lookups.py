"""Building the usual kinds of gather, and the scatter of one slice."""

from collections.abc import Mapping
from functools import reduce

from mlir_passes.datatypes.attributes import GatherAxes
from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.shapes.permutation import other_axes


def looked_up(b: Builder, x: Value, places: Value, axis: int = 0) -> Value:
    """As NumPy's `take`: the axes of `places` stand in for `axis`. A place out of range is clamped."""
    shape = (*x.shape[:axis], *places.shape, *x.shape[axis + 1 :])
    kept = other_axes(len(shape), range(axis, axis + places.rank))
    axes = GatherAxes(kept, (axis,), (), (), (axis,), places.rank)
    sizes = (*x.shape[:axis], 1, *x.shape[axis + 1 :])
    return b.op(Gather, (x, b.reshape(places, (*places.shape, 1))), tensor_type(shape, x.element), axes, sizes, False)


def lookup_axis(op: Gather) -> int | None:
    """The axis, if the gather is one that `looked_up` builds."""
    axes, x = op.axes, op.operand
    if len(axes.start_index_map) != 1:
        return None
    (axis,), count = axes.start_index_map, op.indices.rank - 1
    wanted = GatherAxes(other_axes(op.rank, range(axis, axis + count)), (axis,), (), (), (axis,), count)
    return axis if axes == wanted and op.sizes == (*x.shape[:axis], 1, *x.shape[axis + 1 :]) else None


def taken_along(b: Builder, x: Value, places: Value, axis: int) -> Value:
    """As NumPy's `take_along_axis`: each row along `axis` has its own places. A place out of range is clamped."""
    rows = other_axes(x.rank, (axis,))
    axes, type_ = GatherAxes((), (axis,), rows, rows, (axis,), x.rank), tensor_type(places.shape, x.element)
    return b.op(Gather, (x, b.reshape(places, (*places.shape, 1))), type_, axes, (1,) * x.rank, False)


def rows_in_order(b: Builder, x: Value, order: Value) -> Value:
    """Each matrix of a batch with its rows in its own order."""
    batch, rows = tuple(range(x.rank - 2)), (x.rank - 2,)
    axes, sizes = GatherAxes((x.rank - 1,), rows, batch, batch, rows, order.rank), (*[1] * order.rank, x.shape[-1])
    return b.op(Gather, (x, b.reshape(order, (*order.shape, 1))), x.type, axes, sizes, False)


def written_if_inside(b: Builder, x: Value, update: Value, starts: Mapping[int, Value]) -> Value:
    """`x` with the update at these scalar starts, on axes where it has size 1. Out of range, it changes nothing."""
    element = next((start.element for start in starts.values()), I32)
    zero = b.scalar(0, element)
    places = [starts.get(axis, zero) for axis in range(x.rank)]
    checks = [
        b.compare("EQ", start, b.clamp(zero, start, b.scalar(min(x.shape[axis] - 1, element.highest), element)))
        for axis, start in starts.items()
    ]
    if checks:
        update = b.select(reduce(b.and_, checks), update, b.dynamic_slice(x, places, update.shape))
    return b.dynamic_update_slice(x, update, places)
