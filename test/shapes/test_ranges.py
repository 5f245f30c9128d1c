from itertools import product

import numpy as np
import pytest

from mlir_passes.shapes.ranges import before_reshape, intersect, join, positions

RANGES = [range(start, stop, step) for start, stop, step in product(range(-2, 4), range(1, 10, 2), range(1, 5))]


def boxes(shape):
    return product(
        *[{range(a, z + 1, step) for a in range(n) for z in range(a, n) for step in range(1, n + 1)} for n in shape]
    )


def taken(shape, box):
    return tuple(np.arange(np.prod(shape)).reshape(shape)[np.ix_(*box)].flat)


def test_intersect_and_positions():
    for a, b in product(RANGES, repeat=2):
        both = intersect(a, b)
        assert list(both) == [index for index in a if index in b]
        if both:
            assert [a[position] for position in positions(both, a)] == list(both)


def test_join_succeeds_exactly_when_indices_rise_evenly():
    for a, b in product(filter(None, RANGES), repeat=2):
        steps, joined = set(np.diff([*a, *b])), join(a, b)
        if len(steps) == 1 and min(steps) > 0:
            assert list(joined) == [*a, *b]
        else:
            assert joined is None


@pytest.mark.parametrize(("source", "target"), list(product([(12,), (3, 4), (4, 1, 3), (2, 3, 2)], repeat=2)))
def test_before_reshape_finds_every_box(source, target):
    possible = {taken(source, box) for box in boxes(source)}
    for box in boxes(target):
        wanted, found = taken(target, box), before_reshape(source, target, box)
        assert (found and taken(source, found)) == (wanted if wanted in possible else None)
