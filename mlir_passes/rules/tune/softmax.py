"""PyTorch's softmax gives zeros for a row of nothing but minus infinity. These rules keep that, and make it cheap.

The test for such a row reads all the scores again, and the choice stands between the softmax and the dot that follows,
which a back end would otherwise fuse. Simplify must follow, to move the softmax's division behind the dot too.
"""

from math import inf

from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import And, Compare, Maximum, Select
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, is_available_at
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.dot.sides import result_axes, sides_of

group("tune-softmax", OPTIMIZE)

_MOST_USERS = 8


@rule("masked-row-from-maximum", enabled=False)
def masked_row_from_maximum(op: Reduce, test: Compare, b: Builder) -> Outcome:
    """all(x == -inf) -> max(x) == -inf, when the program has that maximum"""
    x, bound = test.operands
    if op.combiner is not And or op.init.splat is not True or test.direction != "EQ" or bound.splat != -inf:
        return Decline("it does not test that all elements are minus infinity")
    for user in x.users if x.use_count <= _MOST_USERS else ():
        if _is_maximum(user, op.dims) and is_available_at(user, op):
            return b.compare("EQ", user, b.splat(-inf, user.type))
    return Decline("no maximum over the same axes comes before it")


@rule("zeroed-rows-after-dot", at=EITHER, on=FLOAT, numerics=FAST, enabled=False)
def zeroed_rows_after_dot(op: DotGeneral, choice: Select, b: Builder) -> Outcome:
    """dot(select(p, 0, x), y) -> select(p, 0, dot(x, y)), when p picks whole rows and the result is no larger than x"""
    test, *branches = choice.operands
    zeros = [branch.splat == 0 for branch in branches]
    if not isinstance(test, BroadcastInDim) or sum(zeros) != 1:
        return Decline("it does not choose between zero and a value by a broadcast test")
    if choice.use_count != 1 or op.size > choice.size:
        return Decline("the choice has other users, or is smaller than the result")
    places = result_axes(op, sides_of(op, choice)[0])
    varying = [(axis, size) for axis, size in zip(test.dims, test.operand.shape) if size != 1]
    if any(axis not in places for axis, _ in varying):
        return Decline("the test varies along a summed axis")
    rows = b.reshape(test.operand, [size for _, size in varying])
    product = b.like(op, [branches[zeros.index(False)] if x is choice else x for x in op.operands])
    spread = b.broadcast(rows, op.shape, [places[axis] for axis, _ in varying])
    return b.select(spread, *[b.splat(0, op.type) if is_zero else product for is_zero in zeros])


def _is_maximum(op: Op, dims: tuple[int, ...]) -> bool:
    return isinstance(op, Reduce) and op.dims == dims and op.combiner is Maximum and op.init.splat == -inf
