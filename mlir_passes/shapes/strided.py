"""Evenly spaced elements of a row-major array, as the nested loops that visit them. No size is 0 or unknown."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple


class Run(NamedTuple):
    """One loop. Lists of them start with the outermost."""

    size: int
    stride: int


def axes_of(shape: Sequence[int]) -> list[Run]:
    """The loop of each axis.

    >>> axes_of((2, 3))
    [Run(size=2, stride=3), Run(size=3, stride=1)]
    """
    return [Run(size, prod(shape[axis + 1 :])) for axis, size in enumerate(shape)]


def merged(runs: Iterable[Run]) -> list[Run]:
    """The fewest loops that visit the same elements in the same order."""
    found: list[Run] = []
    for size, stride in runs:
        if size > 1:
            outer = found.pop().size if found and found[-1].stride == size * stride else 1
            found.append(Run(outer * size, stride))
    return found


def split(runs: Sequence[Run], shape: Iterable[int]) -> list[list[Run]] | None:
    """The loops that make up each axis of `shape`, or None if an axis ends within a turn of one.

    >>> split([Run(6, 1)], (2, 1, 3))
    [[Run(size=2, stride=3)], [], [Run(size=3, stride=1)]]
    """
    waiting, groups = list(reversed(runs)), []
    for needed in shape:
        group = []
        while needed > 1:
            size, stride = waiting.pop()
            if max(size, needed) % min(size, needed):
                return None
            if size > needed:
                waiting.append(Run(size // needed, stride))
                size, stride = needed, stride * size // needed
            group.append(Run(size, stride))
            needed //= size
        groups.append(group)
    return groups


def runs_of_box(shape: Sequence[int], box: Sequence[range]) -> tuple[int, list[Run]]:
    """The index of a slice's first element, and the fewest loops that visit the rest."""
    axes = list(zip(box, axes_of(shape)))
    first = sum(taken.start * axis.stride for taken, axis in axes)
    return first, merged(Run(len(taken), taken.step * axis.stride) for taken, axis in axes)


def box_of_runs(shape: Sequence[int], first: int, runs: Sequence[Run]) -> list[range] | None:
    """The slice whose elements the loops visit in order, if there is one. Strides are positive.

    >>> box_of_runs((3, 4), 1, [Run(3, 4)])
    [range(0, 3), range(1, 2)]
    """
    runs = merged(runs)
    last = first + sum((size - 1) * stride for size, stride in runs)
    # If there is such a slice, its corners are the first and last element, and each step but 1 is that of a loop.
    box = []
    for size, unit in axes_of(shape):
        start, end = first // unit % size, last // unit % size
        steps = [stride // unit for _, stride in runs if unit <= stride < unit * size]
        box.append(range(start, end + 1, min(steps, default=1)))
    return box if all(box) and runs_of_box(shape, box) == (first, runs) else None


def runs_of_indices(indices: Sequence[int]) -> list[Run] | None:
    """The loops that visit these indices, starting from the first.

    >>> runs_of_indices([4, 4, 2, 2, 0, 0])
    [Run(size=3, stride=-2), Run(size=2, stride=0)]
    """
    runs: list[Run] = []
    while len(indices) > 1:
        stride = indices[1] - indices[0]
        size = next((i for i in range(2, len(indices)) if indices[i] - indices[i - 1] != stride), len(indices))
        if len(indices) % size or any(indices[i] - indices[i - 1] != stride for i in range(len(indices)) if i % size):
            return None
        runs.insert(0, Run(size, stride))
        indices = indices[::size]
    return runs
