"""Looking for a counterexample by evaluating a claim: on every input if they are few enough, or else on a sample."""

import math
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from mlir_passes.datatypes.elements import ELEMENTS, Element
from mlir_passes.numerics import EXACT, FAST
from mlir_passes.prove.claims import Claim
from mlir_passes.prove.numeric import Evaluator, stored
from mlir_passes.prove.terms import Term
from mlir_passes.verify.inputs import Style, draw
from mlir_passes.verify.tolerance import LAST_BITS_ULPS, same_bits

Inputs = Mapping[Term, np.ndarray]

_MOST_CASES = 2**24
_SAMPLE = 2**14
_EIGHT_BITS = ELEMENTS["f8E5M2"]


@cache
def _every_value(element: Element) -> np.ndarray:
    """For a complex type, every value whose parts are 8-bit floats."""
    if element.is_complex:
        parts = np.meshgrid(*[_every_value(_EIGHT_BITS)] * 2)
        return np.stack(parts, -1).view(complex).ravel()
    return stored(np.arange(2**element.bits).astype(f"u{element.dtype.itemsize}").view(element.dtype), element)


def every_input(claim: Claim) -> Inputs | None:
    """Each variable lies along an axis of its own."""
    variables = claim.variables
    if math.prod(2 ** (16 if term.element.is_complex else term.element.bits) for term in variables) > _MOST_CASES:
        return None
    return {term: _every_value(term.element).reshape(-1, *[1] * axis) for axis, term in enumerate(variables)}


def sampled_inputs(claim: Claim) -> Inputs:
    rng = np.random.default_rng(0)
    styles = [Style.SIGNED, Style.POSITIVE, Style.SMALL]
    if claim.level is not FAST:
        styles += [Style.EDGES, Style.WIDE, Style.WIDE]
    count = _SAMPLE // 16 if claim.level is FAST else _SAMPLE

    def column(element: Element) -> np.ndarray:
        values = np.concatenate([draw(rng, (count,), element.dtype, style, ()) for style in styles])
        return stored(rng.permutation(values), element)

    return {term: column(term.element) for term in claim.variables}


def counterexample(claim: Claim, inputs: Inputs) -> str | None:
    evaluate = Evaluator(inputs)
    left, right = evaluate(claim.left), evaluate(claim.right)
    if claim.level is EXACT:
        kept = same_bits(left, right) if claim.left.element.is_inexact else left == right
    elif claim.level is FAST:
        kept = _equal_as_reals(claim, evaluate)
    else:
        kept = _within_rounding(claim, inputs, right)
        for zero in (0.0, -0.0):
            if not kept.all():
                resigned = {
                    term: np.where(x == 0, zero, x) if term.element.is_float else x for term, x in inputs.items()
                }
                kept = kept | _within_rounding(claim, resigned, right)
    broken, left, right, *columns = np.broadcast_arrays(~kept & evaluate.assumed(claim), left, right, *inputs.values())
    if not broken.any():
        return None
    at = np.unravel_index(np.argmax(broken), broken.shape)
    given = ", ".join(f"{term.pattern} = {column[at]}" for term, column in zip(inputs, columns))
    return f"in {claim.subject}, {given or 'it'} gives {left[at]} before and {right[at]} after"


def _equal_as_reals(claim: Claim, evaluate: Evaluator) -> Any:
    """Nothing is promised outside the domain of the left side."""
    kept = np.isclose(evaluate(claim.right), evaluate(claim.left), rtol=1e-6, atol=1e-9)
    for term in claim.left.walk():
        kept = kept | ~np.isfinite(evaluate(term))
    return kept


def _within_rounding(claim: Claim, inputs: Inputs, after: np.ndarray) -> Any:
    """Whether `after` is in the last bits of the left side, or no further than that is from the unrounded result."""
    element = claim.left.element
    before, ideal = Evaluator(inputs)(claim.left), Evaluator(inputs, rounds=False)(claim.left)
    if not element.is_inexact:
        return (after == before) | (after == ideal)
    info, kept = element.finfo, np.True_
    for part in (np.real, np.imag) if element.is_complex else (np.real,):
        # An infinity counts as the next value after the largest.
        old, new, true = (np.clip(part(x), -float(info.max), float(info.max)) for x in (before, after, ideal))
        slack = LAST_BITS_ULPS * (float(info.eps) * abs(old) + float(info.smallest_subnormal))
        is_closer = (abs(new - true) <= abs(old - true) + slack) & np.isfinite(part(before)) & np.isfinite(part(after))
        kept = kept & (np.isnan(old) & np.isnan(new) | (abs(new - old) <= slack) | is_closer)
    return kept
