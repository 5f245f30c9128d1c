"""Stretches of a sequence that repeat."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np


class Repeat(NamedTuple):
    """From `start + period` up to `stop`, each item is like the one a period before it."""

    start: int
    stop: int
    period: int


def stretches(is_like: np.ndarray, period: int, fewest: int, offset: int = 0) -> Iterator[Repeat]:
    """Those of at least `fewest` periods, where `is_like[i]` compares item `offset + i` with the one a period on.

    >>> list(stretches(np.array([0, 1, 1, 1, 1, 0, 1], bool), 2, 3))
    [Repeat(start=1, stop=7, period=2)]
    """
    edges = np.flatnonzero(np.diff(is_like, prepend=False, append=False)).reshape(-1, 2)
    for start, stop in edges[edges[:, 1] - edges[:, 0] >= (fewest - 1) * period].tolist():
        yield Repeat(offset + start, offset + stop + period, period)


def repeats_in(items: Sequence[int], fewest: int, shortest: int, longest_period: int) -> list[Repeat]:
    """The stretches of `fewest` periods and `shortest` items or more, in order, each with its least period.

    >>> repeats_in([9, 1, 2, 1, 2, 1, 2, 1, 2, 7, 7, 7, 7], 2, 4, 8)
    [Repeat(start=1, stop=9, period=2), Repeat(start=9, stop=13, period=1)]
    """
    array, found = np.array(items), dict[tuple[int, int], Repeat]()
    for period in range(1, min(len(array) // fewest, longest_period) + 1):
        for repeat in stretches(array[period:] == array[:-period], period, fewest):
            if repeat.stop - repeat.start >= shortest:
                found.setdefault(repeat[:2], repeat)
    return sorted(found.values())


def narrowest_cut(lives: Sequence[tuple[int, int, int]], period: int) -> int:
    """The place in a period before which the least is alive. Each life has a place, a length and a weight.

    >>> narrowest_cut([(0, 2, 5), (1, 1, 5), (2, 3, 1)], 3)
    0
    """
    weights = np.zeros(period, int)
    for place, length, weight in lives:
        np.add.at(weights, np.arange(place + 1, place + length + 1) % period, weight)
    return int(weights.argmin())
