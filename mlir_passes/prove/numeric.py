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


def _shift(how: Callable[[Any, Any], Any], kind: str) -> Callable[[Any, Any], Any]:
    def shift(x: Any, y: Any) -> Any:
        bits, view = 8 * x.itemsize, f"{kind}{x.itemsize}"
        amount = np.minimum(y.astype(f"u{x.itemsize}"), bits).astype(view)
        return how(how(x.astype(view), amount // 2), amount - amount // 2)

    return shift


_COMMON: dict[str, Callable[..., Any]] = {
    "add": np.add, "subtract": np.subtract, "multiply": np.multiply, "negate": np.negative, "abs": np.abs,
    "square": np.square, "maximum": _maximum, "minimum": _minimum, "select": np.where,
    "clamp": lambda low, x, high: _minimum(_maximum(x, low), high),
    "sign": lambda x: np.where(x == 0, x, np.sign(x)),
}  # fmt: skip
_ON_INTEGERS: dict[str, Callable[..., Any]] = {
    **_COMMON, "and": operator.and_, "or": operator.or_, "xor": operator.xor, "not": operator.invert,
    "divide": _quotient, "remainder": lambda x, y: np.where(y == 0, x, np.fmod(x, y)), "power": _integer_power,
    "shift_left": _shift(operator.lshift, "u"), "shift_right_logical": _shift(operator.rshift, "u"),
    "shift_right_arithmetic": _shift(operator.rshift, "i"),
}  # fmt: skip
_ON_FLOATS: dict[str, Callable[..., Any]] = {
    **_COMMON, "divide": np.divide, "remainder": np.fmod, "sqrt": np.sqrt, "rsqrt": lambda x: 1 / np.sqrt(x),
    # With a scalar exponent, numpy would take a square root for 0.5.
    "power": lambda x, y: np.power(*(np.array(each) for each in np.broadcast_arrays(x, y))),
    "cbrt": np.cbrt, "exponential": np.exp, "exponential_minus_one": np.expm1, "log": np.log, "log_plus_one": np.log1p,
    "logistic": lambda x: 1 / (1 + np.exp(-x)), "tanh": np.tanh, "sine": np.sin, "cosine": np.cos, "tan": np.tan,
    "atan2": np.arctan2, "floor": np.floor, "ceil": np.ceil, "round_nearest_even": np.rint, "is_finite": np.isfinite,
    "real": np.real, "imag": np.imag,
    "complex": lambda x, y: np.stack(np.broadcast_arrays(x, y), -1).view(complex)[..., 0],
}  # fmt: skip


def has_meaning(pattern: Apply) -> bool:
    return op_name(pattern) in {"compare", *_ON_INTEGERS, *_ON_FLOATS}


def stored(values: Any, element: Element) -> np.ndarray:
    """The nearest values of the type. Floats are then held in double precision, which loses nothing."""
    array = np.atleast_1d(values).astype(element.dtype)
    return array.astype(complex if element.is_complex else float) if element.is_inexact else array


class Evaluator:
    """Each op is computed in double precision and, if `rounds`, rounded to its type."""

    def __init__(self, variables: Mapping[Term, np.ndarray], *, rounds: bool = True) -> None:
        self.values, self.rounds = dict(variables), rounds

    def __call__(self, term: Term) -> np.ndarray:
        if term not in self.values:
            value = value_of(term) if isinstance(term.pattern, Splat) else self._apply(term)
            keeps_bits = not self.rounds and term.element.is_inexact and term.operands
            self.values[term] = value if keeps_bits else stored(value, term.element)
        return self.values[term]

    def _apply(self, term: Term) -> Any:
        assert isinstance(term.pattern, Apply)
        operands = map(self, term.operands)
        if term.pattern.direction:
            return getattr(operator, term.pattern.direction.lower())(*operands)
        return (_ON_FLOATS if term.operands[-1].element.is_inexact else _ON_INTEGERS)[op_name(term.pattern)](*operands)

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
