"""Transposes and reverses."""

from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Reverse, Transpose
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline, Outcome, Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import SHARED, varying_axes
from mlir_passes.shapes.permutation import compose, inverse, is_identity, moves_only_unit_dims, permute
from mlir_passes.shapes.reordering import fuse_transposes

group("permute")

_LOOSE = Decline("the result type states other sizes than the operand's")


@rule("transpose-identity", dynamic=True, traits=Trait.TIDIES)
def transpose_identity(op: Transpose, b: Builder) -> Outcome:
    """transpose(x) -> x, when no axis moves"""
    if not is_identity(op.permutation):
        return Decline("an axis moves")
    return op.operand if op.operand.type is op.type else _LOOSE


@rule("transpose-of-transpose", dynamic=True, traits=Trait.TIDIES)
def transpose_of_transpose(op: Transpose, inner: Transpose, b: Builder) -> Outcome:
    """transpose(transpose(x)) -> transpose(x)"""
    merged = b.transpose(inner.operand, compose(inner.permutation, op.permutation))
    return merged if merged.type is op.type else _LOOSE


@rule("transpose-to-reshape", traits=Trait.TIDIES)
def transpose_to_reshape(op: Transpose, b: Builder) -> Outcome:
    """transpose(x) -> reshape(x), when only axes of size 1 move"""
    if not moves_only_unit_dims(op.operand.shape, op.permutation):
        return Decline("it reorders axes whose size is not 1")
    return b.reshape(op.operand, op.shape)


@rule("transpose-of-broadcast")
def transpose_of_broadcast(op: Transpose, inner: BroadcastInDim, b: Builder) -> Outcome:
    """transpose(broadcast(x)) -> broadcast(x)"""
    return b.broadcast(inner.operand, op.shape, permute(inverse(op.permutation), inner.dims))


@rule("broadcast-of-transpose")
def broadcast_of_transpose(op: BroadcastInDim, inner: Transpose, b: Builder) -> Outcome:
    """broadcast(transpose(x)) -> broadcast(x), when the broadcast repeats elements"""
    if op.size == inner.size:
        return Decline("the broadcast is only a reshape")
    if not inner.has_one_user:
        return SHARED
    return b.broadcast(inner.operand, op.shape, permute(op.dims, inverse(inner.permutation)))


@rule("transpose-of-reshape")
def transpose_of_reshape(op: Transpose, inner: Reshape, b: Builder) -> Outcome:
    """transpose(reshape(transpose(x))) -> one transpose at most, with the reshapes that it needs"""
    source = inner.operand
    if isinstance(source, Transpose):
        return _shortened([source, inner, op], b)
    return _shortened([inner, op], b) if source.rank == op.rank else Decline("the reshape changes the rank")


@rule("reshape-of-transpose")
def reshape_of_transpose(op: Reshape, inner: Transpose, b: Builder) -> Outcome:
    """reshape(transpose(reshape(x))) -> a transpose with fewer reshapes"""
    source = inner.operand
    if not inner.has_one_user:
        return SHARED
    if isinstance(source, Reshape):
        return _shortened([source, inner, op], b)
    return _shortened([inner, op], b) if source.rank == op.rank else Decline("the reshape changes the rank")


def _shortened(chain: list[Op], b: Builder) -> Value | Decline:
    """The end of a chain of reshapes and transposes, if fewer ops or fewer transposes can make it."""
    x, shape = chain[0].operands[0], chain[-1].shape
    steps = [(op.operand.shape, op.permutation) for op in chain if isinstance(op, Transpose)]
    fused = fuse_transposes(x.shape, steps, shape) if x.size else None
    if fused is None:
        return Decline("a reshape cuts across the axes that move")
    if is_identity(fused.permutation):
        return b.reshape(x, shape)
    freed = chain[-1:]
    for op in chain[-2::-1]:
        if not op.has_one_user:
            break
        freed.append(op)
    needed = 1 + (fused.shape != x.shape) + (permute(fused.shape, fused.permutation) != shape)
    if (needed, 1) >= (len(freed), sum(isinstance(op, Transpose) for op in freed)):
        return Decline("no shorter form exists")
    return b.reshape(b.transpose(b.reshape(x, fused.shape), fused.permutation), shape)


@rule("reverse-of-unit-axes", dynamic=True)
def reverse_of_unit_axes(op: Reverse, b: Builder) -> Outcome:
    """reverse(x) -> x, or a reverse of fewer axes, when an axis has size 1"""
    dims = [dim for dim in op.dims if op.shape[dim] != 1]
    if op.operand.type is not op.type or (dims and len(dims) == len(op.dims)):
        return Decline("no reversed axis has size 1")
    return b.reverse(op.operand, dims)


@rule("reverse-of-reverse")
def reverse_of_reverse(op: Reverse, inner: Reverse, b: Builder) -> Outcome:
    """reverse(reverse(x)) -> x, or one reverse"""
    return b.reverse(inner.operand, set(op.dims) ^ set(inner.dims))


@rule("reverse-of-broadcast")
def reverse_of_broadcast(op: Reverse, inner: BroadcastInDim, b: Builder) -> Outcome:
    """reverse(broadcast(x)) -> broadcast(reverse(x))"""
    axes = [axis for dim, axis in varying_axes(inner).items() if dim in op.dims]
    if not axes:
        return inner
    return b.like(inner, [b.reverse(inner.operand, axes)]) if inner.has_one_user else SHARED
