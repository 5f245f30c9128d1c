"""What lets a rule that knows nothing of dynamic shapes run on the arithmetic that computes them.

Before JAX compiles an export, it folds that arithmetic to constants, and it can fold only a few kinds of op.
"""

from collections.abc import Sequence

from mlir_passes.analysis.sizes.conflicts import conflict_at
from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.arith import Upstream
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.dynamic import GetDimensionSize, TakesSizes
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Reshape, Slice
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change, touched_by

_FOLDED = (
    *(Constant, GetDimensionSize, Concatenate, Reshape, Slice),
    *(ew.Add, ew.Subtract, ew.Multiply, ew.Divide, ew.Remainder, ew.Maximum, ew.Minimum, ew.Sign),
    *(ew.And, ew.Or, ew.Compare, ew.Select, ew.Convert),
)
_MOST_ELEMENTS = 64
# A value that reaches more small integer tensors than this is taken to compute a size.
_LONGEST_SEARCH = 256


def check_sizes(change: Change, b: Builder) -> str | None:
    if b.built and (conflict := conflict_at(change.op, scope_at(change.op))):
        return f"the op cannot run: {conflict}"
    if all(_keeps_sizes_foldable(op, b.built) for op in touched_by(change, b) if isinstance(op, Op)):
        return None
    return "it computes a size, and JAX could not fold the new ops"


def _keeps_sizes_foldable(op: Op, built: Sequence[Op]) -> bool:
    """Whether JAX can still refine the program after these new ops have replaced `op`."""
    return not _could_be_sizes(op) or not _is_folded(op) or all(map(_is_folded, built)) or not _computes_a_size(op)


def _could_be_sizes(value: Value) -> bool:
    type_ = value.type
    return type_.is_regular and type_.size <= _MOST_ELEMENTS and not type_.element.is_inexact


def _is_folded(op: Op) -> bool:
    if isinstance(op, BroadcastInDim):
        return op.operand.size == 1
    if isinstance(op, ew.Clamp):
        return op.low.type is op.high.type is op.type
    return isinstance(op, _FOLDED) and _could_be_sizes(op)


def _computes_a_size(op: Op) -> bool:
    waiting, seen = [op], {op}
    while waiting:
        for user, index in waiting.pop().uses:
            if isinstance(user, TakesSizes):
                if index in user.size_operands:
                    return True
            elif user.name in ("stablehlo.custom_call", "func.call"):
                if not user.is_static or not user.results:
                    return True
            elif user not in seen and _could_be_sizes(user) and not isinstance(user, Upstream):
                if len(seen) == _LONGEST_SEARCH:
                    return True
                seen.add(user)
                waiting.append(user)
    return False
