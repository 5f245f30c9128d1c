"""Transposes."""

from mlir_passes.ir.builder import Builder
from mlir_passes.ir.ops.movement import Transpose
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.rule import rule
from mlir_passes.shapes.permutation import compose, is_identity, moves_only_unit_dims


@rule("transpose-identity", dynamic=True)
def transpose_identity(op: Transpose, b: Builder) -> Outcome:
    """transpose(x) -> x, when no axis moves"""
    return op.operand if is_identity(op.permutation) else Decline("an axis moves")


@rule("transpose-of-transpose", dynamic=True)
def transpose_of_transpose(op: Transpose, inner: Transpose, b: Builder) -> Outcome:
    """transpose(transpose(x)) -> transpose(x)"""
    return b.transpose(inner.operand, compose(inner.permutation, op.permutation))


@rule("transpose-to-reshape")
def transpose_to_reshape(op: Transpose, b: Builder) -> Outcome:
    """transpose(x) -> reshape(x), when only axes of size 1 move"""
    if not moves_only_unit_dims(op.operand.shape, op.permutation):
        return Decline("it reorders axes whose size is not 1")
    return b.reshape(op.operand, op.shape)
