"""Shifts and masks by constants, as the arithmetic that they stand for."""

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.backends.forms.integers import integer_bitwise
from mlir_passes.datatypes.elements import SIGNED
from mlir_passes.ir.ops.elementwise import And, Not, ShiftLeft, ShiftRightArithmetic, ShiftRightLogical
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lacking import lacks_form, lacks_op

group("bits", LEGALIZE)


@rule("shift-to-arithmetic", on=SIGNED)
def shift_to_arithmetic(op: ShiftLeft | ShiftRightArithmetic | ShiftRightLogical, b: Builder) -> Outcome:
    """x << c -> x * 2^c, and x >> c -> x / 2^c rounded down"""
    if not lacks_op(b, op):
        return None
    x, count = op.lhs, op.rhs.splat
    if count is None or not 0 <= count < x.element.bits - 1:
        return Decline("the count is not a splat whose power of two the type holds")
    power = b.splat(1 << count, x.type)
    if isinstance(op, ShiftLeft):
        return b.multiply(x, power)
    if range_of(x).low >= 0:
        return b.divide(x, power)
    if isinstance(op, ShiftRightLogical):
        return Decline("the operand may be negative")
    return b.divide(b.subtract(x, _modulo(x, power, b)), power)


@rule("mask-to-remainder", on=SIGNED)
def mask_to_remainder(op: And, b: Builder) -> Outcome:
    """x & (2^c - 1) -> x modulo 2^c"""
    if not lacks_form(b, op, integer_bitwise):
        return None
    mask = op.rhs.splat
    if mask is None or not 0 <= mask < op.element.highest or mask & (mask + 1):
        return Decline("the mask is not a splat of the lowest bits")
    return _modulo(op.lhs, b.splat(mask + 1, op.type), b)


@rule("not-to-subtract", on=SIGNED)
def not_to_subtract(op: Not, b: Builder) -> Outcome:
    """~x -> -1 - x"""
    return b.subtract(b.splat(-1, op.type), op.operand) if lacks_form(b, op, integer_bitwise) else None


def _modulo(x: Value, divisor: Value, b: Builder) -> Value:
    rest = b.remainder(x, divisor)
    return rest if range_of(x).low >= 0 else b.remainder(b.add(rest, divisor), divisor)
