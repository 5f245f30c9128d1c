"""JAX's solution of a linear system: LU, a loop that turns its swaps into an order of rows, and two triangles."""

from typing import NamedTuple

from mlir_passes.analysis.loops import counter_of
from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.analysis.structure.lapack import PIVOTED_LU, UNIT_LOWER, UPPER, call_behind, real_call
from mlir_passes.analysis.structure.matrices import SOLVE
from mlir_passes.analysis.structure.sparsity import known_elements
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Add, Compare, Convert, Select
from mlir_passes.ir.ops.movement import (
    DynamicSlice,
    DynamicUpdateSlice,
    Gather,
    Reshape,
    Transpose,
)
from mlir_passes.ir.values import Op, Result, Value
from mlir_passes.shapes.permutation import other_axes


class System(NamedTuple):
    matrices: Value
    # The right-hand sides, and for each of their axes that is longer than 1, its axis in the solution.
    sides: Value
    places: list[int]


def system_solved_by(op: Op) -> System | None:
    if real_call(op, SOLVE) != UPPER:
        return None
    factors, lower = op.operands
    if not isinstance(lower, Op) or real_call(lower, SOLVE) != UNIT_LOWER:
        return None
    call = call_behind(factors, PIVOTED_LU)
    if call is None or lower.operands[0] is not factors:
        return None
    rows, labels = _labelled(lower.operands[1])
    if not isinstance(rows, Gather) or not _is_order_of(_index(rows.indices), call.results[1]):
        return None
    places = _places_before(rows, labels, op)
    return None if places is None else System(call.operands[0], rows.operand, places)


def _long_axes(x: Value) -> list[int]:
    return [axis for axis, size in enumerate(x.shape) if size != 1]


def _is_squeezed_alike(x: Value, y: Value) -> bool:
    return [size for size in x.shape if size != 1] == [size for size in y.shape if size != 1]


def _labelled(x: Value) -> tuple[Value, dict[int, int]]:
    """What `x` rearranges, with the axis of `x` that each of its long axes becomes."""
    labels = {axis: axis for axis in _long_axes(x)}
    while isinstance(x, Transpose) or (isinstance(x, Reshape) and _is_squeezed_alike(x, x.operand)):
        sources = x.permutation if isinstance(x, Transpose) else dict(zip(_long_axes(x), _long_axes(x.operand)))
        x, labels = x.operand, {sources[axis]: label for axis, label in labels.items()}
    return x, labels


def _places_before(rows: Gather, labels: dict[int, int], solution: Value) -> list[int] | None:
    """None unless the gather takes whole rows, each example of the batch in its own order."""
    x, axes = rows.operand, rows.axes
    listed = other_axes(rows.rank, axes.offset_dims)
    if [labels[dim] for dim in listed if dim in labels] != [
        axis for axis in _long_axes(solution) if axis < solution.rank - 1
    ]:
        return None
    if (
        len(axes.start_index_map) != 1
        or axes.collapsed_slice_dims != axes.start_index_map
        or axes.index_vector_dim < rows.indices.rank - 1
    ):
        return None
    dims = dict(zip(other_axes(x.rank, axes.collapsed_slice_dims + axes.operand_batching_dims), axes.offset_dims))
    dims.update((axis, listed[dim]) for axis, dim in zip(axes.operand_batching_dims, axes.start_indices_batching_dims))
    places = {axis: labels.get(dim) for axis, dim in dims.items()} | {axes.start_index_map[0]: solution.rank - 2}
    found = [
        place
        for axis in _long_axes(x)
        if (place := places[axis]) is not None and solution.shape[place] == x.shape[axis]
    ]
    return found if len(found) == len(_long_axes(x)) else None


def _index(x: Value) -> Value:
    """An index that is not negative, without the reshapes around it and JAX's `select(x < 0, x + size, x)`."""
    while True:
        if (isinstance(x, Reshape) and _is_squeezed_alike(x, x.operand)) or (
            isinstance(x, Convert) and x.element.is_int and _fits(x)
        ):
            x = x.operand
        elif (
            isinstance(x, Select)
            and isinstance(test := x.pred, Compare)
            and test.direction == "LT"
            and test.rhs.splat == 0
            and test.lhs is x.on_false
        ):
            x = x.on_false
        else:
            return x


def _fits(x: Convert) -> bool:
    known = range_of(x.operand)
    return x.operand.element.is_int and x.element.lowest <= known.low and known.high <= x.element.highest


def _is_order_of(order: Value, pivots: Value) -> bool:
    """Whether `order` starts as 0, 1, ... and then has each place swapped with its pivot, which counts from 1."""
    if not (isinstance(order, Result) and isinstance(loop := order.owner, While)) or order.shape != pivots.shape:
        return False
    counter, size, start = counter_of(loop), order.shape[-1], known_elements(loop.operands[order.index])
    if counter is None or counter[1:] != (0, 1, size) or start is None or not (start == range(size)).all():
        return False
    state, trip = loop.body.arguments[order.index], loop.body.arguments[counter.position]
    second = _written(loop.body.returned[order.index])
    first = second and _written(second[0])
    if not (first and second and first[0] is state and first[1] is trip):
        return False
    pivot = _read(second[1])
    if _read(first[2]) != (state, second[1]) or _read(second[2]) != (state, trip) or not pivot or pivot[1] is not trip:
        return False
    return isinstance(pivot[0], Add) and pivot[0].lhs is pivots and pivot[0].rhs.splat == -1


def _read(x: Value) -> tuple[Value, Value] | None:
    """The `y` and `i` of `y[..., i]`."""
    x = _index(x)
    if isinstance(x, DynamicSlice) and x.shape == (*x.operand.shape[:-1], 1):
        return x.operand, _index(x.starts[-1])
    return (x.operand, _index(x.indices)) if isinstance(x, Gather) and _is_at_one_place_of_each_row(x, x) else None


def _written(x: Value) -> tuple[Value, Value, Value] | None:
    """The `y`, `i` and `u` of `y[..., i] = u`."""
    if isinstance(x, DynamicUpdateSlice) and x.update.shape == (*x.shape[:-1], 1):
        return x.operand, _index(x.starts[-1]), x.update
    is_write = isinstance(x, Scatter) and x.overwrites and _is_at_one_place_of_each_row(x, x.updates)
    return (x.operand, _index(x.indices), x.updates) if isinstance(x, Scatter) and is_write else None


def _is_at_one_place_of_each_row(op: Gather | Scatter, elements: Value) -> bool:
    *_, batch, index_batch, indexed, _ = op.axes
    x = op.operand
    is_in_order = batch == index_batch and set(batch) >= set(_long_axes(x)[:-1])
    return is_in_order and indexed == (x.rank - 1,) and elements.size == op.indices.size == x.size // x.shape[-1]
