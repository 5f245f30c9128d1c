"""Evaluating terms on arrays. It shares nothing with the constant folder, so that a fault is not on both sides."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from mlir_passes.datatypes.elements import Element
from mlir_passes.prove.claims import Claim, value_of
from mlir_passes.prove.terms import Term, op_name
from mlir_passes.rewrite.patterns import Apply, Splat


def _at_most(x: Any, y: Any) -> Any:
    """With -0.0 below +0.0."""
    return (x < y) | (x == y) & (np.signbit(x) >= np.signbit(y))


def _maximum(x: Any, y: Any) -> Any:
    return np.where(np.isnan(y) | _at_most(x, y), y, x)


def _minimum(x: Any, y: Any) -> Any:
    return np.where(np.isnan(y) | _at_most(y, x), y, x)


def _quotient(x: Any, y: Any) -> Any:
    """As in XLA, a division by zero gives all ones, and its remainder is the dividend."""
    return np.where(y == 0, ~np.zeros_like(x), (x - np.fmod(x, y)) // y)


def _integer_power(x: Any, y: Any) -> Any:
    return np.where(y >= 0, np.power(x, np.maximum(y, 0)), np.where(abs(x) == 1, np.power(x, y & 1), 0))


def _shifted(name: str, x: Any, y: Any, bits: int) -> Any:
    how = operator.lshift if name == "shift_left" else operator.rshift
    amount = np.minimum(y.astype(f"u{y.itemsize}"), bits)
    x = _wrapped(x, bits, signed=name == "shift_right_arithmetic")
    return how(how(x, (amount // 2).astype(x.dtype)), (amount - amount // 2).astype(x.dtype))


def _wrapped(x: np.ndarray, bits: int, *, signed: bool) -> np.ndarray:
    """The low `bits` of each element, in a byte if they are fewer than eight."""
    size = max(1, bits // 8)
    x, spare = x.astype(f"{'i' if signed else 'u'}{size}"), 8 * size - bits
    return x << spare >> spare if spare else x


_COMMON: dict[str, Callable[..., Any]] = {
    "add": np.add, "subtract": np.subtract, "multiply": np.multiply, "negate": np.negative, "abs": np.abs,
    "square": np.square, "maximum": _maximum, "minimum": _minimum, "select": np.where,
    "clamp": lambda low, x, high: _minimum(_maximum(x, low), high),
    "sign": lambda x: np.where(x == 0, x, np.sign(x)),
}  # fmt: skip
_ON_INTEGERS: dict[str, Callable[..., Any]] = {
    **_COMMON, "and": operator.and_, "or": operator.or_, "xor": operator.xor, "not": operator.invert,
    "divide": _quotient, "remainder": lambda x, y: np.where(y == 0, x, np.fmod(x, y)), "power": _integer_power,
}  # fmt: skip
_SHIFTS = ("shift_left", "shift_right_logical", "shift_right_arithmetic")
_ON_FLOATS: dict[str, Callable[..., Any]] = {
    **_COMMON, "divide": np.divide, "remainder": np.fmod, "sqrt": np.sqrt, "rsqrt": lambda x: 1 / np.sqrt(x),
    # With a scalar exponent, numpy would take a square root for 0.5.
    "power": lambda x, y: np.power(*(np.array(each) for each in np.broadcast_arrays(x, y))),
    "cbrt": np.cbrt, "exponential": np.exp, "exponential_minus_one": np.expm1, "log": np.log, "log_plus_one": np.log1p,
    "logistic": lambda x: 1 / (1 + np.exp(-x)), "tanh": np.tanh, "sine": np.sin, "cosine": np.cos, "tan": np.tan,
    "atan2": np.arctan2, "floor": np.floor, "ceil": np.ceil, "round_nearest_even": np.rint, "is_finite": np.isfinite,
    "real": np.real, "imag": np.imag,
    "complex": lambda x, y: np.stack(np.broadcast_arrays(x, y), -1).astype(float).view(complex)[..., 0],
}  # fmt: skip
_NOISE = 1e-11
# numpy picks its code for these by the CPU, and the last bits vary with it. For long doubles it has just one.
_LIBRARY_FUNCTIONS = {
    *("power", "rsqrt", "cbrt", "exponential", "exponential_minus_one", "log", "log_plus_one", "logistic", "tanh"),
    *("sine", "cosine", "tan", "atan2"),
}


def has_meaning(pattern: Apply) -> bool:
    return op_name(pattern) in {"compare", *_SHIFTS, *_ON_INTEGERS, *_ON_FLOATS}


def stored(values: Any, element: Element) -> np.ndarray:
    """The nearest values of the type. Floats are then held in double precision, which loses nothing."""
    array = np.atleast_1d(values)
    if element.is_int:
        return _wrapped(array, element.bits, signed=element.is_signed)
    if not element.is_inexact:
        return array.astype(bool)
    array = array.astype(complex if element.is_complex else float, copy=False).astype(element.dtype)
    # The product makes each NaN quiet. Of a signalling one, some libraries' `pow(x, 0)` is 1 and others' is NaN.
    return array.astype(complex) if element.is_complex else array.astype(float) * 1.0


class Evaluator:
    """Each op is rounded to its type if `rounds`, and else stays in extended precision.

    With `noise`, each op's result moves by far more than that precision, which shows how much a result can be trusted.
    """

    def __init__(
        self, variables: Mapping[Term, np.ndarray], *, rounds: bool = True, noise: np.random.Generator | None = None
    ) -> None:
        self.values, self.rounds, self.noise = dict(variables), rounds, noise

    def __call__(self, term: Term) -> np.ndarray:
        if term not in self.values:
            value = value_of(term) if isinstance(term.pattern, Splat) else self._apply(term)
            if self.rounds or not term.element.is_inexact:
                value = stored(value, term.element)
            elif not term.operands:
                value = np.array([value], complex if term.element.is_complex else float)
            elif self.noise:
                value = value * (1 + self.noise.uniform(-_NOISE, _NOISE, value.shape))
            self.values[term] = value
        return self.values[term]

    def _apply(self, term: Term) -> Any:
        assert isinstance(term.pattern, Apply)
        name, source, operands = op_name(term.pattern), term.operands[-1].element, list(map(self, term.operands))
        if term.pattern.direction:
            return getattr(operator, term.pattern.direction.lower())(*operands)
        if name in _SHIFTS:
            return _shifted(name, operands[0], operands[1], source.bits)
        if not source.is_inexact:
            return _ON_INTEGERS[name](*operands)
        if name in _LIBRARY_FUNCTIONS or source.is_complex or not self.rounds:
            operands = [x if x.dtype == bool else x.astype(np.promote_types(x.dtype, np.longdouble)) for x in operands]
        return _ON_FLOATS[name](*operands)

    def assumed(self, claim: Claim) -> Any:
        holds = np.True_
        for name, terms in claim.assumptions:
            if not terms[0].element.is_complex:
                holds = holds & getattr(self, name)(*map(self, terms))
        return holds

    @staticmethod
    def non_negative(x: np.ndarray) -> Any:
        return np.isnan(x) | ~np.signbit(x)

    @staticmethod
    def ordered(low: np.ndarray, high: np.ndarray) -> Any:
        return _at_most(low, high)
