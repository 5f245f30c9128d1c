"""Each answer is checked against where NumPy puts the elements."""

from functools import cache
from itertools import permutations, product
from math import prod

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlir_passes.shapes import (
    ArrayShape,
    ShapeError,
    align_layouts,
    find_021_transpose,
    parse_shape,
    reshape_is_bitcast,
    transpose_is_bitcast,
)


@cache
def addresses(shape):
    """An array that holds each element's offset in memory."""
    order = shape.layout.minor_to_major[::-1]
    memory = np.arange(prod(shape.dims)).reshape([shape.dims[axis] for axis in order])
    return memory.transpose(np.argsort(order).tolist())


@cache
def in_every_layout(dims):
    return [ArrayShape("f32", dims, order) for order in permutations(range(len(dims)))]


def check_reshape(source, target_dims):
    targets = in_every_layout(target_dims)
    unmoved = [target for target in targets if np.array_equal(addresses(source).flat, addresses(target).flat)]
    assert [target for target in targets if reshape_is_bitcast(source, target)] == unmoved, source
    assert align_layouts(source, targets[0]) in (unmoved or [None]), source


@pytest.mark.parametrize("count", [1, 4, 6, 8])
def test_every_small_reshape(count):
    shapes = [dims for rank in range(4) for dims in product(range(1, 9), repeat=rank) if prod(dims) == count]
    for source_dims, target_dims in product(shapes, shapes):
        for source in in_every_layout(source_dims):
            check_reshape(source, target_dims)


@settings(derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([2, 3, 5]), min_size=3, max_size=6), st.data())
def test_larger_reshapes(factors, data):
    def regrouped(cut_count):
        cuts = sorted(data.draw(st.lists(st.integers(0, len(factors)), min_size=cut_count, max_size=cut_count)))
        return tuple(prod(factors[start:stop]) for start, stop in zip([0, *cuts], [*cuts, None]))

    check_reshape(ArrayShape("f32", regrouped(4), data.draw(st.permutations(range(5)))), regrouped(3))


def test_every_small_transpose():
    for dims, perm in product(product((0, 1, 2), repeat=3), permutations(range(3))):
        for source in in_every_layout(dims):
            moved = addresses(source).transpose(perm)
            for target in in_every_layout(moved.shape):
                assert transpose_is_bitcast(source, target, perm) == np.array_equal(moved, addresses(target))


@pytest.mark.parametrize("dims", [(2, 3), (2, 3, 4), (2, 2, 2), (2, 1, 3, 2), (2, 3, 2, 5)])
def test_every_small_021_transpose(dims):
    memory = np.arange(prod(dims))
    divisors = [n for n in range(2, memory.size) if memory.size % n == 0]
    swaps = {
        tuple(swapped.flat): swapped.shape
        for b, c in product(divisors, divisors)
        if memory.size % (b * c) == 0
        for swapped in [memory.reshape(-1, b, c).transpose(0, 2, 1)]
    }
    for source, target in product(in_every_layout(dims), repeat=2):
        copied = tuple(addresses(source).transpose(target.layout.major_to_minor).flat)
        assert find_021_transpose(source, target) == swaps.get(copied), (source, target)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("f32[2,3]", "f32[3,2]{0,1}"),
        ("f32[?,3]", "f32[?,3]{0,1}"),
        ("f32[0,3]", "f32[0,3]{0,1}"),
        ("f32[2,3]{1,0:T(2,2)}", "f32[2,3]{0,1}"),
    ],
)
def test_no_021_transpose_of_other_sizes_or_of_dynamic_empty_or_tiled_arrays(source, target):
    assert find_021_transpose(parse_shape(source), parse_shape(target)) is None


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("f32[2,0]{0,1}", "f32[0,5]", True),
        ("f32[2,3]{1,0:S(1)}", "f32[6]{0:S(1)}", True),
        ("f32[2,3]{1,0:T(2,2)}", "f32[2,3]{1,0:T(2,2)}", True),
        ("f32[2,3]", "s32[6]", False),
        ("f32[2,3]", "f32[6]{0:S(1)}", False),
        ("s4[2,3]", "s4[6]{0:E(4)}", False),
        ("f32[2,3]", "f32[6]{0:T(4)}", False),
        ("f32[2,3]{1,0:T(4)}", "f32[6]{0:T(4)}", False),
        ("f32[2,<=3]", "f32[<=6]", False),
        ("f32[?,?]", "f32[?,?]", False),
    ],
)
def test_reshapes_of_special_arrays(source, target, expected):
    assert reshape_is_bitcast(parse_shape(source), parse_shape(target)) == expected


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("f32[?,3]", "f32[3,?]{0,1}", True),
        ("f32[?,3]", "f32[3,?]", False),
        ("f32[2,3]", "s32[3,2]{0,1}", False),
        ("f32[1,3]{1,0:T(2,2)}", "f32[3,1]{0,1:T(2,2)}", True),
        ("f32[1,3]{1,0:T(2,2)}", "f32[3,1]{1,0:T(2,2)}", False),
    ],
)
def test_transposes_of_special_arrays(source, target, expected):
    assert transpose_is_bitcast(parse_shape(source), parse_shape(target), (1, 0)) == expected


def test_sizes_that_do_not_correspond_are_refused():
    with pytest.raises(ShapeError, match="element counts differ"):
        reshape_is_bitcast(parse_shape("f32[2,3]"), parse_shape("f32[5]"))
    with pytest.raises(ShapeError, match="does not give the sizes"):
        transpose_is_bitcast(parse_shape("f32[2,3]"), parse_shape("f32[2,3]"), (1, 0))
