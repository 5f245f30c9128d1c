"""Proving an algebraic claim over the real or the complex numbers, with z3.

Wherever the left side is defined, the right side must be defined and equal to it.
"""

import cmath
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

import z3

from mlir_passes.prove.claims import Claim, value_of
from mlir_passes.prove.terms import Term, op_name
from mlir_passes.rewrite.patterns import Apply, Splat

# The real and the imaginary part. A truth value is 0 or 1.
Number = tuple[Any, Any]

_ZERO, _ONE = z3.RealVal(0), z3.RealVal(1)
_LARGEST_EXPONENT = 16


class _NotAlgebraic(Exception):
    pass


def decide_over_reals(claim: Claim, effort: int) -> bool | str:
    """True for a proof, a counterexample, or False if z3 cannot say."""
    before, after = _Side(), _Side()
    try:
        left, right = before.number(claim.left), after.number(claim.right)
        assumed = [before.guard(name, terms) for name, terms in claim.assumptions if not terms[0].element.is_complex]
    except _NotAlgebraic:
        return False

    def search(alike: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
        solver = z3.SolverFor("QF_NRA")
        solver.set(rlimit=effort)
        solver.add(*before.roots, *after.roots, *before.domain, *assumed)
        solver.add(z3.Not(z3.And(*after.domain, *map(alike, left, right))))
        return solver.check(), solver

    verdict, _ = search(operator.eq)
    if verdict != z3.sat:
        return bool(verdict == z3.unsat)
    # A constant such as 1 / 3 is off in its last bit, which makes no counterexample.
    verdict, solver = search(lambda a, b: z3.Abs(a - b) <= z3.Abs(a) / 10**12)
    if verdict != z3.sat:
        return False
    model = solver.model()
    given = ", ".join(f"{term.pattern} = {_value(model, before.number(term))}" for term in claim.variables)
    is_defined = z3.is_true(model.eval(z3.And(after.domain), model_completion=True))
    found = _value(model, right) if is_defined else "nan"
    return f"over the reals, {given or 'it'} gives {_value(model, left)} before and {found} after"


def _value(model: Any, number: Number) -> float | complex:
    parts = [model.eval(part, model_completion=True) for part in number]
    real, imag = (float((part.approx(20) if z3.is_algebraic_value(part) else part).as_fraction()) for part in parts)
    return complex(real, imag) if imag else real


class _Side:
    def __init__(self) -> None:
        # The conditions under which it is defined, and the equations that define its square roots.
        self.domain: list[Any] = []
        self.roots: list[Any] = []

    def guard(self, name: str, terms: tuple[Term, ...]) -> Any:
        reals = [self.number(term)[0] for term in terms]
        return reals[0] >= 0 if name == "non_negative" else reals[0] <= reals[1]

    def number(self, term: Term) -> Number:
        pattern, element = term.pattern, term.element
        if element.is_int or (isinstance(pattern, Splat) and not cmath.isfinite(value_of(term))):
            raise _NotAlgebraic
        if isinstance(pattern, Splat):
            return z3.RealVal(Fraction(value_of(term).real)), z3.RealVal(Fraction(value_of(term).imag))
        if not isinstance(pattern, Apply):
            if element.is_bool:
                return _truth(z3.Bool(str(pattern)))
            return z3.Real(f"{pattern}.real"), z3.Real(f"{pattern}.imag") if element.is_complex else _ZERO
        name, operands = op_name(pattern), list(map(self.number, term.operands))
        if pattern.direction in ("EQ", "NE"):
            equal = z3.And([a == b for a, b in zip(*operands)])
            return _truth(equal if pattern.direction == "EQ" else z3.Not(equal))
        if pattern.direction:
            return _truth(getattr(operator, pattern.direction.lower())(operands[0][0], operands[1][0]))
        if name == "power":
            return self._power(term, operands[0])
        if not element.is_bool and (number := self._field_op(name, operands)):
            return number
        if term.operands[-1].element.is_complex:
            raise _NotAlgebraic
        return self._real_op(name, [real for real, _ in operands]), _ZERO

    def _field_op(self, name: str, operands: list[Number]) -> Number | None:
        call: Any = (name, *operands)
        match call:
            case "add", (a, b), (c, d):
                return a + c, b + d
            case "subtract", (a, b), (c, d):
                return a - c, b - d
            case "negate", (a, b):
                return -a, -b
            case "multiply" | "square", *_:
                return _product(operands[0], operands[-1])
            case "divide", x, y:
                return _product(x, self._inverse(y))
            case "select", (condition, _), (a, b), (c, d):
                return z3.If(condition == 1, a, c), z3.If(condition == 1, b, d)
            case "complex", (a, _), (b, _):
                return a, b
            case "real" | "imag", parts:
                return parts[name == "imag"], _ZERO
        return None

    def _real_op(self, name: str, operands: list[Any]) -> Any:
        call: Any = (name, *operands)
        match call:
            case "abs", x:
                return z3.If(x < 0, -x, x)
            case "sign", x:
                return z3.If(x < 0, -_ONE, z3.If(x > 0, _ONE, _ZERO))
            case "maximum" | "or", x, y:
                return z3.If(x < y, y, x)
            case "minimum" | "and", x, y:
                return z3.If(x < y, x, y)
            case "clamp", low, x, high:
                return self._real_op("minimum", [self._real_op("maximum", [x, low]), high])
            case "not", x:
                return 1 - x
            case "is_finite", _:
                return _ONE
            case "sqrt", x:
                root = z3.FreshReal()
                self.domain.append(x >= 0)
                self.roots.append(z3.Implies(x >= 0, z3.And(root >= 0, root * root == x)))
                return root
            case "rsqrt", x:
                return self._inverse((self._real_op("sqrt", [x]), _ZERO))[0]
        raise _NotAlgebraic

    def _power(self, term: Term, base: Number) -> Number:
        if not isinstance(term.operands[1].pattern, Splat):
            raise _NotAlgebraic
        exponent = complex(value_of(term.operands[1]))
        if exponent.real % 1 and not term.element.is_complex:
            base, exponent = (self._real_op("sqrt", [base[0]]), _ZERO), 2 * exponent
        if exponent.imag or exponent.real % 1 or abs(exponent) > _LARGEST_EXPONENT:
            raise _NotAlgebraic
        power = reduce(_product, [base] * int(abs(exponent)), (_ONE, _ZERO))
        return self._inverse(power) if exponent.real < 0 else power

    def _inverse(self, number: Number) -> Number:
        a, b = map(z3.simplify, number)
        self.domain.append(z3.Or(a != 0, b != 0))
        return (1 / a, _ZERO) if b.eq(_ZERO) else (a / (a * a + b * b), -b / (a * a + b * b))


def _product(x: Number, y: Number) -> Number:
    return x[0] * y[0] - x[1] * y[1], x[0] * y[1] + x[1] * y[0]


def _truth(condition: Any) -> Number:
    return z3.If(condition, _ONE, _ZERO), _ZERO
