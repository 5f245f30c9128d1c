"""CHLO ops that StableHLO says as briefly. The others are not expanded, since a back end may have its own."""

import numpy as np

from mlir_passes.bindings.dense import parse_scalar
from mlir_passes.bindings.native import verification_error
from mlir_passes.datatypes.elements import FLOAT, INT
from mlir_passes.ir.ops.chlo import (
    BroadcastCompare,
    Broadcasting,
    ChloConstant,
    ChloTan,
    ConstantLike,
    NextAfter,
    Square,
)
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Tan
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.patterns import Var, mul, pattern_of
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import one_element

group("chlo")

x = Var("x")

# A complex square avoids overflows that the product has.
rule("chlo-square", pattern_of(Square)(x), mul(x, x), on=INT | FLOAT)
rule("chlo-tan", pattern_of(ChloTan)(x), pattern_of(Tan)(x), on=FLOAT)


@rule("chlo-constant")
def chlo_constant(op: ChloConstant, b: Builder) -> Outcome:
    """chlo.constant -> constant"""
    return b.constant(op.array, op.element)


@rule("chlo-constant-like")
def chlo_constant_like(op: ConstantLike, b: Builder) -> Outcome:
    """chlo.constant_like(x) -> constant, when the shape is static"""
    return b.splat(parse_scalar(op.value, op.element), op.type)


@rule("chlo-fold-next-after", on=FLOAT, all_operands=Constant)
def chlo_fold_next_after(op: NextAfter, b: Builder) -> Outcome:
    """chlo.next_after(splat, splat) -> splat"""
    if op.lhs.splat is None or op.rhs.splat is None or op.element.bits < 32:
        return Decline("an operand is not a splat of f32 or f64")
    with np.errstate(all="ignore"):
        return b.splat(np.nextafter(one_element(op.lhs), one_element(op.rhs)).item(), op.type)


@rule("chlo-broadcast")
def chlo_broadcast(op: Broadcasting, b: Builder) -> Outcome:
    """chlo.broadcast_op(x, y) -> op(broadcast(x), broadcast(y)), when the shapes are static"""
    if op.dims not in (None, _last_axes(op, min(operand.rank for operand in op.operands))):
        return Decline("it does not broadcast as numpy does, which StableHLO's own expansion refuses too")
    if not all(_broadcasts_to(operand, op) for operand in op.operands):
        return Decline("the shapes do not broadcast, which the verifier lets pass")
    operands = [b.broadcast(operand, op.shape, _last_axes(op, operand.rank)) for operand in op.operands]
    attrs = (op.direction, op.compare_type) if isinstance(op, BroadcastCompare) else ()
    plain: Op = b.op(op.plain, operands, op.type, *attrs)
    return Decline("the op does not take these types") if verification_error(plain.operation) else plain


def _broadcasts_to(x: Value, whole: Value) -> bool:
    return x.rank <= whole.rank and all(size in (1, other) for size, other in zip(x.shape[::-1], whole.shape[::-1]))


def _last_axes(op: Value, count: int) -> tuple[int, ...]:
    return tuple(range(op.rank - count, op.rank))
