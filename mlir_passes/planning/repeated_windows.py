"""What the window of a convolution meets, along one axis, when its input repeats."""

from typing import NamedTuple

import numpy as np


class Phases(NamedTuple):
    """A convolution of the input as it was before the repeat, which gives all phases at each of its `places`.

    `merging[k, m, p]` is 1 if in phase `p` the old tap `k` reads what the new tap `m` does. With the phases
    interleaved, the old results start after `skipped`.
    """

    merging: np.ndarray
    padding: tuple[int, int]
    places: int
    skipped: int

    @property
    def taps(self) -> int:
        return self.merging.shape[1]


def phases_of(size: int, times: int, window: int, low: int, outputs: int) -> Phases:
    """For an input of `size` whose elements each come `times` times, and which is then padded by `low`.

    >>> plan = phases_of(5, 2, 3, 1, 10)
    >>> plan.taps, plan.padding, plan.places, plan.skipped
    (2, (1, 1), 6, 1)
    """
    reached = (np.arange(window)[:, None] + np.arange(times)) // times
    taps = int(reached.max()) + 1
    first, last = -low // times, (outputs - 1 - low) // times
    merging = reached[:, None] == np.arange(taps)[:, None]
    return Phases(merging.astype(np.int8), (-first, last + taps - size), last - first + 1, -low % times)


def taps_inside(size: int, window: int, stride: int, low: int, outputs: int) -> np.ndarray:
    """For each result and each tap, 1 if the tap reads the input and 0 if it reads padding.

    >>> taps_inside(3, 3, 1, 1, 3).tolist()
    [[0, 1, 1], [1, 1, 1], [1, 1, 0]]
    """
    places = np.arange(outputs)[:, None] * stride + np.arange(window) - low
    return ((places >= 0) & (places < size)).astype(np.int8)
