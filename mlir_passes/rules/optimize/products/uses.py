"""Looking ahead from a value, at the ops that read it."""

from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import (
    Add,
    Convert,
    Divide,
    Log,
    Multiply,
    Negate,
    Power,
    Rsqrt,
    Select,
    Sqrt,
    Subtract,
)
from mlir_passes.ir.ops.movement import BroadcastInDim, Gather, Reshape, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.rules.common.sums import summed_in
from mlir_passes.rules.optimize.products.structures import diagonal_starts, is_sum, mask_of

_FURTHEST = 12
_LINEAR = (Add, Subtract, Negate, Multiply, Reshape, Transpose, DotGeneral, Convert)


def contractions_of(x: Value) -> list[Op] | None:
    """The smaller sums that all uses of `x` end in. If they are all computed another way, `x` is not needed."""
    found: list[Op] = []
    waiting, seen = [x], set[Op]()
    for value in waiting:
        if not 0 < value.use_count <= _FURTHEST - len(seen):
            return None
        for user in value.users:
            if user in seen:
                continue
            seen.add(user)
            if user.block is not x.block or not user.is_static or summed_in(user.element) is not summed_in(x.element):
                return None
            if _contracts(user) and user.size < x.size:
                found.append(user)
            elif isinstance(user, _LINEAR) or (isinstance(user, Select) and mask_of(user.pred)):
                waiting.append(user)
            else:
                return None
    return found


def _contracts(op: Op) -> bool:
    if isinstance(op, Gather):
        return diagonal_starts(op) is not None
    return isinstance(op, DotGeneral) or (isinstance(op, Reduce) and is_sum(op))


def may_need_sign(x: Value) -> bool:
    """Whether a small error in `x` near zero could soon become a large one, or NaN."""
    waiting = [x]
    for value in waiting:
        if len(waiting) + value.use_count > _FURTHEST:
            return True
        for user in value.users:
            if isinstance(user, Sqrt | Rsqrt | Log | Power) or (isinstance(user, Divide) and user.rhs is value):
                return True
            if isinstance(user, (*_LINEAR, Divide, BroadcastInDim)) and not isinstance(user, DotGeneral):
                waiting.append(user)
    return False
