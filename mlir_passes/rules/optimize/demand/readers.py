"""Slices, dynamic slices and gathers, as the parts that they read."""

import numpy as np

from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, DynamicSlice, Gather, Reshape, Slice
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.arranging import arranged
from mlir_passes.rules.optimize.demand.parts import Label, Lookup, Part, Pick, Point, Window, layout
from mlir_passes.shapes.permutation import other_axes

Reader = Slice | DynamicSlice | Gather


def part_read(op: Op) -> Part | None:
    """The part of its first operand that the op gives, if that is all that it does."""
    if not isinstance(op, Reader) or not op.is_static or not op.size or not op.operand.size:
        return None
    if isinstance(op, Slice):
        return tuple(op.ranges)
    if isinstance(op, DynamicSlice):
        return tuple(map(_window, op.starts, op.shape, op.operand.shape))
    return _gathered(op)


def as_result(b: Builder, op: Op, part: Part, held: Value) -> Value:
    """What the reader `op` gives, from the tensor that holds its `part`."""
    if not isinstance(op, Gather):
        return held
    dropped = op.axes.collapsed_slice_dims + op.axes.operand_batching_dims
    labels: dict[int, Label] = dict(zip(op.axes.offset_dims, other_axes(len(part), dropped)))
    labels.update(zip(other_axes(op.rank, op.axes.offset_dims), _points(op).values()))
    have = {label: size for label, size in layout(part).items() if size != 1}
    wanted = {labels[axis]: size for axis, size in enumerate(op.shape) if size != 1}
    return b.reshape(arranged(b, b.reshape(held, have.values()), list(have), wanted), op.shape)


def _window(start: Value, size: int, full: int) -> Pick:
    first = 0 if size == full else start.splat
    if first is None:
        return Window(start, size)
    first = min(max(first, 0), full - size)
    return range(first, first + size)


def _points(op: Gather) -> dict[int, Point]:
    """By axis of the indices."""
    axes = other_axes(op.indices.rank, (op.axes.index_vector_dim,))
    return {axis: Point(position, op.indices.shape[axis]) for position, axis in enumerate(axes)}


def _gathered(op: Gather) -> Part | None:
    shape, points = op.operand.shape, _points(op)
    picks: list[Pick] = list(map(range, op.sizes))
    for axis, source in zip(op.axes.operand_batching_dims, op.axes.start_indices_batching_dims):
        if shape[axis] != 1:
            picks[axis] = Lookup(None, (points[source],))
    for place, axis in enumerate(op.axes.start_index_map):
        if op.sizes[axis] != shape[axis]:
            if op.sizes[axis] != 1:
                return None
            picks[axis] = _lookup(op, place, points, shape[axis])
    return tuple(picks) if all(op.sizes) else None


def _lookup(op: Gather, place: int, points: dict[int, Point], extent: int) -> Lookup:
    """Each index is traced to its source, since it may depend on fewer points than the vectors that it is put in."""
    indices, vector_axis = op.indices, op.axes.index_vector_dim
    varying = [axis for axis, point in points.items() if point.size != 1]
    if (width := len(op.axes.start_index_map)) > 1:
        if not (
            isinstance(indices, Concatenate) and indices.dimension == vector_axis and len(indices.operands) == width
        ):
            return Lookup(indices, tuple(points[axis] for axis in varying), (vector_axis, place))
        indices = indices.operands[place]
    if isinstance(indices, BroadcastInDim) and list(indices.dims) == sorted(indices.dims):
        varying = [axis for axis, size in zip(indices.dims, indices.operand.shape) if size != 1]
        indices = indices.operand
    if isinstance(indices, Reshape):
        indices = indices.operand
    used = tuple(points[axis] for axis in varying)
    if isinstance(indices, Iota) and indices.shape == op.indices.shape and indices.dimension in varying:
        point = points[indices.dimension]
        if point.size == extent <= indices.element.highest:
            return Lookup(None, (point,))
    return Lookup(None if len(used) == 1 and _counts_to(indices, extent) else indices, used)


def _counts_to(indices: Value, extent: int) -> bool:
    if indices.size != extent or extent > indices.element.highest:
        return False
    if isinstance(indices, Iota):
        return indices.shape[indices.dimension] == extent
    return isinstance(indices, Constant) and np.array_equal(indices.array.ravel(), np.arange(extent))
