"""Whether a form gives the original's results, judged without another compilation.

How far an element may move follows from its type, and from how far it moves when the arguments change in their last
bits. That is coarser than the noise that `--verify` measures, and has a bound that no noise lifts.
"""

from collections.abc import Callable, Sequence

import numpy as np

from mlir_passes.verify.protocol import element_of, epsilon

_ULPS, _SPREADS = 512, 16
# The bound, as a share of a result's largest element, or for narrow types in ulps of it.
_MOST_SHARE, _MOST_NARROW_ULPS = 1e-3, 8
# Off the CPU, products of f32 keep only this much by default.
_ACCELERATOR_EPSILON = 2.0**-10

Results = Sequence[np.ndarray]


class Reference:
    """`shaken` gives the original's results on arguments that were `nudged`, if it has any."""

    def __init__(self, results: Results, shaken: Callable[[], Results | None], is_fast: bool, is_cpu: bool) -> None:
        self._results, self._shaken, self._is_fast, self._is_cpu = results, shaken, is_fast, is_cpu

    def difference(self, found: Results) -> str | None:
        if [(x.shape, x.dtype) for x in found] != [(x.shape, x.dtype) for x in self._results]:
            return "their types differ"
        for index, (want, got) in enumerate(zip(self._results, found)):
            with np.errstate(all="ignore"):
                wrong = self._wrong(index, want, got) if element_of(want.dtype).is_inexact else want != got
            if wrong.any():
                at = np.unravel_index(np.argmax(wrong), want.shape)
                position = f" at [{', '.join(map(str, at))}]" if at else ""
                return f"result {index}{position} was {want[at]!s} and is now {got[at]!s}"
        return None

    def _wrong(self, index: int, want: np.ndarray, got: np.ndarray) -> np.ndarray:
        eps = epsilon(want.dtype)
        if not self._is_cpu and element_of(want.dtype).part.bits == 32:
            eps = _ACCELERATOR_EPSILON
        want, got = _widened(want), _widened(got)
        finite = np.isfinite(want)
        size, error = np.where(finite, np.abs(want), 0), np.abs(got - want)
        # At `fast`, nothing is promised where the original leaves the real numbers.
        is_settled = (want == got) | (~finite if self._is_fast else np.isnan(want) & np.isnan(got))
        if is_settled.all():
            return ~is_settled
        bound = max(_MOST_SHARE, _MOST_NARROW_ULPS * eps) * size.max()
        allowed = _ULPS * eps * (size + size.mean())
        wrong = ~is_settled & ~(error <= np.minimum(allowed, bound))
        if wrong.any() and (error[wrong] <= bound).all() and (shaken := self._shaken()):
            spread = np.nan_to_num(np.abs(_widened(shaken[index]) - want), posinf=0)
            wrong &= error > allowed + _SPREADS * np.maximum(spread, spread.mean())
        return wrong


def nudged(array: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    if not element_of(array.dtype).is_inexact:
        return array
    with np.errstate(all="ignore"):
        factors = 1 + 2 * epsilon(array.dtype) * rng.integers(-1, 2, array.shape, np.int8)
        return np.asarray(_widened(array) * factors).astype(array.dtype)


def finite_share(results: Results) -> float:
    """The mean, over the results, of the share of their elements that can show a difference."""
    shares = [np.isfinite(x).mean() if element_of(x.dtype).is_inexact else 1 for x in results if x.size]
    return float(np.mean(shares)) if shares else 1.0


def _widened(array: np.ndarray) -> np.ndarray:
    return array if array.dtype.kind == "c" or array.dtype.itemsize >= 4 else array.astype(np.float32)
