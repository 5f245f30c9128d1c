"""Work that the ranges of its operands make idle."""

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.datatypes.elements import BOOL, FLOAT, INT
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.guards import non_negative
from mlir_passes.rewrite.patterns import Var, absolute
from mlir_passes.rewrite.rule import group, rule

group("bounds")

x = Var("x")

rule("abs-of-non-negative", absolute(x), x, on=INT | FLOAT, when=non_negative(x))


@rule("compare-known", on=BOOL | INT | FLOAT)
def compare_known(op: ew.Compare | ew.IsFinite, b: Builder) -> Outcome:
    """compare(x, y) or is_finite(x) -> true or false, when the ranges decide it"""
    if isinstance(op, ew.Compare) and _are_float_variables(op):
        return None
    known = range_of(op)
    return b.splat(known.low, op.type) if known.is_single else Decline("the ranges allow both results")


@rule("integer-known", on=INT)
def integer_known(
    op: ew.Divide | ew.Remainder | ew.Clamp | ew.Sign | ew.ShiftRightLogical | ew.ShiftRightArithmetic, b: Builder
) -> Outcome:
    """x / y, x % y, x >> y, clamp or sign -> a constant, when the ranges allow one result"""
    known = range_of(op)
    return b.splat(known.low, op.type) if known.is_single else Decline("the ranges allow several results")


@rule("extremum-known", on=INT | FLOAT, dynamic=True)
def extremum_known(op: ew.Maximum | ew.Minimum, b: Builder) -> Outcome:
    """max(x, y) -> x, when y is never above x and never NaN; likewise for min"""
    if _are_float_variables(op):
        return None
    for kept, dropped in (op.operands, op.operands[::-1]):
        low, high = (dropped, kept) if isinstance(op, ew.Maximum) else (kept, dropped)
        if _never_above(low, high) and not range_of(dropped).may_be_nan:
            return kept
    return Decline("the ranges overlap")


@rule("clamp-known", on=INT | FLOAT, dynamic=True)
def clamp_known(op: ew.Clamp, b: Builder) -> Outcome:
    """clamp(lo, x, hi) -> x, when x is within the bounds and they are never NaN"""
    low, x, high = op.operands
    if range_of(low).may_be_nan or range_of(high).may_be_nan:
        return Decline("a bound may be NaN")
    return x if _never_above(low, x) and _never_above(x, high) else Decline("the value may be out of bounds")


def _are_float_variables(op: ew.Binary) -> bool:
    """The ranges of such operands almost always overlap, so they are not worth finding."""
    lhs, rhs = op.operands
    return lhs.type.element.is_float and not rhs.is_constant and not lhs.is_constant


def _never_above(low: Value, high: Value) -> bool:
    return range_of(low).high <= range_of(high).low


@rule("rem-of-smaller", on=INT, dynamic=True)
def rem_of_smaller(op: ew.Remainder, b: Builder) -> Outcome:
    """x % n -> x, when abs(x) < n"""
    low, high, _ = range_of(op.lhs)
    return op.lhs if max(-low, high) < range_of(op.rhs).low else Decline("the value may reach the divisor")


@rule("rem-drops-multiple", on=INT, dynamic=True)
def rem_drops_multiple(op: ew.Remainder, total: ew.Add, b: Builder) -> Outcome:
    """(x + k * n) % n -> x % n, for constants, when neither x nor the sum is negative or wraps"""
    modulus, offset = op.rhs.splat, total.rhs.splat
    if modulus is None or offset is None or modulus <= 0 or offset % modulus:
        return None
    low, high, _ = range_of(total.lhs)
    if min(low, low + offset) < 0 or high + offset > op.element.highest:
        return Decline("the value or the sum may be negative or wrap")
    return b.remainder(total.lhs, op.rhs)


@rule("mask-keeps-all", on=INT, any_operand=Constant, dynamic=True)
def mask_keeps_all(op: ew.And, b: Builder) -> Outcome:
    """x & c -> x, when c has every bit that x may have"""
    mask = op.rhs.splat
    if mask is None:
        return None
    low, high, _ = range_of(op.lhs)
    return op.lhs if low >= 0 and not ~mask & (1 << high.bit_length()) - 1 else Decline("the mask may clear a bit")
