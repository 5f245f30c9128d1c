from itertools import permutations, product

import numpy as np

from mlir_passes.shapes import permutation

PERMS = list(permutations(range(4)))
ARRAY = np.arange(120).reshape(2, 3, 4, 5)


def test_permute_inverse_and_identity_follow_numpy():
    for perm in PERMS:
        moved = ARRAY.transpose(perm)
        assert permutation.permute(ARRAY.shape, perm) == moved.shape
        assert np.array_equal(moved.transpose(permutation.inverse(perm)), ARRAY)
        assert permutation.is_identity(list(perm)) == np.array_equal(moved, ARRAY)


def test_compose_applies_first_then_second():
    for first, second in product(PERMS, PERMS):
        expected = ARRAY.transpose(first).transpose(second)
        assert np.array_equal(ARRAY.transpose(permutation.compose(first, second)), expected)


def test_moves_only_unit_dims_exactly_when_elements_keep_their_order():
    for shape, perm in product(product((1, 2, 3), repeat=4), PERMS):
        array = np.arange(np.prod(shape)).reshape(shape)
        assert permutation.moves_only_unit_dims(shape, perm) == np.array_equal(array.transpose(perm).flat, array.flat)


def test_an_unknown_size_is_not_a_unit():
    assert permutation.moves_only_unit_dims((None, 1), (1, 0))
    assert not permutation.moves_only_unit_dims((None, 2), (1, 0))


def test_argsort_is_stable():
    for items in product(range(3), repeat=4):
        assert list(permutation.argsort(items)) == np.argsort(items, kind="stable").tolist()


def test_is_permutation():
    assert [axes for axes in product(range(-1, 5), repeat=4) if permutation.is_permutation(axes, 4)] == PERMS
    assert not permutation.is_permutation((0, 1), 3)
