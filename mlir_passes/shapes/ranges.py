"""Evenly spaced indices along an axis, as slices take them and pads place them. Steps are positive."""

from collections.abc import Sequence
from math import gcd

from mlir_passes.shapes.strided import box_of_runs, runs_of_box


def intersect(a: range, b: range) -> range:
    """The indices in both.

    >>> list(intersect(range(1, 20, 2), range(0, 20, 3)))
    [3, 9, 15]
    """
    shared = gcd(a.step, b.step)
    if (b.start - a.start) % shared:
        return range(0)
    step = a.step // shared * b.step
    common = a.start + a.step * ((b.start - a.start) // shared * pow(a.step // shared, -1, b.step // shared))
    start = max(a.start, b.start)
    return range(start + (common - start) % step, min(a.stop, b.stop), step)


def positions(part: range, whole: range) -> range:
    """Where in `whole` the indices of `part` stand. It has some, and `whole` has them all.

    >>> list(positions(range(3, 20, 6), range(1, 20, 2)))
    [1, 4, 7]
    """
    step = part.step // whole.step if len(part) > 1 else 1
    return range(whole.index(part[0]), whole.index(part[-1]) + 1, step)


def join(first: range, second: range) -> range | None:
    """The indices of `first` and then those of `second`, if together they rise evenly. Neither is empty.

    >>> list(join(range(0, 1), range(3, 7, 3)))
    [0, 3, 6]
    """
    step = second[0] - first[-1]
    if step <= 0 or (len(first) > 1 and first.step != step) or (len(second) > 1 and second.step != step):
        return None
    return range(first[0], second[-1] + 1, step)


def before_reshape(source: Sequence[int], target: Sequence[int], box: Sequence[range]) -> list[range] | None:
    """The slice of `source` that takes the elements that `box` takes of its reshape, if any does. None is empty.

    >>> before_reshape((12,), (3, 4), (range(3), range(1, 2)))
    [range(1, 10, 4)]
    >>> before_reshape((3, 4), (12,), (range(6),)) is None
    True
    """
    return box_of_runs(source, *runs_of_box(target, box))
