"""Broadcasts, pads and gathers that do two things at once, as two ops that do one each."""

from math import prod
from typing import Any, cast

from mlir_passes.backends.forms.arrangements import (
    complex_pad,
    general_pad,
    interior_padding,
    numpy_offsets,
    picks_whole_slices,
    rearranging_gather,
    scatter_without_index_rows,
    transposing_broadcast,
)
from mlir_passes.backends.forms.integers import small_integer_arithmetic
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.movement import BroadcastInDim, Gather, Pad
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import one_element
from mlir_passes.rules.common.lacking import lacks_form
from mlir_passes.shapes.permutation import argsort, other_axes, permute

group("arrangements", LEGALIZE)


@rule("splat-to-broadcast", enabled=False, undoes=["broadcast-of-splat"], priority=-1)
def splat_to_broadcast(op: Constant, b: Builder) -> Outcome:
    """splat -> broadcast(scalar), for a back end that stores a splat in full, or fuses only scalars"""
    if op.size < 2 or op.splat is None:
        return None
    repeated = b.broadcast(b.constant(one_element(op).reshape(()), op.element), op.shape)
    is_lacking = b.profile is not None and lacks_form(b, cast(Op, repeated), small_integer_arithmetic)
    return Decline("the back end cannot repeat this type") if is_lacking else repeated


@rule("transpose-before-broadcast", priority=1)
def transpose_before_broadcast(op: BroadcastInDim, b: Builder) -> Outcome:
    """broadcast(x) that reorders axes -> broadcast(transpose(x))"""
    if not lacks_form(b, op, transposing_broadcast):
        return None
    return b.broadcast(b.transpose(op.operand, argsort(op.dims)), op.shape, sorted(op.dims))


@rule("pad-along-new-axis", priority=1)
def pad_along_new_axis(op: Pad, b: Builder) -> Outcome:
    """pad(x) between elements -> a pad at the edge of a new axis, which a reshape merges with the old"""
    if not any(op.interior) or not lacks_form(b, op, interior_padding, complex_pad) or not op.operand.size:
        return None
    x = op.operand
    for axis, gap in enumerate(op.interior):
        before, size, after = x.shape[:axis], x.shape[axis], x.shape[axis + 1 :]
        if gap:
            rows = b.reshape(x, (prod(before) * size, 1, prod(after)))
            x = b.reshape(b.pad(rows, op.fill, (0, 0, 0), (0, gap, 0)), (*before, size * (gap + 1), *after))
    # The last element has gained a gap too.
    return b.pad(x, op.fill, op.low, [high - gap for high, gap in zip(op.high, op.interior)])


@rule("pad-to-concatenate")
def pad_to_concatenate(op: Pad, b: Builder) -> Outcome:
    """pad(x, v) -> concatenate(broadcast(v), x, broadcast(v)), along each axis"""
    if any(op.interior) or not lacks_form(b, op, general_pad, complex_pad):
        return None
    x = op.operand
    for axis, (low, high) in enumerate(zip(op.low, op.high)):
        before, after = (
            [b.broadcast(op.fill, (*x.shape[:axis], size, *x.shape[axis + 1 :]))] if size > 0 else []
            for size in (low, high)
        )
        x = b.concatenate([*before, x, *after], axis)
        x = b.slice_axis(x, axis, max(-low, 0), x.shape[axis] + min(high, 0))
    return x


@rule("scatter-index-rows", priority=-1)
def scatter_index_rows(op: Scatter, b: Builder) -> Outcome:
    """scatter(x, i, u) -> scatter(x, reshape(i), reshape(u)), with an axis for the index vectors and one before it"""
    if not lacks_form(b, op, scatter_without_index_rows):
        return None
    indices, updates, axes = op.indices, op.updates, op.axes
    if axes.index_vector_dim == indices.rank:
        indices = b.reshape(indices, (*indices.shape, 1))
    if indices.rank == 1:
        indices, updates = (b.reshape(x, (1, *x.shape)) for x in (indices, updates))
        axes = axes._replace(index_vector_dim=1, update_window_dims=tuple(dim + 1 for dim in axes.update_window_dims))
    return b.like(op, (op.operand, indices, updates), axes=axes)


@rule("gather-index-vectors-last", priority=3)
def gather_index_vectors_last(op: Gather, b: Builder) -> Outcome:
    """gather(x, i) -> gather(x, transpose(i)), with the index vectors along the last axis"""
    indices, axis = op.indices, op.axes.index_vector_dim
    if axis == indices.rank - 1 or not lacks_form(b, op, rearranging_gather):
        return None
    if axis == indices.rank:
        indices = b.reshape(indices, (*indices.shape, 1))
    indices = b.transpose(indices, (*other_axes(indices.rank, (axis,)), axis))
    batching = tuple(each - (each > axis) for each in op.axes.start_indices_batching_dims)
    axes = op.axes._replace(index_vector_dim=indices.rank - 1, start_indices_batching_dims=batching)
    return b.like(op, (op.operand, indices), axes=axes)


@rule("gather-in-numpy-order", priority=2)
def gather_in_numpy_order(op: Gather, b: Builder) -> Outcome:
    """gather(x, i) of whole slices -> reshape(transpose(gather(x, i))), whose axes are where numpy has them"""
    if not picks_whole_slices(op) or not lacks_form(b, op, rearranging_gather):
        return None
    old = op.axes
    if old.index_vector_dim != op.indices.rank - 1:
        return Decline("the index vectors must become the last axis first")
    if unindexed := tuple(axis for axis in old.collapsed_slice_dims if axis not in old.start_index_map):
        return _without_axes(op, unindexed, b)
    windows = other_axes(op.operand.rank, old.collapsed_slice_dims + old.operand_batching_dims)
    units = [place for axis, place in zip(windows, old.offset_dims) if axis in old.start_index_map]
    # The axes of the result that stay, in the order of the old gather and of the new.
    kept, offsets = other_axes(op.rank, units), numpy_offsets(op)
    slices = iter(place for place in old.offset_dims if place not in units)
    batches = iter(other_axes(op.rank, old.offset_dims))
    order = [next(slices if place in offsets else batches) for place in range(len(kept))]
    axes = old._replace(offset_dims=offsets, collapsed_slice_dims=tuple(sorted(old.start_index_map)))
    gathered = b.like(op, op.operands, permute(op.shape, order), axes=axes)
    return b.reshape(b.transpose(gathered, argsort(order)), op.shape)


def _without_axes(op: Gather, units: tuple[int, ...], b: Builder) -> Value:
    """The same gather from an operand that lacks these collapsed axes of size 1."""
    kept = other_axes(op.operand.rank, units)
    renumbered: dict[str, Any] = {
        name: tuple(kept.index(axis) for axis in getattr(op.axes, name) if axis in kept)
        for name in ("collapsed_slice_dims", "operand_batching_dims", "start_index_map")
    }
    operands = b.reshape(op.operand, permute(op.operand.shape, kept)), op.indices
    return b.like(op, operands, op.shape, axes=op.axes._replace(**renumbered), sizes=permute(op.sizes, kept))
