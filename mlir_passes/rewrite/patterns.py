"""The language of declarative rules: trees of elementwise ops over variables and constants."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.values import VIEWS


def _operator(view: type[ew.Elementwise], is_reflected: bool = False) -> Callable[..., "Apply"]:
    return lambda *operands: pattern_of(view)(*operands[:: -1 if is_reflected else 1])


class Pattern:
    __add__, __sub__, __mul__, __truediv__, __pow__ = map(
        _operator, (ew.Add, ew.Subtract, ew.Multiply, ew.Divide, ew.Power)
    )
    __radd__, __rsub__, __rmul__, __rtruediv__, __rpow__ = map(
        partial(_operator, is_reflected=True), (ew.Add, ew.Subtract, ew.Multiply, ew.Divide, ew.Power)
    )
    __neg__, __and__, __or__, __xor__, __invert__ = map(_operator, (ew.Negate, ew.And, ew.Or, ew.Xor, ew.Not))

    def walk(self) -> Iterator["Pattern"]:
        yield self


@dataclass(frozen=True)
class Var(Pattern):
    """Any value. One that appears twice must be the same value both times."""

    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Const(Var):
    """A constant or a broadcast of one, small enough that ops on it are folded."""


@dataclass(frozen=True, eq=False)
class Splat(Pattern):
    """A constant whose elements all equal `value`, which may be a function of the element type.

    A zero keeps its sign: on floats `Splat(0)` is +0.0 alone, and on integers `Splat(-0.0)` is 0.
    A number that even f32 must round, such as 0.1, stands for its nearest value in each float type of 16 bits or more.
    """

    value: Any
    label: str = ""
    either_sign: bool = False

    def __str__(self) -> str:
        return self.label or str(self.value)

    @cached_property
    def is_fixed(self) -> bool:
        """Whether it is the same number in every element type."""
        if callable(self.value):
            return False
        with np.errstate(over="ignore"):
            return not isinstance(self.value, float | complex) or complex(np.complex64(self.value)) == self.value

    def value_for(self, element: Element) -> Any:
        if self.is_fixed:
            return self.value
        if callable(self.value):
            return self.value(element)
        is_held = element.is_complex if isinstance(self.value, complex) else element.is_inexact and element.bits >= 16
        if not (is_held and element.part.is_normal(abs(self.value))):
            return self.value
        if isinstance(self.value, complex):
            return complex(element.dtype.type(self.value))
        return float(element.part.dtype.type(self.value))

    def matches(self, found: Any, element: Element) -> bool:
        """Whether a value whose `splat` is `found` is this constant."""
        wanted = self.value_for(element)
        if found != wanted:
            return False
        if found or self.either_sign or not element.is_inexact:
            return True
        parts = (found.real, found.imag) if element.is_complex else (found,)
        return all(math.copysign(1, part) == math.copysign(1, wanted) for part in parts)


ZERO, NEGATIVE_ZERO, ONE, MINUS_ONE = Splat(0), Splat(-0.0), Splat(1), Splat(-1)
ANY_ZERO = Splat(0, "±0", either_sign=True)
ALL_ONES = Splat(lambda element: element.all_ones, "all_ones")
LOWEST = Splat(lambda element: element.lowest, "lowest")
HIGHEST = Splat(lambda element: element.highest, "highest")
TRUE, FALSE = Splat(True, "true"), Splat(False, "false")


@dataclass(frozen=True)
class Apply(Pattern):
    view: type[ew.Elementwise]
    operands: tuple[Pattern, ...]
    # Only a comparison has one.
    direction: str | None = None
    has_one_user: bool = False

    def __str__(self) -> str:
        name = self.direction.lower() if self.direction else self.view.name.partition(".")[2]
        return f"{name}({', '.join(map(str, self.operands))})"

    def walk(self) -> Iterator[Pattern]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


def once(pattern: Apply) -> Apply:
    """Matches only if nothing else uses the op, so that the rewrite removes it."""
    return replace(pattern, has_one_user=True)


@dataclass(frozen=True)
class Guard:
    """A condition on matched values. `test` takes those of `arguments`, in order."""

    name: str
    test: Callable[..., bool]
    arguments: tuple[Pattern, ...]
    reason: str

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.arguments))})"


def guard(reason: str) -> Callable[[Callable[..., bool]], Callable[..., Guard]]:
    """Turn a function of values into one of pattern variables, for `when=`. `reason` says why the rule declines."""
    return lambda test: lambda *arguments: Guard(test.__name__, test, arguments, reason)


def as_pattern(x: Any) -> Any:
    """A bare number is a splat."""
    return Splat(x) if isinstance(x, int | float | complex) else x


def pattern_of(view: type[ew.Elementwise], direction: str | None = None) -> Callable[..., Apply]:
    return lambda *operands: Apply(view, tuple(map(as_pattern, operands)), direction)


def elementwise(name: str) -> Callable[..., Apply]:
    """The pattern of any elementwise op without attributes, such as `chlo.erf`."""
    view = VIEWS.get(name)
    if view is None or not issubclass(view, ew.Elementwise) or view.fields:
        raise ValueError(f"{name!r} is no elementwise op without attributes")
    return pattern_of(view)


add, sub, mul, div, rem = map(pattern_of, (ew.Add, ew.Subtract, ew.Multiply, ew.Divide, ew.Remainder))
neg, absolute, sign, power = map(pattern_of, (ew.Negate, ew.Abs, ew.Sign, ew.Power))
maximum, minimum, clamp, select = map(pattern_of, (ew.Maximum, ew.Minimum, ew.Clamp, ew.Select))
and_, or_, xor, not_ = map(pattern_of, (ew.And, ew.Or, ew.Xor, ew.Not))
shift_left, shift_right_logical, shift_right_arithmetic = map(
    pattern_of, (ew.ShiftLeft, ew.ShiftRightLogical, ew.ShiftRightArithmetic)
)
exp, expm1, log, log1p = map(pattern_of, (ew.Exponential, ew.ExponentialMinusOne, ew.Log, ew.LogPlusOne))
sqrt, rsqrt, logistic, tanh = map(pattern_of, (ew.Sqrt, ew.Rsqrt, ew.Logistic, ew.Tanh))
sine, cosine, floor, ceil = map(pattern_of, (ew.Sine, ew.Cosine, ew.Floor, ew.Ceil))
complex_, real, imag, is_finite = map(pattern_of, (ew.Complex, ew.Real, ew.Imag, ew.IsFinite))
eq, ne, lt, le, gt, ge = (pattern_of(ew.Compare, direction) for direction in ("EQ", "NE", "LT", "LE", "GT", "GE"))
