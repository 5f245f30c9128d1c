"""The error function, which torch-mlir writes out as a quotient of polynomials."""

import math

import numpy as np

from mlir_passes.analysis.structure.terms import coefficients_of
from mlir_passes.datatypes.elements import F32, FLOAT
from mlir_passes.ir.ops.elementwise import Clamp, Convert, Divide, Multiply, Unary
from mlir_passes.ir.values import VIEWS
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import SIMPLIFY
from mlir_passes.rewrite.rule import group, rule

group("structure", SIMPLIFY)

# Beyond this, the function is within an ulp of 1 in f32.
_LEAST_BOUND = 3.8
_DEPTH, _POINTS, _TOLERANCE = 20, 256, 4e-7


@rule("quotient-to-erf", on=FLOAT, numerics=ROUNDING, dynamic=True, at=1)
def quotient_to_erf(op: Clamp, quotient: Divide, b: Builder) -> Outcome:
    """clamp(-1, p(z) / q(z), 1) with z = clamp(x) -> chlo.erf(x), when the values agree and the back end fuses GELU"""
    if not _is_wanted("quotient-to-erf", b):
        return None
    odd = quotient.lhs
    z = next((x for x in odd.operands if isinstance(x, Clamp)), None) if isinstance(odd, Multiply) else None
    if z is None or op.element is not F32 or (op.low.splat, op.high.splat) != (-1, 1):
        return Decline("it is not a quotient in f32, between -1 and 1, whose numerator is a multiple of a clamp")
    bound = z.high.splat
    if bound is None or not _LEAST_BOUND <= bound < math.inf or z.low.splat != -bound:
        return Decline("the argument is not clamped where the function is flat")
    above, below = (coefficients_of(x, z, _DEPTH) for x in quotient.operands)
    if above is None or below is None or not _is_erf(above, below, bound):
        return Decline("it is another function")
    return b.op(VIEWS["chlo.erf"], [z.operand], op.type)


@rule("erf-in-own-type", on=FLOAT, numerics=ROUNDING, dynamic=True)
def erf_in_own_type(op: Convert, wide: Unary, b: Builder) -> Outcome:
    """convert(chlo.erf(convert(x))) -> chlo.erf(x), for f16 or bf16, when the back end fuses GELU"""
    if wide.name != "chlo.erf" or not _is_wanted("erf-in-own-type", b):
        return None
    x = wide.operand
    if not isinstance(x, Convert) or x.operand.type is not op.type or op.element.bits != 16 or wide.element is not F32:
        return Decline("the argument is not widened to f32 from the 16 bits of the result")
    return b.op(type(wide), [x.operand], op.type)


def _is_wanted(name: str, b: Builder) -> bool:
    return name in b.named_rules or (b.profile is not None and "gelu-erf" in b.profile.patterns)


@np.errstate(all="ignore")
def _is_erf(above: np.ndarray, below: np.ndarray, bound: float) -> bool:
    """A denominator whose coefficients have one sign, and are all even, has no pole between the points."""
    if below[1::2].any() or not below[0] or (below * below[0] < 0).any():
        return False
    points, value_at = np.linspace(-bound, bound, _POINTS), np.polynomial.polynomial.polyval
    found = np.clip(value_at(points, above) / value_at(points, below), -1, 1)
    return bool(np.allclose(found, list(map(math.erf, points)), rtol=_TOLERANCE, atol=0))
