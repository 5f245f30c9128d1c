"""Whether a claim keeps the promise of its level on given inputs."""

from typing import Any

import numpy as np

from mlir_passes.numerics import EXACT, FAST
from mlir_passes.prove.candidates import Inputs
from mlir_passes.prove.claims import Claim
from mlir_passes.prove.evaluator import Evaluator
from mlir_passes.prove.terms import op_name
from mlir_passes.rewrite.patterns import Apply
from mlir_passes.verify.tolerance import LAST_BITS_ULPS, same_bits

_NOISY_RUNS = 4
_FAR = 1e150


def counterexample(claim: Claim, inputs: Inputs) -> str | None:
    evaluate = Evaluator(inputs, rounds=claim.level is not FAST)
    left, right = evaluate(claim.left), evaluate(claim.right)
    if claim.level is EXACT:
        kept = same_bits(left, right) if claim.left.element.is_inexact else left == right
    elif claim.level is FAST:
        kept = _equal_as_reals(claim, inputs, evaluate)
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
    return f"in {claim.subject}, {given or 'it'} gives {_shown(left[at])} before and {_shown(right[at])} after"


def _shown(value: Any) -> Any:
    return complex(value) if np.iscomplexobj(value) else float(value) if isinstance(value, np.floating) else value


def _equal_as_reals(claim: Claim, inputs: Inputs, evaluate: Evaluator) -> Any:
    """Nothing is promised outside the domain of the left side, and nothing is known where a value is out of range."""
    left, right = evaluate(claim.left), evaluate(claim.right)
    excused: Any = left == right
    for term in claim.left.walk():
        excused = excused | ~np.isfinite(evaluate(term))
    for term in (*claim.left.walk(), *claim.right.walk()):
        if isinstance(term.pattern, Apply) and op_name(term.pattern) in ("exponential", "power"):
            size = abs(evaluate(term))
            excused = excused | (evaluate(term.operands[0]) != 0) & ((size > _FAR) | (size < 1 / _FAR))
    if not claim.left.element.is_inexact:
        return excused
    for seed in range(_NOISY_RUNS):
        noisy = Evaluator(inputs, rounds=False, noise=np.random.default_rng(seed))
        # Noise can take one side out of its domain, as in the whole exponent of a negative base.
        moves = noisy(claim.left) - left, noisy(claim.right) - right
        spread = sum(np.where(np.isnan(move), 0, abs(move)) for move in moves)
        excused = excused | np.isfinite(right) & (abs(right - left) <= spread)
    return excused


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
