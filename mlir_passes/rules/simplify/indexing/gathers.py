"""Gathers. A start is clamped so that its window lies inside the operand."""

from mlir_passes.backends.forms.arrangements import rearranging_gather
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.movement import BroadcastInDim, Gather, Reshape, Transpose
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import EMPTY, SHARED, is_reshaped, spread, varying_axes
from mlir_passes.rules.simplify.indexing.addresses import (
    MaybeKnown,
    known_starts,
    lone_index,
    scalar_starts,
    view_of_windows,
    window_axes,
)
from mlir_passes.rules.simplify.indexing.fusion import is_costly_to_fuse
from mlir_passes.shapes.permutation import inverse, other_axes, permute
from mlir_passes.shapes.reshape import unmodified_dims

group("indexing")

_ENDS_FUSION = Decline("without the gather, XLA would compute the shared parts of its operand many times over")


@rule("gather-to-slice", at=1)
def gather_to_slice(op: Gather, indices: MaybeKnown, b: Builder) -> Outcome:
    """gather(x, evenly spaced constants) -> a slice, reverse, transpose or broadcast of x; may add a reshape"""
    starts = known_starts(op) if op.size and 0 not in op.sizes else None
    if starts is None:
        return Decline("the indices are not known")
    view = view_of_windows(op, starts)
    if view is None:
        return Decline("the windows are not evenly spaced")
    # A gather is much slower than any of these, so it is worth one more op.
    if view.op_count > 2 + is_reshaped(op):
        return Decline("it would take more than two ops")
    if is_costly_to_fuse(op.operand):
        return _ENDS_FUSION
    return view.read(b, op.operand)


@rule("gather-to-dynamic-slice")
def gather_to_dynamic_slice(op: Gather, b: Builder) -> Outcome:
    """gather(x, i) -> reshape(dynamic_slice(x, i)), when there is one window"""
    parts = lone_index(op) if op.size and 0 not in op.sizes else None
    if parts is None:
        return Decline("there are several windows, or the parts of the index are not at hand")
    if op.indices.is_constant and is_costly_to_fuse(op.operand):
        return _ENDS_FUSION
    return b.reshape(b.dynamic_slice(op.operand, scalar_starts(op, parts, b), op.sizes), op.shape)


@rule("gather-of-broadcast")
def gather_of_broadcast(op: Gather, inner: BroadcastInDim, b: Builder) -> Outcome:
    """gather(broadcast(x), i) -> broadcast(x), when the indices only choose among repeats"""
    x, windows, varying = inner.operand, window_axes(op), varying_axes(inner)
    if not op.size or 0 in op.sizes:
        return EMPTY
    if any(dim not in windows or op.sizes[dim] != inner.shape[dim] for dim in varying):
        return Decline("a window takes only a part of the operand")
    if x.rank > op.rank:
        x = b.reshape(x, [size for size in x.shape if size != 1])
        varying = {dim: axis for axis, dim in enumerate(varying)}
    return spread(b, x, op.shape, {axis: windows[dim] for dim, axis in varying.items()})


@rule("gather-at-repeated-indices", at=1)
def gather_at_repeated_indices(op: Gather, indices: BroadcastInDim, b: Builder) -> Outcome:
    """gather(x, broadcast(i)) -> broadcast(gather(x, i))"""
    axes, source, dims = op.axes, indices.operand, indices.dims
    vector = axes.index_vector_dim
    if axes.operand_batching_dims or list(dims) != sorted(dims) or not op.size:
        return Decline("the gather is batched, or the broadcast reorders axes")
    if source.size == indices.size or len(axes.start_index_map) != (
        source.shape[dims.index(vector)] if vector in dims else 1
    ):
        return Decline("the broadcast repeats no whole index")
    if not indices.has_one_user and not indices.is_constant:
        return SHARED
    batch = dict(zip(other_axes(indices.rank, [vector]), other_axes(op.rank, axes.offset_dims)))
    sizes = {dim: op.shape[dim] for dim in axes.offset_dims}
    sizes |= {batch[dim]: size for dim, size in zip(dims, source.shape) if dim != vector}
    kept = sorted(sizes)
    axes = axes._replace(
        offset_dims=tuple(map(kept.index, axes.offset_dims)),
        index_vector_dim=dims.index(vector) if vector in dims else source.rank,
    )
    if vector not in dims and vector < indices.rank:  # Core ML needs the index vector's axis.
        source = b.reshape(source, (*source.shape, 1))
    return b.broadcast(b.like(op, [op.operand, source], [sizes[dim] for dim in kept], axes=axes), op.shape, kept)


@rule("reshape-of-gather")
def reshape_of_gather(op: Reshape, inner: Gather, b: Builder) -> Outcome:
    """reshape(gather(x, i)) -> gather(x, reshape(i)), when windows keep their long axes and reshaping i is free"""
    axes, indices = inner.axes, inner.indices
    if not inner.has_one_user:
        return SHARED
    if not op.size or axes.index_vector_dim < indices.rank - 1:
        return Decline("the index vector is not the last axis")
    windows = {axis: dim for axis, dim in window_axes(inner).items() if inner.shape[dim] != 1}
    moved = unmodified_dims(inner.shape, op.shape)
    if any(dim not in moved for dim in windows.values()):
        return Decline("it splits or merges an axis of the window")
    offset_dims = tuple([moved[dim] for dim in windows.values()])
    old, new = indices.shape[: axes.index_vector_dim], permute(op.shape, other_axes(op.rank, offset_dims))
    if old != new and not (isinstance(indices, Constant | Reshape) and indices.has_one_user):
        return Decline("the indices would need a reshape")
    batch = unmodified_dims(old, new)
    if any(dim not in batch for dim in axes.start_indices_batching_dims):
        return Decline("it splits or merges a batching axis")
    axes = axes._replace(
        offset_dims=offset_dims,
        collapsed_slice_dims=other_axes(inner.operand.rank, (*windows, *axes.operand_batching_dims)),
        start_indices_batching_dims=tuple([batch[dim] for dim in axes.start_indices_batching_dims]),
        index_vector_dim=len(new),
    )
    reshaped = b.reshape(indices, new + indices.shape[len(old) :])
    return _if_portable("reshape-of-gather", inner, b.like(inner, [inner.operand, reshaped], op.shape, axes=axes), b)


@rule("transpose-of-gather")
def transpose_of_gather(op: Transpose, inner: Gather, b: Builder) -> Outcome:
    """transpose(gather(x, i)) -> gather(x, i), when it only interleaves the axes of the windows and of the indices"""
    if not inner.has_one_user:
        return SHARED
    places, windows = inverse(op.permutation), inner.axes.offset_dims
    offset_dims, batch_dims = permute(places, windows), permute(places, other_axes(op.rank, windows))
    if offset_dims != tuple(sorted(offset_dims)) or batch_dims != tuple(sorted(batch_dims)):
        return Decline("it reorders the axes of the windows or of the indices")
    moved = b.like(inner, inner.operands, op.shape, axes=inner.axes._replace(offset_dims=offset_dims))
    return _if_portable("transpose-of-gather", inner, moved, b)


@rule("gather-of-transpose")
def gather_of_transpose(op: Gather, inner: Transpose, b: Builder) -> Outcome:
    """gather(transpose(x), i) -> gather(x, i), when the axes of the windows keep their order"""
    if not inner.has_one_user:
        return SHARED
    axes, order = op.axes, inner.permutation
    windows, batching = permute(order, list(window_axes(op))), permute(order, axes.operand_batching_dims)
    if windows != tuple(sorted(windows)) or batching != tuple(sorted(batching)):
        return Decline("it reorders the axes of the windows or the batching axes")
    axes = axes._replace(
        collapsed_slice_dims=tuple(sorted(permute(order, axes.collapsed_slice_dims))),
        operand_batching_dims=batching,
        start_index_map=permute(order, axes.start_index_map),
    )
    sizes = permute(op.sizes, inverse(order))
    direct = b.like(op, [inner.operand, op.indices], axes=axes, sizes=sizes, indices_are_sorted=False)
    return _if_portable("gather-of-transpose", op, direct, b)


def _if_portable(name: str, old: Gather, new: Value, b: Builder) -> Outcome:
    assert isinstance(new, Gather)
    if rearranging_gather.describes(new) and not rearranging_gather.describes(old) and name not in b.named_rules:
        return Decline("the axes of the indices would no longer stand where the indexed axes did")
    return new
