"""How two lists of sizes relate, where a size may be any object and equal objects are equal sizes."""

from collections.abc import Callable, Sequence
from typing import Any


def joined_groups(
    parts: Sequence[Any], wholes: Sequence[Any], multiply: Callable[[Any, Any], Any]
) -> tuple[tuple[int, ...], ...] | None:
    """The run of `parts` whose product is each of `wholes`, or None if there is none.

    >>> joined_groups((2, 3, 1, 4, 1), (6, 4), int.__mul__)
    ((0, 1), (2, 3, 4))
    >>> joined_groups((2, 3), (3, 2), int.__mul__)
    """
    groups, start = [], 0
    for whole in wholes:
        product = 1
        for end in range(start, len(parts)):
            product = multiply(product, parts[end])
            if product == whole:
                break
        else:
            return None
        groups.append(tuple(range(start, end + 1)))
        start = end + 1
    if any(size != 1 for size in parts[start:]):
        return None
    if groups:
        groups[-1] += tuple(range(start, len(parts)))
    return tuple(groups)


def places_among_units(sizes: Sequence[Any], padded: Sequence[Any]) -> tuple[int, ...] | None:
    """Where each of `sizes` stands in `padded`, or None unless that is `sizes` with some 1s put in.

    >>> places_among_units(("n", 1, 4), (1, "n", 1, 1, 4))
    (1, 2, 4)
    >>> places_among_units(("n", "m"), ("m", 1, "n"))
    """
    places: list[int] = []
    for axis, size in enumerate(padded):
        if len(places) < len(sizes) and size == sizes[len(places)]:
            places.append(axis)
        elif size != 1:
            return None
    return tuple(places) if len(places) == len(sizes) else None
