"""Integer quotients and remainders, which round toward zero, and the corrections that make them round down."""

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.datatypes.elements import BOOL, FLOAT, INT, SIGNED
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.patterns import Var, rem
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.portability import may_be_less_portable

group("arithmetic")

x, y = Var("x"), Var("y")

rule("rem-repeated", rem(rem(x, y), y), rem(x, y), on=INT | FLOAT)

# JAX works out symbolic sizes with scalar ops, and the pass that evaluates them knows no shifts.
_SCALAR = Decline("a scalar may be a size, which must stay in ops that shape refinement knows")
# Core ML has neither shifts nor an `and` of integers, and indices are where it meets divisions.
_INDEX = Decline("a signed value that is never negative is an index, which stays in ops that every back end has")


@rule("div-power-of-two", on=INT, at=1)
def div_power_of_two(op: ew.Divide, divisor: Constant, b: Builder) -> Outcome:
    """x / 2^k -> x >> k; where x may be negative, with added ops that round toward zero"""
    k = _exponent(divisor)
    if not k:
        return None
    if op.size == 1:
        return _SCALAR
    if range_of(op.lhs).low >= 0:
        if op.element.is_signed and not may_be_less_portable("div-power-of-two", b):
            return _INDEX
        return _shifted(ew.ShiftRightLogical, op.lhs, k, b)
    return _corrected_later(op) or _shifted(ew.ShiftRightArithmetic, _biased(op.lhs, k, b), k, b)


@rule("rem-power-of-two", on=INT, at=1)
def rem_power_of_two(op: ew.Remainder, divisor: Constant, b: Builder) -> Outcome:
    """x % 2^k -> x & (2^k - 1); where x may be negative, with added ops that keep its sign"""
    k, x = _exponent(divisor), op.lhs
    if not k:
        return None
    if op.size == 1:
        return _SCALAR
    if range_of(x).low >= 0:
        if op.element.is_signed and not may_be_less_portable("rem-power-of-two", b):
            return _INDEX
        return b.and_(x, b.splat(divisor.splat - 1, op.type))
    return _corrected_later(op) or b.subtract(x, b.and_(_biased(x, k, b), b.splat(-divisor.splat, op.type)))


def _exponent(divisor: Value) -> int:
    """The k of a splat 2^k, and 0 for any other value."""
    value = divisor.splat
    return value.bit_length() - 1 if value and value > 0 and not value & value - 1 else 0


def _shifted(shift: type[ew.Binary], x: Value, count: int, b: Builder) -> Value:
    return b.elementwise(shift, x, b.splat(count, x.type))


def _biased(x: Value, k: int, b: Builder) -> Value:
    """x, plus 2^k - 1 where it is negative."""
    bits = x.element.bits
    signs = x if k == 1 else _shifted(ew.ShiftRightArithmetic, x, bits - 1, b)
    return b.add(x, _shifted(ew.ShiftRightLogical, signs, bits - k, b))


def _corrected_later(op: Op) -> Decline | None:
    if any(isinstance(user, ew.Compare | ew.Select) for user, _ in op.uses):
        return Decline("a comparison or a select uses it, as in a division that rounds down")
    return None


@rule("floor-correction-test", on=BOOL, at=EITHER, all_operands=ew.Compare)
def floor_correction_test(op: ew.And, inexact: ew.Compare, b: Builder) -> Outcome:
    """x <= 0 and x % n != 0 -> x % n < 0, when n is positive"""
    test, rest = op.other(inexact), inexact.lhs
    assert isinstance(test, ew.Compare)
    if not (isinstance(rest, ew.Remainder | ew.And) and rest.element.is_signed and test.lhs is rest.lhs):
        return None
    if inexact.direction != "NE" or inexact.rhs.splat != 0 or test.direction not in ("LE", "LT") or test.rhs.splat != 0:
        return None
    if isinstance(rest, ew.And):  # what a remainder by 2^k has become
        return b.splat(False, op.type) if range_of(rest.lhs).low >= 0 else Decline("the value may be negative")
    return b.compare("LT", rest, inexact.rhs) if range_of(rest.rhs).low > 0 else Decline("n may not be positive")


@rule("floor-by-power-of-two", on=SIGNED, at=2, enabled=False)
def floor_by_power_of_two(op: ew.Select, truncated: ew.Divide | ew.Remainder, b: Builder) -> Outcome:
    """select(x % 2^k < 0, x / 2^k - 1, x / 2^k) -> x >> k, and the like for the remainder -> x & (2^k - 1)"""
    (test, corrected, _), (x, divisor) = op.operands, truncated.operands
    k, is_quotient = _exponent(divisor), isinstance(truncated, ew.Divide)
    if not (k and isinstance(test, ew.Compare) and test.direction == "LT" and test.rhs.splat == 0):
        return None
    if not (isinstance(test.lhs, ew.Remainder) and test.lhs.lhs is x and test.lhs.rhs.splat == divisor.splat):
        return None
    if not (isinstance(corrected, ew.Add) and corrected.lhs is truncated):
        return None
    if corrected.rhs.splat != (-1 if is_quotient else divisor.splat):
        return Decline("the correction is not the one that rounds down")
    if op.size == 1:
        return _SCALAR
    return _shifted(ew.ShiftRightArithmetic, x, k, b) if is_quotient else b.and_(x, b.splat(divisor.splat - 1, op.type))
