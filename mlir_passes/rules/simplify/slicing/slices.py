"""Slices, which move toward the values that they read."""

from bisect import bisect_right

from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Reverse, Slice, Transpose
from mlir_passes.rewrite.base import Decline, Outcome, Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import (
    EMPTY,
    SHARED,
    WIDE,
    absorbs_broadcast,
    is_private,
    take,
    varying_axes,
    whole,
)
from mlir_passes.shapes.permutation import inverse, permute
from mlir_passes.shapes.ranges import intersect, positions

group("slicing")


@rule("slice-identity", traits=Trait.TIDIES)
def slice_identity(op: Slice, b: Builder) -> Outcome:
    """slice(x) -> x, when it takes everything"""
    return op.operands[0] if op.operands[0].type is op.type else Decline("it drops elements")


@rule("slice-of-slice", traits=Trait.TIDIES)
def slice_of_slice(op: Slice, inner: Slice, b: Builder) -> Outcome:
    """slice(slice(x)) -> slice(x)"""
    box = [taken[start:limit:stride] for taken, start, limit, stride in zip(inner.ranges, *op.attrs)]
    return take(b, inner.operand, box) if op.size else EMPTY


@rule("slice-of-broadcast")
def slice_of_broadcast(op: Slice, inner: BroadcastInDim, b: Builder) -> Outcome:
    """slice(broadcast(x)) -> broadcast(slice(x))"""
    if not op.size:
        return EMPTY
    x, taken = inner.operand, op.ranges
    box = whole(x)
    for dim, axis in varying_axes(inner).items():
        box[axis] = taken[dim]
    if box != whole(x) and not inner.has_one_user and not absorbs_broadcast(op):
        return SHARED
    return b.broadcast(take(b, x, box), op.shape, inner.dims)


@rule("slice-of-transpose")
def slice_of_transpose(op: Slice, inner: Transpose, b: Builder) -> Outcome:
    """slice(transpose(x)) -> transpose(slice(x))"""
    if not is_private(inner):
        return SHARED
    box = permute(op.ranges, inverse(inner.permutation))
    return b.transpose(take(b, inner.operand, box), inner.permutation) if op.size else EMPTY


@rule("slice-of-reverse")
def slice_of_reverse(op: Slice, inner: Reverse, b: Builder) -> Outcome:
    """slice(reverse(x)) -> reverse(slice(x))"""
    if not op.size:
        return EMPTY
    box, dims = op.ranges, [dim for dim in inner.dims if op.shape[dim] > 1]
    if dims and not inner.has_one_user:
        return SHARED
    for dim in inner.dims:
        size, taken = inner.shape[dim], box[dim]
        box[dim] = range(size - 1 - taken[-1], size - taken[0], taken.step)
    return b.reverse(take(b, inner.operand, box), dims)


@rule("slice-of-concatenate")
def slice_of_concatenate(op: Slice, inner: Concatenate, b: Builder) -> Outcome:
    """slice(concatenate(xs)) -> a slice of one operand, or a concatenate of those that it reaches"""
    if not op.size:
        return EMPTY
    axis, offsets, box = inner.dimension, inner.offsets, op.ranges
    first, last = bisect_right(offsets, box[axis][0]) - 1, bisect_right(offsets, box[axis][-1]) - 1
    if first != last and not inner.has_one_user:
        return SHARED
    if last - first >= max(WIDE, len(inner.operands) // 2):
        return Decline("it keeps most operands of a very wide concatenate")
    pieces = []
    for index in range(first, last + 1):
        span = range(offsets[index], offsets[index + 1])
        if reached := intersect(box[axis], span):
            pieces.append((inner.operands[index], [*box[:axis], positions(reached, span), *box[axis + 1 :]]))
    new_slices = sum(part != whole(x) and not (x.is_constant or isinstance(x, Slice)) for x, part in pieces)
    if new_slices > 1:
        return Decline("it would take several slices")
    return b.concatenate([take(b, x, part) for x, part in pieces], axis)
