"""The indices of a gather or scatter, taken apart into one tensor for each axis of the operand."""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce

from mlir_passes.datatypes.elements import I32, I64, Element
from mlir_passes.ir.axes import window_dims
from mlir_passes.ir.ops.movement import Concatenate
from mlir_passes.ir.values import Op, Value
from mlir_passes.rules.common.extents import Extent, Extents
from mlir_passes.shapes.permutation import other_axes


def index_element(indices: Value) -> Element:
    """A signed type that holds the indices and any size."""
    return I32 if I32.holds_all_of(indices.element) else I64


def starts_of(op: Op, e: Extents) -> dict[int, Value]:
    """For each indexed axis of the operand, where the windows start."""
    *_, index_map, vector = op.attrs[0]
    indices, b = op.operands[1], e.b
    if indices.element.is_unsigned and indices.element.bits == 64:
        indices = b.minimum(indices, e.full_like(indices, I64.highest))
    if vector == indices.rank:
        parts = [indices]
    elif isinstance(indices, Concatenate) and indices.dimension == vector and _has_unit_parts(indices):
        parts = [without_axis(part, vector, e) for part in indices.operands]
    else:
        parts = [without_axis(e.slice_axis(indices, vector, k, k + 1), vector, e) for k in range(len(index_map))]
    return {axis: b.convert(part, index_element(indices)) for axis, part in zip(index_map, parts)}


def _has_unit_parts(indices: Concatenate) -> bool:
    return all(part.shape[indices.dimension] == 1 for part in indices.operands)


def without_axis(x: Value, axis: int, e: Extents) -> Value:
    """The axis has size 1."""
    counts = [1] * (x.rank - 1)
    if counts:
        counts[max(axis - 1, 0)] = 2
    return e.join(x, counts)


def clamped(starts: Value, last: Extent, e: Extents) -> Value:
    if isinstance(last, int):
        last = min(last, starts.element.highest)
    return e.b.clamp(e.b.scalar(0, starts.element), starts, e.scalar(last, starts.element))


def stacked(parts: Sequence[Value], e: Extents) -> Value:
    """Index vectors on a new last axis. It is left implicit for a lone part of dynamic shape."""
    if len(parts) == 1 and not parts[0].type.is_static:
        return parts[0]
    extents, dims = [*e.of(parts[0]), 1], range(parts[0].rank)
    columns = [e.b.reshape(x, (*x.shape, 1)) if x.type.is_static else e.broadcast(x, extents, dims) for x in parts]
    return e.b.concatenate(columns, parts[0].rank)


def positions_of(
    op: Op, starts: Mapping[int, Value], extents: Sequence[Extent], kept: Collection[int], e: Extents
) -> dict[int, Value]:
    """Where windows start once they span only the `kept` axes of the operand. An axis with no entry starts at 0.

    `extents` are those of a gather's result or a scatter's updates. The positions have them, less the kept windows.
    """
    windows, _, operand_batching, index_batching, _, vector = op.attrs[0]
    dims, element = window_dims(op), index_element(op.operands[1])
    batch_dims = other_axes(len(extents), windows)
    outer = other_axes(len(extents), tuple(dims[axis] for axis in kept))
    shape = [extents[dim] for dim in outer]
    counted = {axis: dim for axis, dim in dims.items() if axis not in kept}
    counted |= {axis: batch_dims[dim - (dim > vector)] for axis, dim in zip(operand_batching, index_batching)}
    positions = {}
    for axis in other_axes(op.operands[0].rank, tuple(axis for axis in kept if axis not in starts)):
        terms = [e.broadcast(starts[axis], shape, map(outer.index, batch_dims))] if axis in starts else []
        if axis in counted and extents[counted[axis]] != 1:
            terms.append(e.iota(shape, outer.index(counted[axis]), element))
        positions[axis] = reduce(e.b.add, terms) if terms else e.broadcast(e.b.scalar(0, element), shape)
    return positions
