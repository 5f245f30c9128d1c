"""Comparisons. A NaN fails all of them but NE, so the opposite of a float `<` is not `>=`."""

from math import inf

from mlir_passes.analysis.ranges import intervals as iv
from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.datatypes.elements import BOOL, FLOAT, I32, INT, SIGNED
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Add, And, Compare, Convert, IsFinite, Negate, Not, Or, Select, Sign
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.declarative import MIRRORED
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.portability import may_be_less_portable

group("logic")

_ALL_ORDERINGS = iv.LESS | iv.EQUAL | iv.GREATER | iv.UNORDERED


@rule("compare-self", on=BOOL | INT | FLOAT)
def compare_self(op: Compare, b: Builder) -> Outcome:
    """compare(x, x) -> true or false, unless a NaN in x would tell"""
    if op.lhs is not op.rhs:
        return None
    known = range_of(op)
    return b.splat(known.low, op.type) if known.is_single else Decline("the operand may be NaN")


@rule("compare-constant-to-right", on=BOOL | INT | FLOAT, dynamic=True)
def compare_constant_to_right(op: Compare, lhs: Constant | BroadcastInDim, b: Builder) -> Outcome:
    """compare(c, x) -> compare(x, c), in the mirrored direction"""
    if not lhs.is_constant or op.rhs.is_constant:
        return None
    return b.compare(MIRRORED[op.direction], op.rhs, lhs)


@rule("not-of-compare", dynamic=True)
def not_of_compare(op: Not, inner: Compare, b: Builder) -> Outcome:
    """not(compare(x, y)) -> the opposite comparison, unless a NaN would tell"""
    if not inner.has_one_user:
        return Decline("the comparison has other users")
    return _comparison(~iv.HOLDS_WHEN[inner.direction], inner, b)


@rule("merge-compares", on=BOOL, dynamic=True)
def merge_compares(op: And | Or, first: Compare, b: Builder) -> Outcome:
    """compare(x, y) and/or compare(x, y) -> one comparison or a constant"""
    second = op.rhs
    if not isinstance(second, Compare) or first.operands not in (second.operands, second.operands[::-1]):
        return None
    direction = second.direction if first.lhs is second.lhs else MIRRORED[second.direction]
    one, other = iv.HOLDS_WHEN[first.direction], iv.HOLDS_WHEN[direction]
    return _comparison(one & other if isinstance(op, And) else one | other, first, b)


def _comparison(wanted: int, like: Compare, b: Builder) -> Outcome:
    """What is true when the operands of `like` stand in one of the `wanted` ways."""
    x, y = like.operands
    possible = _ALL_ORDERINGS
    if not range_of(x).may_be_nan and not range_of(y).may_be_nan:
        possible &= ~iv.UNORDERED
    wanted &= possible
    if wanted in (0, possible):
        return b.splat(bool(wanted), like.type)
    for direction, holds in iv.HOLDS_WHEN.items():
        if holds & possible == wanted:
            return b.compare(direction, x, y)
    return Decline("an operand may be NaN")


@rule("compare-bool", on=BOOL, at=1)
def compare_bool(op: Compare, constant: Constant, b: Builder) -> Outcome:
    """compare(p, c) -> p, not(p) or a constant, for a boolean p"""
    return None if constant.splat is None else _compare_choice(op, op.lhs, True, False, b)


@rule("compare-of-choice", on=INT | FLOAT)
def compare_of_choice(op: Compare, choice: Select | Convert, b: Builder) -> Outcome:
    """compare(select(p, c1, c2) or convert(p), c) -> p, not(p) or a constant"""
    pred = choice.operands[0]
    if op.rhs.splat is None or not pred.element.is_bool:
        return None
    on_true, on_false = (1, 0) if isinstance(choice, Convert) else (choice.on_true.splat, choice.on_false.splat)
    if on_true is None or on_false is None:
        return Decline("a branch is not one constant")
    return _compare_choice(op, pred, on_true, on_false, b)


def _compare_choice(op: Compare, pred: Value, on_true: float, on_false: float, b: Builder) -> Value:
    if_true, if_false = _holds(op, on_true), _holds(op, on_false)
    if if_true == if_false:
        return b.splat(if_true, op.type)
    result = pred if if_true else b.not_(pred)
    return result if result.type is op.type else b.broadcast(result, op.shape)


def _holds(op: Compare, lhs: float) -> bool:
    """The comparison's result, if its left operand were this number."""
    rhs = op.rhs.splat
    ordering = iv.LESS if lhs < rhs else iv.GREATER if lhs > rhs else iv.EQUAL if lhs == rhs else iv.UNORDERED
    return bool(ordering & iv.HOLDS_WHEN[op.direction])


@rule("compare-of-sign", on=SIGNED)
def compare_of_sign(op: Compare, sign: Sign, b: Builder) -> Outcome:
    """compare(sign(x), c) -> compare(x, 0)"""
    if op.rhs.splat is None:
        return None
    wanted = iv.LESS * _holds(op, -1) | iv.EQUAL * _holds(op, 0) | iv.GREATER * _holds(op, 1)
    for direction, holds in iv.HOLDS_WHEN.items():
        if holds & ~iv.UNORDERED == wanted:
            return b.compare(direction, sign.operand, b.splat(0, sign.type))
    return b.splat(bool(wanted), op.type)


@rule("compare-of-widened", on=INT)
def compare_of_widened(op: Compare, wide: Convert, b: Builder) -> Outcome:
    """compare(convert(x), convert(y) or c) -> compare(x, y or c), when the conversion keeps every integer"""
    x, other = wide.operand, op.rhs
    narrow = x.element
    if not narrow.is_int or not wide.element.holds_all_of(narrow):
        return Decline("the conversion changes values")
    if wide.element is I32 and not may_be_less_portable("compare-of-widened", b):
        return Decline("Core ML compares no integers narrower than i32")
    if isinstance(other, Convert) and other.operand.element is narrow:
        return b.compare(op.direction, x, other.operand)
    if other.splat is None or not narrow.lowest <= other.splat <= narrow.highest:
        return Decline("the other operand is not of the narrow type")
    return b.compare(op.direction, x, b.splat(other.splat, tensor_type(op.shape, narrow)))


@rule("compare-of-offset", on=INT)
def compare_of_offset(op: Compare, total: Add, b: Builder) -> Outcome:
    """compare(x + c1, c2) -> compare(x, c2 - c1), when neither the sum nor the difference wraps"""
    (x, offset), limit, element = total.operands, op.rhs.splat, total.element
    if offset.splat is None or limit is None or total.use_count != 1:
        return None
    low, high, _ = range_of(x)
    moved = limit - offset.splat
    if not all(
        element.lowest <= value <= element.highest for value in (low + offset.splat, high + offset.splat, moved)
    ):
        return Decline("the sum or the difference may wrap")
    return b.compare(op.direction, x, b.splat(moved, x.type))


@rule("compare-of-negated", on=FLOAT)
def compare_of_negated(op: Compare, negated: Negate, b: Builder) -> Outcome:
    """compare(-x, c) -> compare(x, -c), in the mirrored direction"""
    if op.rhs.splat is None or negated.use_count != 1:
        return None
    return b.compare(MIRRORED[op.direction], negated.operand, b.splat(-op.rhs.splat, negated.type))


@rule("merge-finiteness-tests", on=BOOL, at=EITHER, all_operands=Compare)
def merge_finiteness_tests(op: And, test: Compare, b: Builder) -> Outcome:
    """x == x and x != inf -> x < inf; x < inf and x != -inf -> is_finite(x)"""
    x, other = test.lhs, op.other(test)
    assert isinstance(other, Compare)
    if test.direction != "NE" or other.lhs is not x or not x.element.has_infinity:
        return None
    if test.rhs.splat == inf and other.direction == "EQ" and other.rhs is x:
        return b.compare("LT", x, test.rhs)
    if test.rhs.splat == -inf and other.direction == "LT" and other.rhs.splat == inf:
        return b.elementwise(IsFinite, x)
    return None
