"""PyTorch's softmax gives zeros for a row of nothing but minus infinity. This keeps that, and makes it cheap.

The test for such a row reads all the scores again, and the choice keeps a back end from fusing the softmax with the
dot that follows. The three moves are one rule: IREE fails to compile a whole softmax whose maximum has another user.
"""

from math import inf

from mlir_passes.analysis.sizes.stand_ins import shape_of, size_of
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import And, Compare, Divide, Maximum, Select
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Unsupported, Value, is_available_at
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.along import Broadcast
from mlir_passes.rules.simplify.dot.sides import result_axes, sides_of

group("tune-softmax", OPTIMIZE)

_MOST_USERS = 8


@rule("softmax-guard-after-dot", at=EITHER, on=FLOAT, numerics=FAST, dynamic=True, enabled=False)
def softmax_guard_after_dot(op: DotGeneral, choice: Select, b: Builder) -> Outcome:
    """dot(select(all(s == -inf), 0, e / z), v) -> select(max(s) == -inf, 0, dot(e, v) / z), when that is no larger"""
    test, zero, quotient = choice.operands
    if not (isinstance(quotient, Divide) and zero.splat == 0):
        return Decline("it does not choose between zero and a quotient")
    total = quotient.rhs
    if not (isinstance(test, Broadcast) and isinstance(total, Broadcast)):
        return Decline("the test or the divisor is not a broadcast")
    if choice.use_count != 1 or quotient.use_count != 1 or size_of(op) > size_of(choice):
        return Decline("the probabilities have other users, or are smaller than the result")
    if is_narrow(choice.element) or choice.element is not op.element:
        return Decline("the sum before the division would be narrower than f32, or of another type")
    places = result_axes(op, sides_of(op, choice)[0])

    def over_result(rows: Value, old: Broadcast) -> Value:
        varying = [(axis, size) for axis, size in zip(old.dims, shape_of(rows)) if size != 1]
        if any(axis not in places for axis, _ in varying):
            raise Unsupported("the test or the divisor varies along a summed axis")
        if any(size != shape_of(op)[places[axis]] for axis, size in varying):
            raise Unsupported("a dynamic axis may be stretched")
        rows = b.reshape(rows, [size for _, size in varying]) if len(varying) < rows.rank else rows
        return b.broadcast(rows, shape_of(op), [places[axis] for axis, _ in varying])

    product = b.like(op, [quotient.lhs if x is choice else x for x in op.operands])
    result = b.divide(product, over_result(total.operand, total))
    return b.select(over_result(_from_maximum(test.operand, op, b), test), _filled(0, op, b), result)


def _filled(value: float, like: Value, b: Builder) -> Value:
    return b.splat(value, tensor_type(shape_of(like), like.element))


def _from_maximum(masked: Value, user: Op, b: Builder) -> Value:
    """`all(s == -inf)` as `max(s) == -inf`, if the program has that maximum. Any other test stays as it is."""
    if not (isinstance(masked, Reduce) and masked.combiner is And and masked.init.splat):
        return masked
    test = masked.operand
    if not (isinstance(test, Compare) and test.direction == "EQ" and test.rhs.splat == -inf):
        return masked
    for op in test.lhs.users if test.lhs.use_count <= _MOST_USERS else ():
        if _is_maximum(op, masked.dims) and is_available_at(op, user):
            return b.compare("EQ", op, _filled(-inf, op, b))
    return masked


def _is_maximum(op: Op, dims: tuple[int, ...]) -> bool:
    return isinstance(op, Reduce) and op.dims == dims and op.combiner is Maximum and op.init.splat == -inf
