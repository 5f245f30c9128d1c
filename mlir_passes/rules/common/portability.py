"""What keeps the output as widely accepted as the input."""

from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Convert, Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder


def may_be_less_portable(rule: str, b: Builder) -> bool:
    """Whether a rule may build a form that some back end lacks: it was asked for, or a profile will judge the form."""
    return b.profile is not None or rule in b.named_rules


def makes_counter_unsigned(op: While, *twins: int) -> bool:
    """Whether merging them lets the counter that the condition tests reach a convert to an unsigned type.

    IREE turns that counter into a bare scalar, and then fails on the convert. JAX's random numbers have such a loop.
    """
    waiting: list[Value] = [op.body.arguments[index] for index in twins]
    if waiting[0].rank or not waiting[0].element.is_signed or not any(op.cond.arguments[i].use_count for i in twins):
        return False
    seen = set(waiting)
    while waiting:
        for user in waiting.pop().users:
            if user.name == "func.call" or (isinstance(user, Convert) and user.element.is_unsigned):
                return True
            if isinstance(user, Elementwise | Reshape | BroadcastInDim) and user.element.is_int and user not in seen:
                seen.add(user)
                waiting.append(user)
    return False
