"""How the axes of a row-major reshape's operand relate to those of its result.

A size of `None` is unknown. Answers hold for every value it could take, and two unknown sizes are never assumed equal.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple, TypeVar

from mlir_passes.shapes.errors import ShapeError

__all__ = ["common_factors", "reshape_groups", "unit_dim_changes", "unmodified_dims", "without_unit_dims"]

Sizes = Sequence[int | None]
Size = TypeVar("Size", bound=int | None)


class UnitDimChanges(NamedTuple):
    deleted: tuple[int, ...]  # Axes of the source.
    inserted: tuple[int, ...]  # Axes of the target.


def without_unit_dims(shape: Sequence[Size]) -> tuple[Size, ...]:
    """The sizes other than 1.

    >>> without_unit_dims((1, 4, None, 1))
    (4, None)
    """
    return tuple([size for size in shape if size != 1])


def common_factors(source: Sizes, target: Sizes) -> list[tuple[int, int]]:
    """The cuts `(i, j)` at which the reshape splits into independent reshapes, from `(0, 0)` to the two ranks.

    Raises ShapeError if the shapes are static and their element counts differ.

    >>> common_factors((2, 3, 4), (6, 2, 2))
    [(0, 0), (2, 1), (3, 3)]
    """
    end = (len(source), len(target))
    static = None not in source and None not in target
    if static and prod(source) != prod(target):  # type: ignore[arg-type]
        raise ShapeError(f"cannot reshape {list(source)} to {list(target)}: the element counts differ")
    if 0 in source or 0 in target:
        # Equal products say nothing about an empty array: (2, 0, 3) reshapes to (2, 0, 7).
        if not static or without_unit_dims(source) != without_unit_dims(target):
            return [(0, 0), end]
        source, target = [size or 2 for size in source], [size or 2 for size in target]
    cuts = _leading_cuts(source, target)
    i, j = cuts[-1]
    if (i, j) != end:
        # Whatever lies between the static head and the static tail is one group.
        tail = [(end[0] - a, end[1] - b) for a, b in _leading_cuts(source[i:][::-1], target[j:][::-1])]
        cuts += [cut for cut in reversed(tail) if cut != (i, j)]
    return cuts


def _leading_cuts(source: Sizes, target: Sizes) -> list[tuple[int, int]]:
    """The cuts that come before the first unknown size. No size is 0."""
    source, target = (*source, None), (*target, None)  # The end stops the walk just as an unknown size does.
    cuts = [(0, 0)]
    i = j = 0
    while True:
        left, right = source[i], target[j]
        if left == 1 or right == 1:
            i += left == 1
            j += right == 1
        elif left is None or right is None:
            return cuts
        else:
            i += 1
            j += 1
            while left != right:
                size = source[i] if left < right else target[j]
                if size is None:
                    return cuts
                if left < right:
                    left *= size
                    i += 1
                else:
                    right *= size
                    j += 1
        cuts.append((i, j))


def reshape_groups(source: Sizes, target: Sizes) -> list[tuple[range, range]]:
    """The finest split into runs of source axes and runs of target axes with equal products.

    A unit axis between groups pairs with a unit axis opposite it, or else with an empty range. An empty array is one
    group, unless only unit axes change.

    >>> reshape_groups((2, 3, 1, 4), (6, 4))
    [(range(0, 2), range(0, 1)), (range(2, 3), range(1, 1)), (range(3, 4), range(1, 2))]
    """
    return [(range(i, k), range(j, m)) for (i, j), (k, m) in pairwise(common_factors(source, target))]


def unmodified_dims(source: Sizes, target: Sizes) -> dict[int, int]:
    """The target axis of each source axis that the reshape neither splits nor merges.

    >>> unmodified_dims((2, 3, 4, 5), (6, 4, 5, 1))
    {2: 1, 3: 2}
    """
    return {i: j for (i, j), (k, m) in pairwise(common_factors(source, target)) if k - i == 1 and m - j == 1}


def unit_dim_changes(source: Sizes, target: Sizes) -> UnitDimChanges | None:
    """The unit axes that the reshape deletes and inserts, or None if it does anything else.

    >>> unit_dim_changes((1, 4, 5), (4, 1, 5))
    UnitDimChanges(deleted=(0,), inserted=(1,))
    """
    kept = unmodified_dims(source, target)
    deleted = tuple([axis for axis in range(len(source)) if axis not in kept])
    inserted = tuple([axis for axis in range(len(target)) if axis not in kept.values()])
    if any(source[axis] != 1 for axis in deleted) or any(target[axis] != 1 for axis in inserted):
        return None
    return UnitDimChanges(deleted, inserted)
