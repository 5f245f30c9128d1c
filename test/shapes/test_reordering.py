from itertools import permutations, product

import numpy as np

from mlir_passes.shapes.reordering import fuse_transposes

SHAPES = [(2, 3, 4), (6, 4), (2, 1, 12), (4, 6), (2, 2, 6)]
STEPS = [(shape, order) for shape in SHAPES for order in permutations(range(len(shape)))]


def elements_after(steps):
    array = np.arange(24)
    for shape, order in steps:
        array = array.reshape(shape).transpose(order)
    return array.ravel().tolist()


def test_one_transpose_does_what_two_did():
    cases = [(steps, target) for steps in product(STEPS, repeat=2) for target in SHAPES]
    fused = [(steps, fuse_transposes(steps[0][0], steps, target)) for steps, target in cases]
    found = [(steps, plan) for steps, plan in fused if plan]
    assert len(found) > len(cases) / 2
    assert all(elements_after([plan]) == elements_after(steps) for steps, plan in found)


def test_a_lone_transpose_needs_no_reshape():
    for shape, order in STEPS:
        target = np.empty(shape).transpose(order).shape
        plan = fuse_transposes(shape, [(shape, order)], target)
        assert plan.shape == shape


def test_a_reshape_across_the_moved_axes_is_not_fused():
    assert fuse_transposes((2, 3), [((2, 3), (1, 0)), ((2, 3), (1, 0))], (3, 2)) is None
