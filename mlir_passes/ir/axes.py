"""The axes that pass through an op: it treats each position along them alike and by itself."""

from collections.abc import Iterable
from functools import singledispatch

from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Reduce, Scatter
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.shapes.permutation import other_axes
from mlir_passes.shapes.reshape import unmodified_dims

# For each operand, the axis of the result that runs along each of its axes, for those that have one.
Links = list[dict[int, int]]


@singledispatch
def passing_axes(op: Op) -> Links | None:
    """None for an op that is not described here. Shapes must be static."""
    return None


@passing_axes.register
def _elementwise(op: Elementwise) -> Links:
    return [_alike(range(x.rank)) for x in op.operands]


@passing_axes.register
def _transpose(op: mv.Transpose) -> Links:
    return [{source: axis for axis, source in enumerate(op.permutation)}]


@passing_axes.register
def _broadcast(op: mv.BroadcastInDim) -> Links:
    return [{source: axis for source, axis in enumerate(op.dims) if op.operand.shape[source] == op.shape[axis]}]


@passing_axes.register
def _reshape(op: mv.Reshape) -> Links:
    return [unmodified_dims(op.operand.shape, op.shape)]


@passing_axes.register
def _window(op: mv.Slice | mv.DynamicSlice) -> Links:
    return [_whole_axes(op, op.operand), *[{} for _ in op.operands[1:]]]


@passing_axes.register
def _update(op: mv.DynamicUpdateSlice) -> Links:
    return [_whole_axes(op.update, op), _whole_axes(op.update, op), *[{} for _ in op.starts]]


@passing_axes.register
def _reverse(op: mv.Reverse) -> Links:
    return [_alike(other_axes(op.rank, op.dims))]


@passing_axes.register
def _concatenate(op: mv.Concatenate) -> Links:
    return [_alike(other_axes(op.rank, (op.dimension,)))] * len(op.operands)


@passing_axes.register
def _pad(op: mv.Pad) -> Links:
    return [_alike(axis for axis, edges in enumerate(zip(op.low, op.high, op.interior)) if not any(edges)), {}]


@passing_axes.register
def _reduce(op: Reduce) -> Links:
    kept = {source: axis for axis, source in enumerate(other_axes(op.operand.rank, op.dims))}
    return [kept] * len(op.inputs) + [{} for _ in op.inits]


@passing_axes.register
def _dot(op: DotGeneral) -> Links:
    lhs, rhs, start = op.axes[0] + op.lhs_free, op.axes[1], len(op.axes[0]) + len(op.lhs_free)
    return [_numbered(lhs), _numbered(rhs) | _numbered(op.rhs_free, start)]


@passing_axes.register
def _gather(op: mv.Gather) -> Links:
    windows, listed, batches = _indexing(op.operand, op.indices, op, op.axes)
    return [windows | {axis: listed[place] for axis, place in batches.items()}, listed]


@passing_axes.register
def _scatter(op: Scatter) -> Links | None:
    if op.several_results is not None:
        return None
    windows, listed, batches = _indexing(op.operand, op.indices, op.updates, op.axes)
    updates = {place: axis for axis, place in windows.items()} | {listed[i]: axis for axis, i in batches.items()}
    return [_alike(updates.values()), {place: axis for axis, place in batches.items()}, updates]


def _indexing(x: Value, indices: Value, taken: Value, axes: tuple) -> tuple[dict[int, int], ...]:
    """Whole axes of `x` and listing axes of `indices`, each with its axis in `taken`; and the batch axes of both."""
    window_axes, dropped, batches, index_batches, indexed, vector = axes
    windows = zip(other_axes(x.rank, dropped + batches), window_axes)
    listing = [axis for axis in range(indices.rank) if axis != vector]
    return (
        {axis: place for axis, place in windows if axis not in indexed and x.shape[axis] == taken.shape[place]},
        dict(zip(listing, other_axes(taken.rank, window_axes))),
        dict(zip(batches, index_batches)),
    )


def _alike(axes: Iterable[int]) -> dict[int, int]:
    return {axis: axis for axis in axes}


def _numbered(axes: Iterable[int], start: int = 0) -> dict[int, int]:
    return {source: axis for axis, source in enumerate(axes, start)}


def _whole_axes(part: Value, whole: Value) -> dict[int, int]:
    return _alike(axis for axis, size in enumerate(part.shape) if size == whole.shape[axis])
