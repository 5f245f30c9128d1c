"""Shardy's constraints and reshards."""

from mlir_passes.analysis.shardings.values import CONSTRAINTS, stated_text
from mlir_passes.ir.values import Opaque
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule

group("sharding")


@rule("sharding-already-holds", named=CONSTRAINTS, dynamic=True)
def sharding_already_holds(op: Opaque, b: Builder) -> Outcome:
    """sharding_constraint(x) or reshard(x) -> x, when x is stated to have that very sharding"""
    x, wanted = op.operands[0], stated_text(op)
    if wanted is None or stated_text(x) != wanted:
        return Decline("the operand is not stated to have this sharding")
    if "?" in wanted:
        return Decline("a dimension is open, so the two may come to differ")
    return x
