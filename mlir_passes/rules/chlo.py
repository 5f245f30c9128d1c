"""CHLO ops that StableHLO says as briefly. The others are not expanded, since a back end may have its own."""

from mlir_passes.ir.builder import Builder
from mlir_passes.ir.dense import parse_scalar
from mlir_passes.ir.elements import FLOAT, INT
from mlir_passes.ir.ops.chlo import BroadcastCompare, Broadcasting, ChloConstant, ChloTan, ConstantLike, Square
from mlir_passes.ir.ops.elementwise import Tan
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.patterns import Var, mul, pattern_of
from mlir_passes.rewrite.rule import rule

x = Var("x")

# A complex square avoids overflows that the product has.
rule("chlo-square", pattern_of(Square)(x), mul(x, x), on=INT | FLOAT, priority=2)
rule("chlo-tan", pattern_of(ChloTan)(x), pattern_of(Tan)(x), on=FLOAT, priority=2)


@rule("chlo-constant", priority=2)
def chlo_constant(op: ChloConstant, b: Builder) -> Outcome:
    """chlo.constant -> constant"""
    return b.constant(op.array, op.element)


@rule("chlo-constant-like")
def chlo_constant_like(op: ConstantLike, b: Builder) -> Outcome:
    """chlo.constant_like(x) -> constant, when the shape is static"""
    return b.splat(parse_scalar(op.value, op.element), op.type)


@rule("chlo-broadcast")
def chlo_broadcast(op: Broadcasting, b: Builder) -> Outcome:
    """chlo.broadcast_op(x, y) -> op(broadcast(x), broadcast(y)), when the shapes are static"""

    def spread(operand: Value) -> Value:
        is_placed = op.dims is not None and len(op.dims) == operand.rank < op.rank
        return b.broadcast(operand, op.shape, op.dims if is_placed else range(op.rank - operand.rank, op.rank))

    if not all(op.dims in (None, tuple(range(op.rank))) or v.rank in (0, len(op.dims), op.rank) for v in op.operands):
        return Decline("the broadcast dimensions do not fit the operands")
    attrs = (op.direction, op.compare_type) if isinstance(op, BroadcastCompare) else ()
    return b.op(op.plain, [spread(operand) for operand in op.operands], op.type, *attrs)
