from collections import defaultdict
from itertools import product
from math import prod

import numpy as np
import pytest

from mlir_passes.shapes import ShapeError
from mlir_passes.shapes.reshape import (
    common_factors,
    reshape_groups,
    unit_dim_changes,
    unmodified_dims,
    without_unit_dims,
)


def shapes_of(sizes, max_rank):
    return [shape for rank in range(max_rank + 1) for shape in product(sizes, repeat=rank)]


def reshapes_of(sizes, max_rank):
    by_count = defaultdict(list)
    for shape in shapes_of(sizes, max_rank):
        by_count[prod(shape)].append(shape)
    return [pair for shapes in by_count.values() for pair in product(shapes, shapes)]


def assert_groups_partition(groups, source, target):
    assert [axis for old, _ in groups for axis in old] == list(range(len(source)))
    assert [axis for _, new in groups for axis in new] == list(range(len(target)))
    for old, new in groups:
        assert prod(source[axis] for axis in old) == prod(target[axis] for axis in new), (source, target)


def test_groups_partition_the_axes_and_cannot_be_split():
    for source, target in reshapes_of((1, 2, 3, 4, 6), 4):
        groups = reshape_groups(source, target)
        assert_groups_partition(groups, source, target)
        for old, new in groups:
            a, b = source[old.start : old.stop], target[new.start : new.stop]
            cuts = [(i, j) for i in range(len(a) + 1) for j in range(len(b) + 1) if prod(a[:i]) == prod(b[:j])]
            assert len(cuts) == 2 or a == b == (1,), (source, target)


def test_unmodified_dims_are_those_whose_coordinate_survives():
    for source, target in reshapes_of((1, 2, 3, 4, 6), 3):
        before, after = np.indices(source), np.indices(target)
        expected = {
            i: j
            for i, j in product(range(len(source)), range(len(target)))
            if source[i] > 1 and np.array_equal(before[i].flat, after[j].flat)
        }
        found = unmodified_dims(source, target)
        assert {i: j for i, j in found.items() if source[i] > 1} == expected
        assert all(source[i] == target[j] for i, j in found.items())


def test_unit_dim_changes_replay_as_squeeze_and_expand_dims():
    for source, target in reshapes_of((0, 1, 2, 4), 3):
        changes = unit_dim_changes(source, target)
        assert (changes is not None) == (without_unit_dims(source) == without_unit_dims(target))
        if changes is not None:
            assert np.expand_dims(np.empty(source).squeeze(changes.deleted), changes.inserted).shape == target


def test_groups_of_unknown_sizes_hold_for_every_value():
    def instances(shape):
        return product(*[(0, 1, 2, 3) if size is None else (size,) for size in shape])

    shapes = shapes_of((None, 1, 2, 3), 3)
    for source, target in product([shape for shape in shapes if None in shape], shapes):
        for a, b in ((source, target), (target, source)):
            groups = reshape_groups(a, b)
            for x, y in product(instances(a), instances(b)):
                if prod(x) == prod(y):
                    assert_groups_partition(groups, x, y)


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ((1, 4), (1, 4), {0: 0, 1: 1}),
        ((None, 4, 6), (None, 4, 2, 3), {0: 0, 1: 1}),
        ((5, None, 4), (5, None, 2, 2), {0: 0, 1: 1}),
        ((None, None), (None, None), {}),
        ((None, 2), (2, None), {}),
        ((2, 0, 3), (2, 0, 7), {}),
        ((2, 0, 1), (2, 0), {0: 0, 1: 1}),
        ((0, None), (0, None), {}),
    ],
)
def test_unmodified_dims_of_unit_unknown_and_empty_axes(source, target, expected):
    assert unmodified_dims(source, target) == expected


def test_different_element_counts_are_refused():
    with pytest.raises(ShapeError, match="element counts differ"):
        common_factors((2, 3), (7,))
