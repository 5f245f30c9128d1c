"""Sorting networks: fixed sequences of exchanges that sort whatever they are given."""

from collections.abc import Iterable, Iterator


def exchanges(length: int) -> Iterator[tuple[int, int]]:
    """Batcher's merge exchange. Each pair of places gets the lesser of its two values first.

    >>> list(exchanges(3))
    [(0, 2), (0, 1), (1, 2)]
    """
    top = 1 << (length - 1).bit_length() >> 1
    bit = top
    while bit:
        distance, wanted, merged = bit, 0, top
        while distance:
            yield from ((low, low + distance) for low in range(length - distance) if low & bit == wanted)
            distance, wanted, merged = merged - bit, bit, merged >> 1
        bit >>= 1


def steps_for(length: int, places: Iterable[int]) -> list[tuple[int, int, tuple[int, ...]]]:
    """The exchanges that lead to these places, each with those of its two places whose new value is needed.

    >>> steps_for(3, [0])
    [(0, 2, (0,)), (0, 1, (0,))]
    """
    needed, steps = set(places), []
    for low, high in reversed(list(exchanges(length))):
        if kept := tuple(place for place in (low, high) if place in needed):
            steps.append((low, high, kept))
            needed |= {low, high}
    return steps[::-1]
