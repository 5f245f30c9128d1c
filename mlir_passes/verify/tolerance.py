"""Whether one result keeps the promise of a numerics level towards another."""

import ml_dtypes
import numpy as np

from mlir_passes.verify.protocol import element_of, epsilon

LAST_BITS_ULPS = 4
_SPREADS = 4
_XLA_ULPS_OF_PEAK = 64


class ResultCheck:
    """One result of one run. Elements start as `suspect` if they differ, until noisy runs excuse them."""

    def __init__(self, before: np.ndarray, after: np.ndarray, numerics: str, *, of_peak: bool = False) -> None:
        self.before, self.after = before, after
        self.inexact = element_of(before.dtype).is_inexact
        self._want, self._got = self._widened(before), self._widened(after)
        if not self.inexact:
            self.telling = np.ones(before.size, bool)
            self.suspect = self._want != self._got
            return
        self.telling = np.isfinite(self._want) if numerics == "fast" else ~np.isnan(self._want)
        if numerics == "exact":
            self.suspect = ~same_bits(self._want, self._got)
            return
        self._error = np.abs(self._got - self._want)
        self._scale = np.abs(self._want)
        ulps = LAST_BITS_ULPS
        if of_peak:
            self._scale, ulps = self._scale[np.isfinite(self._scale)].max(initial=0), _XLA_ULPS_OF_PEAK
        info, eps = ml_dtypes.finfo(before.dtype), epsilon(before.dtype)
        least = float(info.smallest_normal if of_peak else info.smallest_subnormal)
        self._slack = min(ulps * eps, max(eps, 1 / 32)) * self._scale + least
        self.suspect = ~(_same_value(self._want, self._got) | np.isfinite(self._error) & (self._error <= self._slack))
        if numerics == "fast":
            self.suspect &= self.telling

    def excuse(self, noisy: np.ndarray) -> None:
        """Clear the elements that moved about as far in `noisy`, a run of the first program that rounded otherwise."""
        other = self._widened(noisy)
        if self.inexact:
            spread = np.abs(other - self._want)
            unstable = ~np.isfinite(spread) & ~_same_value(self._want, other)
            excused = unstable | np.isfinite(self._error) & (self._error <= self._slack + _SPREADS * spread)
            # So wide a margin shows no fault, but no agreement either.
            self.telling &= ~(self.suspect & excused & ~(self._error < self._scale / 2))
        else:
            excused = other != self._want
            self.telling &= ~(self.suspect & excused)
        self.suspect &= ~excused

    def first_difference(self) -> str:
        at = np.unravel_index(np.argmax(self.suspect), self.before.shape)
        position = f" at [{', '.join(map(str, at))}]" if at else ""
        count = f" ({np.count_nonzero(self.suspect)} of {self.suspect.size} elements differ)" if at else ""
        return f"{position} was {self.before[at]!s} and is now {self.after[at]!s}{count}"

    def _widened(self, array: np.ndarray) -> np.ndarray:
        flat = array.reshape(-1)
        return flat.astype(np.complex128 if array.dtype.kind == "c" else np.float64) if self.inexact else flat


def _same_value(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return (a == b) | np.isnan(a) & np.isnan(b)


def same_bits(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    if a.dtype.kind == "c":
        return same_bits(a.real, b.real) & same_bits(a.imag, b.imag)
    return (a == b) & (np.signbit(a) == np.signbit(b)) | np.isnan(a) & np.isnan(b)
