"""Copies, which only change a layout."""

from mlir_passes.ir.ops.memory import Copy
from mlir_passes.rewrite.base import Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule

group("copy")


@rule("copy-to-operand", dynamic=True)
def copy_to_operand(op: Copy, b: Builder) -> Outcome:
    """copy(x) -> x; with --layout-sensitive, when the layout stays"""
    return op.operand


@rule("copy-of-copy", dynamic=True)
def copy_of_copy(op: Copy, inner: Copy, b: Builder) -> Outcome:
    """copy(copy(x)) -> copy(x)"""
    return b.op(Copy, [inner.operand], op.type)
