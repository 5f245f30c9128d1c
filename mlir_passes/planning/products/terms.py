"""Sums of tensor contractions, in index notation.

An axis is addressed by several indices, as a number is by its digits, so a reshape only regroups indices. An index
that no factor has repeats the term, one on two axes is a diagonal, and an axis that starts late or ends early is padded
with zeros in a result and sliced in a factor.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import Any, NamedTuple

Indices = tuple[int, ...]
Sizes = Sequence[int] | Mapping[int, int]


class Inexpressible(Exception):
    """Index notation cannot say it, as with a reshape from 2x3 to 3x2 of an outer product."""


class Axis(NamedTuple):
    indices: Indices
    start: int = 0


class Lookup(NamedTuple):
    """A tensor whose rows, along its last axis, hold at most a single 1. A product with it is a gather or a scatter."""

    node: int
    may_scatter: bool


class Pool(NamedTuple):
    """The matrix of sums over windows of `window` elements. The first half of its axes are those of the result."""

    node: int
    window: int


class Factor(NamedTuple):
    """A source is the number of a given tensor, a `Lookup`, a `Pool`, or a `Sum` that is computed first."""

    source: Any
    axes: tuple[Axis, ...]

    @property
    def indices(self) -> Indices:
        return indices_of(self.axes)

    @property
    def is_map(self) -> bool:
        return isinstance(self.source, Lookup | Pool)


class Term(NamedTuple):
    """`scale` times the product of the factors, summed over each index that is not on one of `axes`."""

    scale: Any
    factors: tuple[Factor, ...]
    axes: tuple[Axis, ...]
    sizes: tuple[int, ...]

    @property
    def indices(self) -> Indices:
        return indices_of(self.axes)


class Sum(NamedTuple):
    shape: tuple[int, ...]
    terms: tuple[Term, ...]


def indices_of(axes: Iterable[Axis]) -> Indices:
    return tuple([index for axis in axes for index in axis.indices])


def count(indices: Iterable[int], sizes: Sizes) -> int:
    return prod([sizes[index] for index in indices])


def axes_for(indices: Iterable[int]) -> tuple[Axis, ...]:
    return tuple([Axis((index,)) for index in indices])


def whole(source: Any, shape: Sequence[int]) -> Term:
    """The term that is just `source`. An axis of size 1 needs no index."""
    numbers = iter(range(len(shape)))
    axes = tuple([Axis(() if size == 1 else (next(numbers),)) for size in shape])
    return Term(1, (Factor(source, axes),), axes, tuple([size for size in shape if size != 1]))


def canonical(scale: Any, factors: Iterable[Factor], axes: Iterable[Axis], sizes: Sizes) -> Term:
    """The term with its factors sorted and its indices numbered as they appear, so that equal terms mostly are `==`."""
    numbers: dict[int, int] = {}

    def renamed(old: Iterable[Axis]) -> tuple[Axis, ...]:
        return tuple([Axis(tuple([numbers.setdefault(i, len(numbers)) for i in own]), start) for own, start in old])

    new_axes = renamed(axes)
    ordered = sorted(factors, key=lambda factor: (hash(factor.source), [numbers.get(i, -1) for i in factor.indices]))
    new_factors = tuple([Factor(source, renamed(own)) for source, own in ordered])
    return Term(scale, new_factors, new_axes, tuple([sizes[index] for index in numbers]))


def nested(total: Sum, indices: Iterable[int]) -> Factor:
    return Factor(total, axes_for(indices))
