"""Scales next to a dot, moved to whichever of its tensors is smaller."""

from mlir_passes.datatypes.elements import FLOAT, NUMBER
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Divide, Multiply
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Argument
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.dot.sides import result_axes, sides_of
from mlir_passes.rules.simplify.reduce.factors import NARROW, shared_factor, spread_over

group("dot")


@rule("dot-of-scaled", at=EITHER, on=NUMBER, numerics=FAST)
def dot_of_scaled(op: DotGeneral, inner: Multiply | Divide, b: Builder) -> Outcome:
    """dot(x * s, y) -> dot(x, y) * s, and so for x / s, when the result is smaller than x and s is not summed over"""
    if inner.size <= op.size or inner.element is not op.element:
        return Decline("the result is no smaller than the operand, or has another type")
    side, _ = sides_of(op, inner)
    factor = shared_factor(inner, side.summed)
    if factor is None:
        return Decline("no factor is the same along the summed axes, or the operand has other users")
    if factor.splat is None and not factor.has_one_user:
        return Decline("the broadcast factor has other users")
    if is_narrow(op.element):
        return NARROW
    product = b.like(op, [inner.other(factor) if x is inner else x for x in op.operands])
    return b.elementwise(type(inner), product, spread_over(op.type, factor, result_axes(op, side), b))


@rule("dot-of-repeated-scaled", at=EITHER, on=FLOAT, numerics=FAST)
def dot_of_repeated_scaled(op: DotGeneral, inner: Reshape, b: Builder) -> Outcome:
    """dot(reshape(broadcast(x * c)), y) -> dot(reshape(broadcast(x)), y) * c, for a splat c and a smaller result

    A back end stores the product before it repeats it, as it does the scaled keys that several heads share.
    """
    repeated = inner.operand
    if not isinstance(repeated, BroadcastInDim) or not isinstance(scaled := repeated.operand, Multiply):
        return None
    if scaled.rhs.splat is None or scaled.size <= op.size or scaled.element is not op.element:
        return Decline("the factor is not a splat, or the result is no smaller than the product")
    if any(x.use_count != 1 for x in (inner, repeated, scaled)):
        return Decline("the operand has other users")
    if is_narrow(op.element):
        return NARROW
    plain = b.like(inner, [b.like(repeated, [scaled.lhs])])
    product = b.like(op, [plain if x is inner else x for x in op.operands])
    return b.multiply(product, b.splat(scaled.rhs.splat, op.type))


@rule("scale-of-dot", at=EITHER, any_operand=Constant, on=NUMBER, numerics=FAST)
def scale_of_dot(op: Multiply, dot: DotGeneral, b: Builder) -> Outcome:
    """dot(x, y) * c -> dot(x * c, y), when c is a splat and x is smaller than the result"""
    factor = op.other(dot).splat
    if factor is None or dot.use_count != 1:
        return Decline("the factor is not a splat, or the dot has other users")
    if is_narrow(op.element):
        return NARROW
    # An argument or a shared value would be copied only to be scaled.
    for x in sorted(dot.operands, key=lambda x: x.size):
        if x.size < op.size and x.use_count == 1 and x.element is op.element and not isinstance(x, Argument):
            scaled = b.multiply(x, b.splat(factor, x.type))
            return b.like(dot, [scaled if operand is x else operand for operand in dot.operands])
    return Decline("no operand is smaller than the result and made only for this dot")
