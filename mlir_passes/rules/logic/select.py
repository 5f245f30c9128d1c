"""Selects."""

from mlir_passes.ir.builder import Builder
from mlir_passes.ir.elements import BOOL, INT
from mlir_passes.ir.ops.elementwise import Select
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.patterns import FALSE, TRUE, Var, eq, le, lt, maximum, minimum, ne, not_, select
from mlir_passes.rewrite.rule import rule

p, x, y, z = Var("p"), Var("x"), Var("y"), Var("z")

rule("select-true", select(TRUE, x, y), x, priority=1)
rule("select-false", select(FALSE, x, y), y, priority=1)
rule("select-same", select(p, x, x), x, priority=1)
rule("select-of-not", select(not_(p), x, y), select(p, y, x))
rule("select-in-true-branch", select(p, select(p, x, y), z), select(p, x, z))
rule("select-in-false-branch", select(p, x, select(p, y, z)), select(p, x, z))

# Not for floats, where equal zeros may differ in sign, and a NaN fails the comparison but wins a maximum.
rule("select-if-equal", select(eq(x, y), x, y), y, on=INT | BOOL)
rule("select-if-unequal", select(ne(x, y), x, y), x, on=INT | BOOL)
rule("select-less-to-min", select(lt(x, y), x, y), minimum(x, y), on=INT)
rule("select-less-to-max", select(lt(x, y), y, x), maximum(x, y), on=INT)
rule("select-at-most-to-min", select(le(x, y), x, y), minimum(x, y), on=INT)
rule("select-at-most-to-max", select(le(x, y), y, x), maximum(x, y), on=INT)


@rule("select-to-logic", on=BOOL, dynamic=True)
def select_to_logic(op: Select, b: Builder) -> Outcome:
    """select(p, x, false) -> p and x; select(p, true, y) -> p or y; select(p, false, true) -> not(p)"""
    pred, on_true, on_false = op.operands
    if pred.type is not op.type:
        return Decline("the predicate is a scalar")
    if on_false is pred or on_false.splat is False:
        return b.and_(pred, on_true)
    if on_true is pred or on_true.splat is True:
        return b.or_(pred, on_false)
    return b.not_(pred) if on_true.splat is False and on_false.splat is True else None


@rule("merge-selects", at=(1, 2), dynamic=True)
def merge_selects(op: Select, inner: Select, b: Builder) -> Outcome:
    """select(p, select(q, x, y), y) -> select(p and q, x, y); select(p, x, select(q, x, y)) -> select(p or q, x, y)"""
    if inner is op.on_true and inner.on_false is op.on_false:
        join = b.and_
    elif inner is op.on_false and inner.on_true is op.on_true:
        join = b.or_
    else:
        return None
    if not inner.has_one_user or inner.pred.type is not op.pred.type:
        return Decline("the inner select has other users, or only one predicate is a scalar")
    return b.select(join(op.pred, inner.pred), inner.on_true, inner.on_false)


@rule("select-scalar-predicate", priority=-1)
def select_scalar_predicate(op: Select, pred: BroadcastInDim, b: Builder) -> Outcome:
    """select(broadcast(p), x, y) -> select(p, x, y), for a scalar p"""
    return None if pred.operand.rank else b.select(pred.operand, op.on_true, op.on_false)
