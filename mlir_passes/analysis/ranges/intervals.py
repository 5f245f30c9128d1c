"""Interval arithmetic on the values of an element type. Integers wrap around, and floats round."""

import math
import sys
from functools import cache
from typing import Any, NamedTuple

from mlir_passes.datatypes.elements import Element

# The lower bound of a float that may be -0.0.
BELOW_ZERO = -math.ulp(0.0)
# Room for back ends whose float functions are not correctly rounded.
_SLACK_ULPS = 4


class Range(NamedTuple):
    """Every element is NaN or lies in `low..high`. A float that may be -0.0 has `low < 0`. Booleans are 0 and 1."""

    low: Any
    high: Any
    may_be_nan: bool = False

    @property
    def is_single(self) -> bool:
        return self.low == self.high and not self.may_be_nan

    @property
    def may_be_zero(self) -> bool:
        return self.low <= 0 <= self.high

    @property
    def may_be_infinite(self) -> bool:
        return self.low == -math.inf or self.high == math.inf

    def fits(self, element: Element) -> bool:
        return element.lowest <= self.low and self.high <= element.highest and not self.may_be_nan


ANY_FLOAT = Range(-math.inf, math.inf, True)
NEVER, ALWAYS, SOMETIMES = Range(0, 0), Range(1, 1), Range(0, 1)


@cache
def whole(element: Element) -> Range:
    """What is known from the type alone."""
    return Range(element.lowest, element.highest) if element.is_int or element.is_bool else ANY_FLOAT


def union(*ranges: Range) -> Range:
    lows, highs, nans = zip(*ranges)
    return Range(min(lows), max(highs), any(nans))


def fitted(exact: Range, element: Element) -> Range:
    """The range of results that would lie in `exact` if they neither wrapped nor rounded."""
    if element.is_float:
        return _rounded(exact, element)
    low, high, _ = exact
    least, most, _ = whole(element)
    if element.is_int:
        turns = (low - least) >> element.bits << element.bits
        low, high = low - turns, high - turns
    return Range(low, high) if least <= low and high <= most else whole(element)


@cache
def _float_limits(element: Element) -> tuple[float, float, float]:
    info = element.finfo
    return _SLACK_ULPS * float(info.eps), float(info.smallest_normal), float(info.max)


def _rounded(exact: Range, element: Element) -> Range:
    if element.bits < 16:  # too coarse, and most overflow to NaN
        return ANY_FLOAT
    slack, least_normal, largest = _float_limits(element)

    def up(bound: float) -> float:
        if bound <= 0:  # a back end may flush a subnormal to zero
            return max(bound, -largest) * (1 - slack) if bound < -2 * least_normal else 0.0
        bound = max(bound * (1 + slack), least_normal)
        return bound if bound <= largest else math.inf

    return Range(-up(-exact.low) + 0.0, up(exact.high), exact.may_be_nan)


def negated(x: Range) -> Range:
    is_float_zero = x.high == 0 and isinstance(x.high, float)
    return Range(BELOW_ZERO if is_float_zero else -x.high, -x.low, x.may_be_nan)


def magnitude(x: Range) -> Range:
    zero = type(x.low)()
    return Range(max(zero, x.low, -x.high), max(zero, -x.low, x.high), x.may_be_nan)


def added(x: Range, y: Range) -> Range:
    low, high = x.low + y.low, x.high + y.high
    if low != low or high != high:
        return ANY_FLOAT
    infinities_cancel = (x.high == math.inf and y.low == -math.inf) or (x.low == -math.inf and y.high == math.inf)
    return Range(low, high, x.may_be_nan or y.may_be_nan or infinities_cancel)


def multiplied(x: Range, y: Range) -> Range:
    corners = [a * b if a and b else type(a)() for a in x[:2] for b in y[:2]]
    low = min(corners)
    if low == 0 and isinstance(low, float) and (x.low < 0 or y.low < 0):
        low = BELOW_ZERO
    zero_meets_infinity = (x.may_be_zero and y.may_be_infinite) or (y.may_be_zero and x.may_be_infinite)
    return Range(low, max(corners), x.may_be_nan or y.may_be_nan or zero_meets_infinity)


def reciprocal(x: Range) -> Range:
    if x.low < 0 or x.high < sys.float_info.min:
        return ANY_FLOAT
    return Range(1 / x.high, 1 / x.low if x.low else math.inf, x.may_be_nan)


def truncated_quotient(x: Range, positive: Range) -> Range:
    corners = [abs(a) // b * (1 if a > 0 else -1) for a in x[:2] for b in positive[:2]]
    return Range(min(corners), max(corners))


def truncated_remainder(x: Range, positive: Range) -> Range:
    return Range(max(min(x.low, 0), 1 - positive.high), min(max(x.high, 0), positive.high - 1))


def larger(x: Range, y: Range) -> Range:
    return Range(max(x.low, y.low), max(x.high, y.high), x.may_be_nan or y.may_be_nan)


def smaller(x: Range, y: Range) -> Range:
    return Range(min(x.low, y.low), min(x.high, y.high), x.may_be_nan or y.may_be_nan)


# How two numbers may stand to each other, and under which of those each comparison holds.
LESS, EQUAL, GREATER, UNORDERED = 1, 2, 4, 8
HOLDS_WHEN = {
    "LT": LESS,
    "LE": LESS | EQUAL,
    "EQ": EQUAL,
    "GE": GREATER | EQUAL,
    "GT": GREATER,
    "NE": LESS | GREATER | UNORDERED,
}


def orderings(x: Range, y: Range) -> int:
    """The ways in which an element of `x` may stand to one of `y`."""
    return (
        LESS * (x.low < y.high)
        | EQUAL * (x.low <= y.high and y.low <= x.high)
        | GREATER * (x.high > y.low)
        | UNORDERED * (x.may_be_nan or y.may_be_nan)
    )


def compared(direction: str, possible: int) -> Range:
    """The range of a comparison whose operands may stand in the `possible` ways."""
    holds = HOLDS_WHEN[direction]
    return NEVER if not possible & holds else SOMETIMES if possible & ~holds else ALWAYS
