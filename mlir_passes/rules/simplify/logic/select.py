"""Selects."""

from mlir_passes.datatypes.elements import BOOL, FLOAT, INT
from mlir_passes.evaluate.arithmetic import evaluate, is_exact
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Add, Binary, Convert, Divide, Multiply, Negate, Select, Subtract, Unary
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.patterns import (
    FALSE,
    TRUE,
    Const,
    Var,
    add,
    eq,
    le,
    lt,
    maximum,
    minimum,
    mul,
    ne,
    not_,
    once,
    select,
)
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import one_element

group("logic")

p, x, y, z = Var("p"), Var("x"), Var("y"), Var("z")
c, d = Const("c"), Const("d")

rule("select-true", select(TRUE, x, y), x)
rule("select-false", select(FALSE, x, y), y)
rule("select-same", select(p, x, x), x)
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

# Two polynomials in z become one, whose coefficients are selected.
rule(
    "select-of-polynomials",
    select(p, once(add(once(mul(x, z)), c)), once(add(once(mul(y, z)), d))),
    add(mul(select(p, x, y), z), select(p, c, d)),
    on=INT | FLOAT,
)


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


@rule("select-scalar-predicate")
def select_scalar_predicate(op: Select, pred: BroadcastInDim, b: Builder) -> Outcome:
    """select(broadcast(p), x, y) -> select(p, x, y), for a scalar p"""
    return None if pred.operand.rank else b.select(pred.operand, op.on_true, op.on_false)


@rule("select-of-like-ops", at=1, dynamic=True)
def select_of_like_ops(op: Select, first: Unary | Binary, b: Builder) -> Outcome:
    """select(p, f(x, z), f(y, z)) -> f(select(p, x, y), z), and likewise for a unary f"""
    pred, _, second = op.operands
    if type(second) is not type(first) or first.use_count != 1 or second.use_count != 1:
        return None
    assert isinstance(second, Unary | Binary)
    ours = first.operands
    for theirs in (second.operands, second.operands[::-1]) if first.is_commutative else (second.operands,):
        differing = [index for index, value in enumerate(ours) if value is not theirs[index]]
        if len(differing) == 1 and first.attrs == second.attrs:
            (index,) = differing
            x, y = ours[index], theirs[index]
            if x.type is not y.type or x.element.bits > op.element.bits:
                return Decline("the select would be on a wider type")
            if x.is_constant and y.is_constant and not isinstance(first, Add | Subtract | Multiply):
                return Decline("back ends have faster code for this op with a constant")
            return b.like(first, [*ours[:index], b.select(pred, x, y), *ours[index + 1 :]])
    return None


@rule("op-of-choice", at=EITHER, all_operands=Select | Constant)
def op_of_choice(op: Add | Subtract | Multiply | Divide | Negate | Convert, choice: Select, b: Builder) -> Outcome:
    """f(select(p, c1, c2), c3) -> select(p, f(c1, c3), f(c2, c3)), folded, for splats"""
    pred, *branches = choice.operands
    if None in [value.splat for value in (*branches, *op.operands) if value is not choice]:
        return None
    if not choice.has_one_user or not is_exact(op):
        return Decline("the select has other users, or back ends round the op differently")
    results = [evaluate(op, [one_element(branch if x is choice else x) for x in op.operands]) for branch in branches]
    return b.select(pred, *[b.dense(result, op.type) for result in results])
