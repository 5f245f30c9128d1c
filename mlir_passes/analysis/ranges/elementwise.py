"""The range of each elementwise op, from those of its operands."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from mlir_passes.analysis.ranges import intervals as iv
from mlir_passes.analysis.ranges.intervals import Range, fitted, whole
from mlir_passes.ir.ops import elementwise as ew

Transfer = Callable[..., Range]


def _multiply(op: ew.Multiply, x: Range, y: Range) -> Range:
    if op.lhs is op.rhs:
        low, high, may_be_nan = iv.magnitude(x)
        return fitted(Range(low * low, high * high, may_be_nan), op.element)
    return fitted(iv.multiplied(x, y), op.element)


def _compare(op: ew.Compare, x: Range, y: Range) -> Range:
    if op.lhs is op.rhs:
        return iv.compared(op.direction, iv.EQUAL | iv.UNORDERED * x.may_be_nan)
    return iv.compared(op.direction, iv.orderings(x, y))


def _select(op: ew.Select, pred: Range, on_true: Range, on_false: Range) -> Range:
    if pred.is_single:
        return on_true if pred.low else on_false
    length = _wrap_around_length(op)
    if length > 0 and on_false.low < 0 <= on_false.high:
        return Range(min(on_false.low + length, 0), max(length - 1, on_false.high))
    return iv.union(on_true, on_false)


def _wrap_around_length(op: ew.Select) -> int:
    """The n of `select(i < 0, i + n, i)`, which is how negative indices count from the end; otherwise 0."""
    test, moved, index = op.operands
    if not (op.element.is_signed and isinstance(test, ew.Compare) and isinstance(moved, ew.Add)):
        return 0
    is_wrap_around = test.direction == "LT" and test.lhs is index and test.rhs.splat == 0 and moved.lhs is index
    return moved.rhs.splat or 0 if is_wrap_around else 0


def _convert(op: ew.Convert, x: Range) -> Range:
    source, target = op.operand.element, op.element
    if target.is_bool or source.is_complex:
        return whole(target)
    if target.is_float:
        return fitted(Range(float(x.low), float(x.high), x.may_be_nan), target)
    return Range(int(x.low), int(x.high)) if x.fits(target) else whole(target)


def _bitcast(op: ew.BitcastConvert, x: Range) -> Range:
    source, target = op.operand.element, op.element
    if not source.is_int:
        return whole(target)
    if not target.is_float:
        return fitted(x, target)
    if x.low < 0 or x.high >> source.bits - 1 or target.bits < 16:
        return iv.ANY_FLOAT
    # Floats with no sign are in the order of their bits, and NaNs come last.
    low, high = map(float, np.array(x[:2], source.dtype).view(target.dtype))
    return iv.ANY_FLOAT if math.isnan(high) else Range(low, high)


def _and(op: ew.And, x: Range, y: Range) -> Range:
    if op.element.is_bool:
        return iv.smaller(x, y)
    limits = [operand.high for operand in (x, y) if operand.low >= 0]
    return Range(0, min(limits)) if limits else whole(op.element)


def _or_xor(op: ew.Or | ew.Xor, x: Range, y: Range) -> Range:
    if x.low < 0 or y.low < 0:
        return whole(op.element)
    return Range(max(x.low, y.low) if isinstance(op, ew.Or) else 0, (1 << max(x.high, y.high).bit_length()) - 1)


def _shift(op: ew.Binary, x: Range, count: Range) -> Range:
    element = op.element
    if count.low < 0 or count.high >= element.bits:
        return whole(element)
    if isinstance(op, ew.ShiftLeft):
        return fitted(iv.multiplied(x, Range(1 << count.low, 1 << count.high)), element)
    if isinstance(op, ew.ShiftRightLogical) and x.low < 0:
        return fitted(Range(0, (1 << element.bits - count.low) - 1), element)
    if isinstance(op, ew.ShiftRightArithmetic) and x.high >> element.bits - 1 > 0:
        return whole(element)  # the top bit of an unsigned number is copied too
    corners = [bound >> shift for bound in x[:2] for shift in count[:2]]
    return Range(min(corners), max(corners))


def _by_positive(divide: Callable[[Range, Range], Range]) -> Transfer:
    return lambda op, x, y: divide(x, y) if y.low > 0 else whole(op.element)


def _sqrt(op: ew.Sqrt, x: Range) -> Range:
    if x.low < 0:
        return Range(iv.BELOW_ZERO, math.inf, True)
    return fitted(Range(math.sqrt(x.low), math.sqrt(x.high), x.may_be_nan), op.element)


def _power(op: ew.Power, x: Range, y: Range) -> Range:
    is_even = y.is_single and y.low % 2 == 0
    return Range(0.0, math.inf, x.may_be_nan or y.may_be_nan) if x.low >= 0 or is_even else iv.ANY_FLOAT


def _within(low: float, high: float, *, at_infinity: bool = True) -> Transfer:
    """For a function with these bounds. Unless it is defined `at_infinity`, it is NaN there."""
    return lambda op, x: fitted(Range(low, high, x.may_be_nan or (x.may_be_infinite and not at_infinity)), op.element)


def _to_integer(op: ew.Unary, x: Range) -> Range:
    low, high = (bound if math.isinf(bound) else float(to(bound)) for bound, to in zip(x, (math.floor, math.ceil)))
    return Range(low, high, x.may_be_nan)


_SHARED: dict[Any, Transfer] = {
    ew.Add: lambda op, x, y: fitted(iv.added(x, y), op.element),
    ew.Subtract: lambda op, x, y: fitted(iv.added(x, iv.negated(y)), op.element),
    ew.Multiply: _multiply,
    ew.Negate: lambda op, x: fitted(iv.negated(x), op.element),
    ew.Abs: lambda op, x: fitted(iv.magnitude(x), op.element),
    ew.Maximum: lambda op, x, y: iv.larger(x, y),
    ew.Minimum: lambda op, x, y: iv.smaller(x, y),
    ew.Clamp: lambda op, low, x, high: iv.smaller(iv.larger(x, low), high),
    ew.Select: _select,
    ew.Convert: _convert,
    ew.BitcastConvert: _bitcast,
}

# By the type of the result, with booleans as integers.
ON_INTEGERS: dict[Any, Transfer] = {
    **_SHARED,
    ew.Divide: _by_positive(iv.truncated_quotient),
    ew.Remainder: _by_positive(iv.truncated_remainder),
    ew.Sign: lambda op, x: Range((x.low > 0) - (x.low < 0), (x.high > 0) - (x.high < 0)),
    ew.Compare: _compare,
    ew.IsFinite: lambda op, x: iv.SOMETIMES if x.may_be_nan or x.may_be_infinite else iv.ALWAYS,
    ew.Not: lambda op, x: Range(op.element.all_ones - x.high, op.element.all_ones - x.low),
    ew.And: _and,
    **dict.fromkeys((ew.Or, ew.Xor), _or_xor),
    **dict.fromkeys((ew.ShiftLeft, ew.ShiftRightLogical, ew.ShiftRightArithmetic), _shift),
}

ON_FLOATS: dict[Any, Transfer] = {
    **_SHARED,
    ew.Divide: lambda op, x, y: fitted(iv.multiplied(x, iv.reciprocal(y)), op.element),
    ew.Sqrt: _sqrt,
    ew.Rsqrt: lambda op, x: Range(0.0, math.inf, x.may_be_nan) if x.low >= 0 else iv.ANY_FLOAT,
    ew.Power: _power,
    ew.Exponential: _within(0.0, math.inf),
    ew.Logistic: _within(0.0, 1.0),
    ew.Tanh: _within(-1.0, 1.0),
    **dict.fromkeys((ew.Sine, ew.Cosine), _within(-1.0, 1.0, at_infinity=False)),
    **dict.fromkeys((ew.Floor, ew.Ceil, ew.RoundNearestAfz, ew.RoundNearestEven), _to_integer),
}
