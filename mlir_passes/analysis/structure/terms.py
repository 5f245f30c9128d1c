"""Reading arithmetic without regard to its order and grouping."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.ops.elementwise import Add, Divide, Multiply, Negate, Power, Subtract
from mlir_passes.ir.values import Value

# No pattern nests sums or products deeper.
_DEPTH = 6
# A coefficient may be the rounded product of a few rounded numbers, or be typed with six digits.
_ULPS, _DIGITS = 2, 2e-6


def is_about(found: float, wanted: float, element: Element) -> bool:
    return abs(found - wanted) <= max(_ULPS * float(element.finfo.eps), _DIGITS) * abs(wanted)


def unscaled(x: Value) -> tuple[float, Any]:
    """`c` and `y` such that `x = c * y`, if one op scales. Otherwise 1 and `x`."""
    if isinstance(x, Negate):
        return -1.0, x.operand
    if isinstance(x, Divide) and x.rhs.splat:
        return 1 / x.rhs.splat, x.lhs
    if isinstance(x, Multiply):
        for factor in x.operands:
            if factor.splat is not None:
                return factor.splat, x.other(factor)
    return 1.0, x


def unshifted(x: Value) -> tuple[float, Any]:
    """`c` and `y` such that `x = y + c`, if one op adds a splat. Otherwise 0 and `x`."""
    for term in x.operands if isinstance(x, Add) else ():
        if term.splat is not None:
            return term.splat, x.other(term)  # type: ignore[attr-defined]
    return 0.0, x


def factors_of(x: Value, opens: Callable[[Value], bool], depth: int = _DEPTH) -> tuple[float, list[Any]]:
    """The constant factor of `x` and the others. Products within it are taken apart if `opens` says so."""
    scale, rest = unscaled(x)
    parts = [rest] if rest is not x else x.operands if isinstance(x, Multiply) else []
    factors = [] if parts else [x]
    for part in parts:
        inner_scale, inner = factors_of(part, opens, depth - 1) if depth and opens(part) else (1.0, [part])
        scale *= inner_scale
        factors += inner
    return scale, factors


def terms_of(x: Value, depth: int = 2) -> list[tuple[int, Any]]:
    """The terms of a sum with their signs. A sum within it is taken apart if nothing else uses it."""
    if not isinstance(x, Add | Subtract):
        return [(1, x)]
    return [
        (sign * inner_sign, term)
        for sign, part in zip((1, 1 if isinstance(x, Add) else -1), x.operands)
        for inner_sign, term in (terms_of(part, depth - 1) if depth and part.use_count == 1 else [(1, part)])
    ]


def coefficients_of(y: Value, x: Value, depth: int = _DEPTH) -> np.ndarray | None:
    """`y` as a polynomial in `x`, from the constant term up."""
    if y is x or y.splat is not None:
        return np.array([0.0, 1.0] if y is x else [y.splat])
    if not depth or not isinstance(y, Add | Subtract | Multiply | Divide | Negate | Power):
        return None
    first = coefficients_of(y.operands[0], x, depth - 1)
    if first is None or isinstance(y, Negate):
        return None if first is None else -first
    algebra = np.polynomial.polynomial
    if isinstance(y, Power):
        return algebra.polypow(first, int(y.rhs.splat)) if y.rhs.splat in (2, 3) else None
    if isinstance(y, Divide):
        return first / y.rhs.splat if y.rhs.splat else None
    second = coefficients_of(y.rhs, x, depth - 1)
    combine: Any = {Add: algebra.polyadd, Subtract: algebra.polysub, Multiply: algebra.polymul}[type(y)]
    with np.errstate(all="ignore"):
        return None if second is None else combine(first, second)
