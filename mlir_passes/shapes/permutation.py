"""Permutations of axes, in the convention of `numpy.transpose`: axis `i` of the result is axis `perm[i]`.

These functions are on the simplifier's hot paths, so they trust that `perm` is a permutation.
"""

from collections.abc import Container, Sequence
from itertools import pairwise
from typing import Any, TypeVar

__all__ = [
    "argsort",
    "compose",
    "inverse",
    "is_identity",
    "is_permutation",
    "moves_only_unit_dims",
    "other_axes",
    "permute",
]

T = TypeVar("T")


def is_permutation(axes: Sequence[int], rank: int) -> bool:
    """Whether `axes` holds each axis below `rank` exactly once."""
    return sorted(axes) == list(range(rank))


def is_identity(perm: Sequence[int]) -> bool:
    """Whether `perm` is `0, 1, 2, ...`."""
    return tuple(perm) == tuple(range(len(perm)))


def inverse(perm: Sequence[int]) -> tuple[int, ...]:
    """The permutation that undoes `perm`.

    >>> inverse((2, 0, 1))
    (1, 2, 0)
    """
    return argsort(perm)


def permute(items: Sequence[T], perm: Sequence[int]) -> tuple[T, ...]:
    """The items at the positions in `perm`, which may also select only some of them.

    >>> permute("abc", (2, 0, 1))
    ('c', 'a', 'b')
    """
    return tuple([items[axis] for axis in perm])


def compose(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...]:
    """The one transpose that equals transposing by `first` and then by `second`.

    >>> compose((1, 0, 2), (0, 2, 1))
    (1, 2, 0)
    """
    return permute(first, second)


def moves_only_unit_dims(shape: Sequence[int | None], perm: Sequence[int]) -> bool:
    """Whether transposing an operand of this shape keeps the order of every axis whose size may differ from 1.

    >>> moves_only_unit_dims((4, 1, 8), (1, 0, 2))
    True
    >>> moves_only_unit_dims((4, 1, 4), (2, 1, 0))  # The shape stays, but the elements move.
    False
    """
    return all(a < b for a, b in pairwise([axis for axis in perm if shape[axis] != 1]))


def argsort(items: Sequence[Any]) -> tuple[int, ...]:
    """The permutation that sorts `items`; equal items keep their order.

    >>> argsort((5, 0, 3))
    (1, 2, 0)
    """
    return tuple(sorted(range(len(items)), key=items.__getitem__))


def other_axes(rank: int, axes: Container[int]) -> tuple[int, ...]:
    """The axes below `rank` that are not in `axes`, ascending.

    >>> other_axes(4, (2, 0))
    (1, 3)
    """
    return tuple([axis for axis in range(rank) if axis not in axes])
