"""A part of a tensor: which elements are picked along each axis, and how a tensor that holds just those is laid out."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd, prod
from typing import NamedTuple

from mlir_passes.ir.values import Value
from mlir_passes.shapes.ranges import intersect


class Point(NamedTuple):
    """An axis of a gather's indices."""

    position: int
    size: int


@dataclass(frozen=True)
class Neighbours:
    """Neighbours from a run-time start, which is clamped as in a dynamic slice."""

    start: Value
    size: int
    # For each pair in turn, the start is clamped to `0..last` and then moved `back`.
    moves: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Indexed:
    """One run-time index at each of the `points`, clamped as in a gather. With no `indices`, it counts one point."""

    indices: Value | None
    points: tuple[Point, ...]
    # The axis of `indices` that holds index vectors, and the place in them.
    component: tuple[int, int] | None = None
    # If the indices address several axes as one: the size of that, and the stride of this axis in it.
    digit: tuple[int, int] | None = None


Pick = range | Neighbours | Indexed
Part = tuple[Pick, ...]
# An axis of the tensor that holds a part: one of the whole tensor, or a point, which lookups on several axes may share.
Label = int | Point


def whole(shape: Sequence[int]) -> Part:
    return tuple(map(range, shape))


def layout(part: Part) -> dict[Label, int]:
    """The axes of the tensor that holds the part, in order, and their sizes."""
    sizes: dict[Label, int] = {}
    for axis, pick in enumerate(part):
        if isinstance(pick, Indexed):
            sizes.update({point: point.size for point in pick.points})
        else:
            sizes[axis] = len(pick) if isinstance(pick, range) else pick.size
    return sizes


def held_shape(part: Part) -> tuple[int, ...]:
    return tuple(layout(part).values())


def held_size(part: Part) -> int:
    return prod(layout(part).values())


def keeps_its_place(part: Part, axis: int) -> bool:
    """Whether the pick on this axis makes exactly one axis, of its own."""
    pick = part[axis]
    if not isinstance(pick, Indexed):
        return True
    sharing = [other for other in part if isinstance(other, Indexed) and not set(other.points).isdisjoint(pick.points)]
    return len(pick.points) == len(sharing) == 1


def covers(held: Part, wanted: Part, shape: Sequence[int]) -> bool:
    return all(
        have in (want, range(size))
        or (isinstance(have, range) and isinstance(want, range) and intersect(have, want) == want)
        for have, want, size in zip(held, wanted, shape)
    )


def hull(first: Part, second: Part, shape: Sequence[int]) -> Part:
    """The least part that covers both."""
    return tuple(map(_hull_of_picks, first, second, shape))


def _hull_of_picks(first: Pick, second: Pick, size: int) -> Pick:
    if first == second:
        return first
    if not (isinstance(first, range) and isinstance(second, range)):
        return range(size)
    step = gcd(first.start - second.start, *(each.step for each in (first, second) if len(each) > 1))
    return range(min(first[0], second[0]), max(first[-1], second[-1]) + 1, step)


def merged(parts: Sequence[Part], shape: Sequence[int], most: int) -> list[Part]:
    """At most `most` parts that cover all of these. Two stay apart while their hull is much larger than both."""
    found: list[Part] = []
    for part in sorted(dict.fromkeys(parts), key=held_size, reverse=True):
        hulls = [hull(other, part, shape) for other in found]
        waste = [held_size(both) / (held_size(other) + held_size(part)) for both, other in zip(hulls, found)]
        if found and (min(waste) <= 1.25 or len(found) == most):
            best = waste.index(min(waste))
            found[best] = hulls[best]
        else:
            found.append(part)
    return found
