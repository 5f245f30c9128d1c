"""Columns stacked on the last axis, such as the coordinates of points."""

from collections.abc import Callable, Iterable

from mlir_passes.analysis.cost.ops import FUSIBLE, TRANSCENDENTAL
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import Concatenate, Reshape, Slice
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import STORE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.labelled import with_axis_moved
from mlir_passes.rules.common.movement import is_few_long_pieces

group("tune-interleaving", STORE)

# In adds for each row. LLVM vectorizes across the rows only if it unrolls the loop over one.
_MOST_WORK, _TRANSCENDENTAL_WORK, _CHLO_WORK = 128, 20, 40


@rule("interleave-by-transpose", enabled=False)
def interleave_by_transpose(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(a few long columns) -> transpose(concatenate(rows)), which XLA writes with vectors"""
    if not is_few_long_pieces(op):
        return Decline("the pieces are many, short or more than one element thick")
    if op.dimension == 0 or any(size != 1 for size in op.shape[op.dimension + 1 :]):
        return Decline("the pieces are no columns")
    if any(isinstance(user, Slice) for user in op.users):
        return Decline("a slice reads it, and XLA then takes the piece itself")
    before, after = _fused_work(op, lambda each: each.operands), _fused_work(op, lambda each: each.users)
    if before + after * len(op.operands) > _MOST_WORK:
        return Decline("too much work is fused with it")
    rows = [b.reshape(x, (1, *x.shape[: op.dimension])) for x in op.operands]
    return b.reshape(with_axis_moved(b, b.concatenate(rows, 0), 0, op.dimension), op.shape)


def _fused_work(start: Op, neighbours: Callable[[Op], Iterable[Value]]) -> int:
    """Of the ops on one side that share its kernel. Counting stops once that is too much."""
    work, found, seen = 0, [start], {start}
    for op in found:
        if isinstance(op, Elementwise):
            is_chlo = op.name.startswith("chlo.")
            work += _TRANSCENDENTAL_WORK if isinstance(op, TRANSCENDENTAL) else _CHLO_WORK if is_chlo else 1
        if work > _MOST_WORK:
            break
        for each in neighbours(op):
            if isinstance(each, (*FUSIBLE, Reshape, Concatenate)) and each.block is op.block and each not in seen:
                seen.add(each)
                found.append(each)
    return work
