"""Forms of a softmax."""

from mlir_passes.backends.form import form
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Elementwise, Exponential, Maximum, Subtract
from mlir_passes.ir.values import Op


@form("softmax-of-shared-scores", Reduce, is_refused=False)
def softmax_of_shared_scores(op: Reduce) -> bool:
    """a softmax of scores that an elementwise op makes, and that something else reads too, with static shapes"""
    scores = op.operand
    if op.combiner is not Maximum or not isinstance(scores, Elementwise) or scores.use_count < 3 or not op.is_static:
        return False
    return any(map(_shifts_for_exponential, scores.users))


def _shifts_for_exponential(op: Op) -> bool:
    return isinstance(op, Subtract) and any(isinstance(user, Exponential) for user in op.users)
