"""Evenly spaced indices along an axis, as slices take them and pads place them. Steps are positive."""

from collections.abc import Sequence
from math import gcd, prod

from mlir_passes.shapes.reshape import reshape_groups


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
    found: list[range] = []
    for old, new in reshape_groups(source, target):
        if len(old) == 1 == len(new):
            found.append(box[new.start])
            continue
        part = _regroup(source[old.start : old.stop], target[new.start : new.stop], box[new.start : new.stop])
        if part is None:
            return None
        found += part
    return found


def _regroup(source: Sequence[int], target: Sequence[int], box: Sequence[range]) -> list[range] | None:
    first, runs = _flatten(target, box)
    last = first + sum((count - 1) * step for count, step in runs)
    # If there is such a slice, its corners are the first and last element, and each of its steps is that of a run.
    found, stride = [], prod(source)
    for size in source:
        stride //= size
        start, end = first // stride % size, last // stride % size
        steps = [step // stride for _, step in runs if stride <= step < stride * size]
        found.append(range(start, end + 1, min(steps, default=1)))
    return found if all(found) and _flatten(source, found) == (first, runs) else None


def _flatten(shape: Sequence[int], box: Sequence[range]) -> tuple[int, list[tuple[int, int]]]:
    """The row-major index of a slice's first element, and the fewest (count, step) loops that visit the rest."""
    first, stride = 0, 1
    runs: list[tuple[int, int]] = []
    for size, taken in zip(reversed(shape), reversed(box)):
        first += taken.start * stride
        if len(taken) > 1:
            if runs and prod(runs[-1]) == taken.step * stride:
                runs[-1] = (runs[-1][0] * len(taken), runs[-1][1])
            else:
                runs.append((len(taken), taken.step * stride))
        stride *= size
    return first, runs
