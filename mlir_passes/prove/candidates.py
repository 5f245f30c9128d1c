"""The inputs on which a claim is tried: every one if they are few enough, or else a sample."""

import math
from collections.abc import Mapping
from functools import cache

import numpy as np

from mlir_passes.datatypes.elements import ELEMENTS, Element
from mlir_passes.numerics import FAST
from mlir_passes.prove.claims import Claim, value_of
from mlir_passes.prove.evaluator import stored
from mlir_passes.prove.terms import Term
from mlir_passes.rewrite.patterns import Splat
from mlir_passes.verify.inputs import Style, draw

Inputs = Mapping[Term, np.ndarray]

_MOST_CASES = 2**24
_SAMPLE = 2**12
_EIGHT_BITS = ELEMENTS["f8E5M2"]
# Samples of real numbers reach this many powers of two on each side of 1.
_REAL_RANGE = 20


def every_input(claim: Claim) -> Inputs | None:
    """Each variable lies along an axis of its own."""
    variables = claim.variables
    if math.prod(2**term.element.bits for term in variables) > _MOST_CASES:
        return None
    return {term: _every_value(term.element).reshape(-1, *[1] * axis) for axis, term in enumerate(variables)}


def sampled_inputs(claim: Claim) -> Inputs:
    rng = np.random.default_rng(0)
    count = _SAMPLE // 8 if claim.level is FAST else _SAMPLE
    styles = [Style.SIGNED, Style.POSITIVE, Style.SMALL]
    styles += [] if claim.level is FAST else [Style.EDGES, Style.EDGES, Style.WIDE, Style.WIDE]

    def column(element: Element) -> np.ndarray:
        parts = [stored(draw(rng, (count,), element.dtype, style, ()), element) for style in styles]
        parts.append(rng.choice(_landmarks(claim, element), 2 * count))
        if claim.level is FAST and element.is_inexact:
            magnitudes = np.ldexp(rng.uniform(-2, 2, count), rng.integers(-_REAL_RANGE, _REAL_RANGE, count))
            parts.append(stored(magnitudes, element))
        elif element.is_complex:
            parts.append(rng.choice(_every_value(_EIGHT_BITS), 2 * count).view(complex))
        else:
            parts.append(parts[0])
        return rng.permutation(np.concatenate(parts))

    return {term: column(term.element) for term in claim.variables}


@cache
def _every_value(element: Element) -> np.ndarray:
    patterns = np.arange(2**element.bits).astype(f"u{element.dtype.itemsize}")
    return stored(patterns.view(element.dtype) if element.is_float else patterns, element)


def _landmarks(claim: Claim, element: Element) -> np.ndarray:
    """The rule's constants, what one op makes of them, and the neighbours of all those."""
    splats = [term for side in (claim.left, claim.right) for term in side.walk() if isinstance(term.pattern, Splat)]
    constants = [0, 1, *(value_of(term).real for term in splats)]
    if not element.is_inexact:
        whole = [int(constant) for constant in constants if math.isfinite(constant)]
        combined = {x for a in whole for b in whole for x in (a + b, a - b, a * b, a // (b or 1))}
        near = [(x + step) % 2**64 for x in sorted(combined) for step in (-1, 0, 1)]
        return stored(np.array(near, np.uint64), element)
    c, other = np.array(constants, float), np.array(constants, float)[:, None]
    points = np.unique([c + other, c - other, c * other, c / other])
    points = np.concatenate([points, np.sqrt(c), *(inverse(c.astype(np.longdouble)) for inverse in (np.exp, np.log))])
    points, eps = np.concatenate([points, -points]), float(element.finfo.eps)
    return stored(np.outer(points[np.isfinite(points)], [1, 1, 1, 1 - eps, 1 + eps, 0.5, 2]).ravel(), element)
