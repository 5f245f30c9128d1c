"""Weights stored in the order that the back end's matrix kernel reads fastest."""

from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.dot.sides import in_order, rebuild, sides_of
from mlir_passes.shapes.permutation import inverse, moves_only_unit_dims

group("tune-weights", TUNE)

_LEAST_ELEMENTS, _MOST_USERS = 64, 64


@rule("order-weights-for-dot", at=EITHER, on=FLOAT)
def order_weights_for_dot(op: DotGeneral, weights: Constant, b: Builder) -> Outcome:
    """dot(x, w) -> dot(x, w with its summed axes last), when the back end reads such weights faster"""
    if b.figures.dot_summed_last >= 1:
        return Decline("the back end is no faster with the summed axes last")
    if weights.size < _LEAST_ELEMENTS or weights.splat is not None or weights.use_count > _MOST_USERS:
        return Decline("the weights are small, or have very many users")
    order = _wanted_order(op, weights)
    if order is None or moves_only_unit_dims(weights.shape, order):
        return Decline("the summed axes are last already")
    if any(_wanted_order(user, weights) != order for user in weights.users):
        return Decline("another user needs the weights as they are")
    with b.before(weights):
        moved = b.constant(weights.array.transpose(order), weights.element)
    replacements: dict[Value, Value] = {}
    for user in weights.users:
        assert isinstance(user, DotGeneral)
        side, other = sides_of(user, weights)
        with b.before(user):
            replacements[user] = rebuild(b, user, *in_order(side.reading(moved, inverse(order)), other))
    return replacements


def _wanted_order(user: Op, weights: Value) -> tuple[int, ...] | None:
    if not (isinstance(user, DotGeneral) and user.is_static) or user.lhs is user.rhs:
        return None
    side, _ = sides_of(user, weights)
    return side.batch + side.free + tuple(sorted(side.summed))
