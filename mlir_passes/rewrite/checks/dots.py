"""Simplify merges reshapes and transposes into dots, but not into a form that XLA runs slowly."""

from mlir_passes.analysis.cost.ops import dot_sizes, is_copied_to_flatten, size_in_bytes, turning_time
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.movement import Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change
from mlir_passes.rewrite.phases import SIMPLIFY

# A copy must take as long as this many kernels to matter.
_WORTH_KEEPING = 8
# XLA writes its own code for a product of matrices with no side longer than this.
_LONGEST_INLINE_SIDE = 32


def check_dots(change: Change, b: Builder) -> str | None:
    if change.rule.phase is not SIMPLIFY:
        return None
    for op in b.built + b.journal.restated:
        if type(op) is DotGeneral and op.is_static and (reason := _why_slow(op, b)):
            old = change.op
            was_slow = type(old) is DotGeneral and old not in b.journal.restated and _why_slow(old, b) == reason
            if not was_slow and change.rule.name not in b.named_rules:
                return reason
    return None


def _why_slow(op: DotGeneral, b: Builder) -> str | None:
    figures = b.figures
    for side, x in enumerate(op.operands):
        is_large = figures.moving(2 * size_in_bytes(x)) > _WORTH_KEEPING * figures.kernel
        if is_large and not x.is_constant and (is_copied_to_flatten(op, side) or _is_flipped_in_parts(op, side)):
            return "the back end would copy an operand of the dot to flatten it"
    if turning_time(op, figures) > 2 * figures.kernel:
        return "a library would multiply these small matrices one by one"
    _, *sides = dot_sizes(op)
    is_small = op.lhs.rank == op.rhs.rank == 2 and min(sides) > 1 and max(sides) <= _LONGEST_INLINE_SIDE
    if is_small and op.axes != ((), (), (1,), (0,)) and _is_in_loop(op):
        return "a library would multiply these small matrices, which keeps their loop from being one kernel"
    return None


def _is_flipped_in_parts(op: DotGeneral, side: int) -> bool:
    """Whether the operand is the transpose of a matrix whose summed side has been split."""
    x, summed = op.operands[side], sorted(op.axes[2 + side])
    if not isinstance(x, Transpose) or len(summed) < 2 or op.axes[side] or 0 not in summed:
        return False
    return x.permutation == (*range(x.rank - len(summed), x.rank), *range(x.rank - len(summed)))


def _is_in_loop(op: Op) -> bool:
    owner = op.block.owner
    return owner is not None and (isinstance(owner, While) or _is_in_loop(owner))
