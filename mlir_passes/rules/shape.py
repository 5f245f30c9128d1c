"""Reshapes and broadcasts."""

from mlir_passes.ir.builder import Builder
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.rule import rule


@rule("broadcast-of-splat", priority=1)
def broadcast_of_splat(op: BroadcastInDim, source: Constant, b: Builder) -> Outcome:
    """broadcast(splat) -> splat"""
    return Decline("the elements differ") if source.splat is None else b.constant(op.array, op.element)


@rule("reshape-of-reshape")
def reshape_of_reshape(op: Reshape, inner: Reshape, b: Builder) -> Outcome:
    """reshape(reshape(x)) -> reshape(x)"""
    return b.reshape(inner.operand, op.shape)


@rule("broadcast-of-broadcast")
def broadcast_of_broadcast(op: BroadcastInDim, inner: BroadcastInDim, b: Builder) -> Outcome:
    """broadcast(broadcast(x)) -> broadcast(x)"""
    return b.broadcast(inner.operand, op.shape, [op.dims[axis] for axis in inner.dims])
