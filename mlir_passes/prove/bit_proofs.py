"""Proving a claim with z3's theories of bit-vectors and IEEE floats.

An op that has no theory becomes a function of which nothing is known. A proof then still holds, but a counterexample
may not, so the caller evaluates each one.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import z3

from mlir_passes.datatypes.elements import Element
from mlir_passes.numerics import EXACT
from mlir_passes.prove.claims import Claim, value_of
from mlir_passes.prove.evaluator import stored
from mlir_passes.prove.terms import Term, op_name
from mlir_passes.rewrite.patterns import Apply, Splat

_NEAREST = z3.RNE()

# The real part alone, or the real and imaginary parts.
Parts = tuple[Any, ...]


def decide(claim: Claim, effort: int) -> bool | dict[Term, np.ndarray]:
    """True for a proof, the values of the variables for a likely counterexample, or False if z3 gives up."""
    zeros_are_alike = claim.level is not EXACT and claim.left.element.is_inexact
    pairs = zip(_translated(claim.left), _translated(claim.right))
    differs = z3.Or([z3.And(a != b, z3.Not(z3.fpEQ(a, b))) if zeros_are_alike else a != b for a, b in pairs])
    assumptions = [
        _GUARDS[name](terms[0].element, *(_translated(term)[0] for term in terms))
        for name, terms in claim.assumptions
        if not terms[0].element.is_complex
    ]
    # Splitting cases and multiplying out settle many identities that are hard bit by bit.
    cases = differs
    for (bit,) in (_translated(term) for term in claim.variables if term.element.is_bool):
        cases = z3.Or([z3.substitute(cases, (bit, z3.BitVecVal(value, 1))) for value in (0, 1)])
    if z3.is_false(z3.simplify(cases, som=True)):
        return True
    solver = z3.SimpleSolver()
    solver.set(rlimit=effort)
    verdict = solver.check(z3.And(differs, *assumptions))
    if verdict != z3.sat:
        return bool(verdict == z3.unsat)
    return {term: _concrete(solver.model(), term) for term in claim.variables}


def _concrete(model: Any, term: Term) -> np.ndarray:
    element = term.element.part
    numbers: list[Any] = []
    for part in _translated(term):
        value = model.eval(part, model_completion=True)
        if element.is_float and value.isNaN():
            numbers.append(np.nan)
        else:
            bits = z3.simplify(z3.fpToIEEEBV(value) if element.is_float else value).as_long()
            pattern = np.array(bits, f"u{element.dtype.itemsize}")
            numbers.append(pattern.view(element.dtype).item() if element.is_float else pattern)
    return stored(complex(*numbers) if term.element.is_complex else numbers[0], term.element)


def _sort(element: Element) -> Any:
    return z3.FPSort(element.finfo.nexp, element.finfo.nmant + 1) if element.is_inexact else z3.BitVecSort(element.bits)


def _translated(term: Term) -> Parts:
    pattern, element, sort = term.pattern, term.element, _sort(term.element)
    count = 1 + element.is_complex
    if isinstance(pattern, Splat):
        value = value_of(term)
        if not element.is_inexact:
            return (z3.BitVecVal(int(value), sort),)
        return tuple(
            z3.fpFPToFP(_NEAREST, z3.FPVal(float(x), z3.Float64()), sort) for x in (value.real, value.imag)[:count]
        )
    if not isinstance(pattern, Apply):
        return tuple(z3.Const(f"{pattern}.{i}", sort) for i in range(count))
    operands = list(map(_translated, term.operands))
    if known := _applied(pattern, term.operands[-1].element, operands):
        return known
    flat = [part for operand in operands for part in operand]
    sorts = [part.sort() for part in flat]
    return tuple(z3.Function(f"{op_name(pattern)}.{i}", *sorts, sort)(*flat) for i in range(count))


def _applied(pattern: Apply, source: Element, operands: list[Parts]) -> Parts | None:
    name = op_name(pattern)
    if pattern.direction:
        tests = [_compared(pattern.direction, source, *pair) for pair in zip(*operands)]
        return (_bit((z3.Or if pattern.direction == "NE" else z3.And)(tests)),)
    if name == "select":
        return tuple(z3.If(operands[0][0] == 1, *pair) for pair in zip(*operands[1:]))
    if name == "complex":
        return operands[0] + operands[1]
    if name in ("real", "imag"):
        return ((*operands[0], z3.fpPlusZero(_sort(source)))[name == "imag"],)
    if name == "square":
        name, operands = "multiply", operands * 2
    table = _float_ops(source) if source.is_inexact else _integer_ops(source)
    if name not in table or (source.is_complex and name not in ("add", "subtract", "negate")):
        return None
    return tuple(table[name](*parts) for parts in zip(*operands))


def _bit(condition: Any) -> Any:
    return z3.If(condition, z3.BitVecVal(1, 1), z3.BitVecVal(0, 1))


def _compared(direction: str, element: Element, x: Any, y: Any) -> Any:
    if direction in ("EQ", "NE"):
        equal = z3.fpEQ(x, y) if element.is_inexact else x == y
        return equal if direction == "EQ" else z3.Not(equal)
    has_sign = element.is_inexact or element.is_signed
    return (getattr(operator, direction.lower()) if has_sign else getattr(z3, f"U{direction}"))(x, y)


def _ordered(element: Element, x: Any, y: Any) -> Any:
    if not element.is_inexact:
        return _compared("LE", element, x, y)
    return z3.And(x <= y, z3.Or(z3.fpIsNegative(x), z3.fpIsPositive(y)))


def _non_negative(element: Element, x: Any) -> Any:
    return z3.Not(z3.fpIsNegative(x)) if element.is_inexact else _compared("GE", element, x, 0)


_GUARDS: dict[str, Callable[..., Any]] = {"non_negative": _non_negative, "ordered": _ordered}


def _extrema(element: Element) -> dict[str, Callable[..., Any]]:
    def second_if(is_better: Any, x: Any, y: Any) -> Any:
        return z3.If(z3.Or(z3.fpIsNaN(y), is_better) if element.is_inexact else is_better, y, x)

    def maximum(x: Any, y: Any) -> Any:
        return second_if(_ordered(element, x, y), x, y)

    def minimum(x: Any, y: Any) -> Any:
        return second_if(_ordered(element, y, x), x, y)

    return {"maximum": maximum, "minimum": minimum, "clamp": lambda low, x, high: minimum(maximum(x, low), high)}


def _integer_ops(element: Element) -> dict[str, Callable[..., Any]]:
    """As in XLA, a division by zero gives all ones, and its remainder is the dividend."""
    signed = element.is_signed
    return {
        **_extrema(element), "add": operator.or_ if element.is_bool else operator.add, "subtract": operator.sub,
        "multiply": operator.mul, "negate": operator.neg, "abs": lambda x: z3.If(x < 0, -x, x),
        "divide": lambda x, y: z3.If(y == 0, -1, x / y if signed else z3.UDiv(x, y)),
        "remainder": z3.SRem if signed else z3.URem, "sign": lambda x: z3.If(x > 0, 1, x >> element.bits - 1),
        "and": operator.and_, "or": operator.or_, "xor": operator.xor, "not": operator.invert,
        "shift_left": operator.lshift, "shift_right_arithmetic": operator.rshift, "shift_right_logical": z3.LShR,
    }  # fmt: skip


def _float_ops(element: Element) -> dict[str, Callable[..., Any]]:
    def rounded(function: Callable[..., Any], mode: Any = _NEAREST) -> Callable[..., Any]:
        return lambda *operands: function(mode, *operands)

    return {
        **_extrema(element), "add": rounded(z3.fpAdd), "subtract": rounded(z3.fpSub), "multiply": rounded(z3.fpMul),
        "divide": rounded(z3.fpDiv), "sqrt": rounded(z3.fpSqrt), "negate": z3.fpNeg, "abs": z3.fpAbs,
        "floor": rounded(z3.fpRoundToIntegral, z3.RTN()), "ceil": rounded(z3.fpRoundToIntegral, z3.RTP()),
        "is_finite": lambda x: _bit(z3.Not(z3.Or(z3.fpIsNaN(x), z3.fpIsInf(x)))),
    }  # fmt: skip
