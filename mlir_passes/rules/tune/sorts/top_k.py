"""A top-k of which later places are read alone, as for the k-th largest value or a partition."""

from mlir_passes.ir.ops.movement import Slice
from mlir_passes.ir.ops.top_k import TopK
from mlir_passes.ir.values import Result
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import behind_barrier

group("tune-top-k", TUNE)


@rule("top-k-before-slice", enabled=False)
def top_k_before_slice(op: Slice, b: Builder) -> Outcome:
    """slice(top_k(x)) -> slice(barrier(top_k(x))), which keeps XLA from sorting whole rows"""
    x = op.operand
    if not (isinstance(x, Result) and isinstance(x.owner, TopK)):
        return None
    # XLA spells a top-k as a sort and a slice, merges that slice with this one, and then misses its own routine.
    if not op.starts[-1]:
        return Decline("the slice starts at the first place")
    return b.like(op, [behind_barrier(b, x)])
