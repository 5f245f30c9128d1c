"""Slices, dynamic slices and gathers, as the parts that they read."""

from typing import Any

import numpy as np

from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.analysis.sizes.stand_ins import LEAST_STAND_IN, shape_of
from mlir_passes.analysis.sizes.symbolic import are_numbers
from mlir_passes.ir.axes import window_dims
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.dynamic import DynamicGather, RealDynamicSlice
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, DynamicSlice, Gather, Reshape, Slice
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.labelled import laid_out
from mlir_passes.rules.optimize.demand.parts import Indexed, Label, Neighbours, Part, Pick, Point, layout
from mlir_passes.shapes.permutation import other_axes

Reader = Slice | DynamicSlice | Gather | RealDynamicSlice | DynamicGather
AnyGather = Gather | DynamicGather


def part_read(op: Op) -> Part | None:
    """The part of its first operand that the op gives, if that is all that it does."""
    if not isinstance(op, Reader) or op.size == 0 or op.operand.size == 0:
        return None
    if isinstance(op, RealDynamicSlice | DynamicGather) or not op.is_static:
        return _of_dynamic_sizes(op)
    if isinstance(op, Slice):
        return tuple(op.ranges)
    if isinstance(op, DynamicSlice):
        return tuple(map(_window, op.starts, op.shape, op.operand.shape))
    return _gathered(op)


def as_result(b: Builder, op: Op, part: Part, held: Value) -> Value:
    """What the reader `op` gives, from the tensor that holds its `part`."""
    if not isinstance(op, AnyGather):
        return held
    dropped = op.axes.collapsed_slice_dims + op.axes.operand_batching_dims
    labels: dict[int, Label] = dict(zip(op.axes.offset_dims, other_axes(len(part), dropped)))
    labels.update(zip(other_axes(op.rank, op.axes.offset_dims), _points(op).values()))
    have = {label: size for label, size in layout(part).items() if size != 1}
    wanted = {labels[axis]: size for axis, size in enumerate(shape_of(op)) if size != 1}
    return b.reshape(laid_out(b, b.reshape(held, have.values()), list(have), wanted), shape_of(op))


def _of_dynamic_sizes(op: Op) -> Part | None:
    """It must take all of each dynamic axis."""
    try:
        whole, shape = shape_of(op.operands[0]), shape_of(op)
    except Unsupported:
        return None
    part: Part | None = None
    if isinstance(op, RealDynamicSlice):
        vectors: list[Any] = [scope_at(op).contents(x) for x in op.operands[1::2]]
        if all(each and are_numbers(each) for each in vectors):
            part = tuple([range(first, first + size * step, step) for size, first, step in zip(shape, *vectors)])
    elif isinstance(op, AnyGather) and op.indices.type.is_static:
        part = _gathered(op)
    for pick, size in zip(part or (), whole):
        is_outside = isinstance(pick, range) and not 0 <= pick[0] <= pick[-1] < size
        if is_outside or (size >= LEAST_STAND_IN and pick != range(size)):
            return None
    return part


def _window(start: Value, size: int, full: int) -> Pick:
    first = 0 if size == full else start.splat
    if first is None:
        return Neighbours(start, size)
    first = min(max(first, 0), full - size)
    return range(first, first + size)


def _points(op: AnyGather) -> dict[int, Point]:
    """By axis of the indices."""
    axes = other_axes(op.indices.rank, (op.axes.index_vector_dim,))
    return {axis: Point(position, op.indices.shape[axis]) for position, axis in enumerate(axes)}


def _gathered(op: AnyGather) -> Part | None:
    shape, points, windows = shape_of(op.operand), _points(op), window_dims(op)
    sizes = [shape_of(op)[windows[axis]] if axis in windows else 1 for axis in range(len(shape))]
    picks: list[Pick] = list(map(range, sizes))
    for axis, source in zip(op.axes.operand_batching_dims, op.axes.start_indices_batching_dims):
        if shape[axis] != 1:
            picks[axis] = Indexed(None, (points[source],))
    for place, axis in enumerate(op.axes.start_index_map):
        if sizes[axis] != shape[axis]:
            if op.indices.size == len(op.axes.start_index_map) and isinstance(op.indices, Constant):
                first = min(max(int(op.indices.array.flat[place]), 0), shape[axis] - sizes[axis])
                picks[axis] = range(first, first + sizes[axis])
            elif sizes[axis] == 1:
                picks[axis] = _lookup(op, place, points, shape[axis])
            else:
                return None
    return tuple(picks) if all(getattr(op, "sizes", ())) else None


def _lookup(op: AnyGather, place: int, points: dict[int, Point], extent: int) -> Indexed:
    """Each index is traced to its source, since it may depend on fewer points than the vectors that it is put in."""
    indices, vector_axis = op.indices, op.axes.index_vector_dim
    varying = [axis for axis, point in points.items() if point.size != 1]
    if (width := len(op.axes.start_index_map)) > 1:
        if not (
            isinstance(indices, Concatenate) and indices.dimension == vector_axis and len(indices.operands) == width
        ):
            return Indexed(indices, tuple(points[axis] for axis in varying), (vector_axis, place))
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
            return Indexed(None, (point,))
    return Indexed(None if len(used) == 1 and _counts_to(indices, extent) else indices, used)


def _counts_to(indices: Value, extent: int) -> bool:
    if indices.size != extent or extent > indices.element.highest:
        return False
    if isinstance(indices, Iota):
        return indices.shape[indices.dimension] == extent
    return isinstance(indices, Constant) and np.array_equal(indices.array.ravel(), np.arange(extent))
