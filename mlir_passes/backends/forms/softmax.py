"""Forms of a softmax."""

from collections.abc import Sequence

from mlir_passes.backends.form import form
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Divide, Elementwise, Exponential, Maximum, Subtract
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape
from mlir_passes.ir.values import Op

_MOST_FUSED = 64


@form("softmax-of-shared-scores", Reduce, is_refused=False)
def softmax_of_shared_scores(op: Reduce) -> bool:
    """a softmax of scores that an elementwise op makes, and that something else reads too, with static shapes"""
    scores = op.operand
    if op.combiner is not Maximum or not isinstance(scores, Elementwise) or scores.use_count < 3 or not op.is_static:
        return False
    return any(map(_shifts_for_exponential, scores.users))


def _shifts_for_exponential(op: Op) -> bool:
    return isinstance(op, Subtract) and any(isinstance(user, Exponential) for user in op.users)


@form("softmax-stored-and-reduced", Divide, is_refused=False)
def softmax_stored_and_reduced(op: Divide) -> bool:
    """a softmax whose result, or elementwise work on that, is both reduced and needed whole, with static shapes"""
    weights = op.lhs
    if not (op.is_static and isinstance(weights, Exponential) and isinstance(weights.operand, Subtract)):
        return False
    fused = _reached([op], (Elementwise,))
    sums = [user for x in fused for user in x.users if isinstance(user, Reduce)]
    later = _reached(sums, (Elementwise, BroadcastInDim, Reshape))
    whole = (user for x in fused if x not in later for user in x.users)
    return bool(sums) and any(not isinstance(user, Elementwise | Reduce) for user in whole)


def _reached(starts: Sequence[Op], through: tuple[type[Op], ...]) -> set[Op]:
    found, waiting = set(starts), list(starts)
    while waiting and len(found) < _MOST_FUSED:
        users = {user for x in waiting.pop().results for user in x.users if isinstance(user, through)} - found
        found |= users
        waiting += sorted(users, key=lambda user: user.position)
    return found
