"""Whether one result keeps the promise of a numerics level towards another."""

import ml_dtypes
import numpy as np

from mlir_passes.verify.protocol import Engine, element_of, epsilon

LAST_BITS_ULPS = 4
# How many times as far as in a noisy run an element may move. A back end also has its own library functions.
_SPREADS, _SHIPPED_SPREADS = 4, 16


class ResultCheck:
    """One result of one run. Each element that differs is a `suspect`, until a noisy run excuses it."""

    def __init__(
        self, before: np.ndarray, after: np.ndarray, numerics: str, engine: Engine = Engine.INTERPRETER
    ) -> None:
        self.before, self.after = before, after
        self._inexact = element_of(before.dtype).is_inexact
        self._spreads = _SHIPPED_SPREADS if engine.is_shipped else _SPREADS
        want, got = before.reshape(-1), after.reshape(-1)
        # How many elements say something, by agreeing or by being suspects.
        self.telling: int = before.size
        if not self._inexact:
            self._at = np.flatnonzero(want != got)
        else:
            defined = np.isfinite(want) if numerics == "fast" else ~np.isnan(want)
            self.telling = int(np.count_nonzero(defined))
            same = (same_bits if numerics == "exact" else _same_value)(want, got)
            self._at = np.flatnonzero(~same & defined if numerics == "fast" else ~same)
        self._want = self._picked(before)
        if self._inexact and numerics != "exact":
            info, eps = ml_dtypes.finfo(before.dtype), epsilon(before.dtype)
            least = float(info.smallest_subnormal)
            if engine is not Engine.INTERPRETER:
                # Subnormals are flushed, and any term of a sum may be one. f16 is computed in a wider type.
                least = float(info.smallest_normal) / eps if info.nexp >= 8 else LAST_BITS_ULPS * least
            slack = min(LAST_BITS_ULPS * eps, max(eps, 1 / 32)) * np.abs(self._want) + least
            self._error = np.abs(self._picked(after) - self._want)
            self._excess = np.where(np.isfinite(self._error), self._error - slack, np.inf)
            self._keep(self._excess > 0)

    @property
    def suspect(self) -> np.ndarray:
        """True for each element that is still in doubt."""
        return np.ones(len(self._at), bool)

    def excuse(self, noisy: np.ndarray, *, of_second: bool = False) -> None:
        """Clear the elements that moved about as far in `noisy`, a run of one program that rounded otherwise."""
        other, base = self._picked(noisy), self._picked(self.after) if of_second else self._want
        if not self._inexact:
            excused = other != base
            self.telling -= int(np.count_nonzero(excused))
            self._at, self._want = self._at[~excused], self._want[~excused]
            return
        spread = np.abs(other - base)
        excused = np.isfinite(spread) & (self._excess <= self._spreads * spread)
        if not of_second:
            excused |= ~np.isfinite(spread) & ~_same_value(base, other)
        # So wide a margin shows no fault, but no agreement either.
        self.telling -= int(np.count_nonzero(excused & ~(self._error < np.abs(self._want) / 2) & ~np.isnan(self._want)))
        self._keep(~excused)

    def first_difference(self) -> str:
        at = np.unravel_index(self._at[0], self.before.shape)
        position = f" at [{', '.join(map(str, at))}]" if at else ""
        count = f" ({len(self._at)} of {self.before.size} elements differ)" if at else ""
        return f"{position} was {self.before[at]!s} and is now {self.after[at]!s}{count}"

    def _keep(self, chosen: np.ndarray) -> None:
        self._at, self._want = self._at[chosen], self._want[chosen]
        self._error, self._excess = self._error[chosen], self._excess[chosen]

    def _picked(self, array: np.ndarray) -> np.ndarray:
        picked = array.reshape(-1)[self._at]
        return picked.astype(np.complex128 if array.dtype.kind == "c" else np.float64) if self._inexact else picked


def _same_value(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return (a == b) | np.isnan(a) & np.isnan(b)


def same_bits(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    if a.dtype.kind == "c":
        return same_bits(a.real, b.real) & same_bits(a.imag, b.imag)
    return (a == b) & (np.signbit(a) == np.signbit(b)) | np.isnan(a) & np.isnan(b)
