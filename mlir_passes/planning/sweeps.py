"""Windows that move along one axis of a tensor at an even pace, and never overlap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Sweep(NamedTuple):
    """The windows start at `starts` on `axis`, in falling order if it `is_backward`."""

    axis: int
    starts: range
    is_backward: bool


def sweep_of(starts: np.ndarray, window: Sequence[int]) -> Sweep | None:
    """`starts` has a row for each window. Windows wider than 1 must leave no gaps.

    >>> sweep_of(np.array([[0, 4], [0, 2], [0, 0]]), (3, 2))
    Sweep(axis=1, starts=range(0, 5, 2), is_backward=True)
    """
    steps = np.diff(starts, axis=0)
    moving = np.flatnonzero(steps[0])
    if len(moving) != 1 or (steps != steps[0]).any():
        return None
    axis = int(moving[0])
    step, column = int(steps[0, axis]), starts[:, axis]
    if window[axis] not in (1, abs(step)):
        return None
    return Sweep(axis, range(int(column.min()), int(column.max()) + 1, abs(step)), step < 0)
