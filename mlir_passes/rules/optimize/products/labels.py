"""Ops that sum products, in the notation of `einsum`. The axes of a result are labelled 0, 1, and so on."""

from mlir_passes.ir.ops.combining import Reduce, ReduceWindow, Scatter
from mlir_passes.ir.ops.movement import BroadcastInDim, Gather, Transpose
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.shapes.permutation import inverse, other_axes

Labels = tuple[int, ...]


def _labelled(rank: int, known: dict[int, int], first_new: int) -> Labels:
    """Each axis that is not in `known` gets a label of its own."""
    return tuple([known.get(axis, first_new + axis) for axis in range(rank)])


def of_movement(op: Transpose | BroadcastInDim) -> Labels:
    if isinstance(op, Transpose):
        return inverse(op.permutation)
    filled = {axis: place for axis, place in enumerate(op.dims) if op.operand.shape[axis] == op.shape[place]}
    return _labelled(op.operand.rank, filled, op.rank)


def of_reduce(op: Reduce) -> Labels:
    rank = op.operand.rank
    return _labelled(rank, {axis: place for place, axis in enumerate(other_axes(rank, op.dims))}, op.rank)


def of_product(op: DotGeneral | Convolution) -> tuple[Labels, Labels]:
    """A convolution must be pointwise."""
    if isinstance(op, Convolution):
        axes = op.axes
        left = dict(zip(axes.input_spatial, axes.output_spatial))
        left |= {axes.input_batch: axes.output_batch, axes.input_feature: op.rank}
        right = {axes.kernel_input_feature: op.rank, axes.kernel_output_feature: axes.output_feature}
        return _labelled(op.rank, left, 0), _labelled(op.rank, right, op.rank + 1)
    lhs_batch, rhs_batch, lhs_summed, rhs_summed = op.axes
    left = {axis: place for place, axis in enumerate(lhs_batch + op.lhs_free)}
    right = {axis: place for place, axis in enumerate(rhs_batch)}
    right |= {axis: place for place, axis in enumerate(op.rhs_free, len(left))}
    for label, (own, other) in enumerate(zip(lhs_summed, rhs_summed), op.rank):
        left[own] = right[other] = label
    return _labelled(op.lhs.rank, left, 0), _labelled(op.rhs.rank, right, 0)


def of_gather(op: Gather, indexed: int) -> tuple[Labels, Labels]:
    """The labels of the operand, with `indexed` on each indexed axis, and those of the indices."""
    rank, axes = op.operand.rank, op.axes
    known = dict(zip(other_axes(rank, axes.start_index_map), axes.offset_dims))
    return tuple([known.get(axis, indexed) for axis in range(rank)]), other_axes(op.rank, axes.offset_dims)


def of_scatter(op: Scatter, axis: int) -> tuple[Labels, Labels]:
    """The labels of the updates, and those of the indices."""
    rank, windows = op.updates.rank, op.axes.update_window_dims
    updates = _labelled(rank, dict(zip(windows, other_axes(op.rank, (axis,)))), op.rank)
    return updates, tuple([updates[each] for each in other_axes(rank, windows)])


def of_pool(op: ReduceWindow, pooled: list[int]) -> tuple[Labels, Labels]:
    """The labels of the operand, and those of the matrix that pools it."""
    operand = _labelled(op.rank, {axis: axis for axis in other_axes(op.rank, pooled)}, op.rank)
    return operand, (*pooled, *[operand[axis] for axis in pooled])
