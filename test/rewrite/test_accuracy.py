"""A rewrite keeps long sums in parts, and digits that cancel in full precision."""

import re

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal

from mlir_passes.analysis.sum_lengths import LONGEST_NEW_SUM, run_length
from mlir_passes.formats.reading import read_module
from mlir_passes.ir.loading import Survey

ONES = np.ones((150, 200), np.float32)


def longest_run(text):
    module = read_module(text)
    return max(map(run_length, Survey(module.operation).live_ops()))


def summed_rows(w, x):
    return jax.vmap(jnp.dot)(w, x).sum(0)


def summed_chunks(w, x):
    return lax.scan(lambda total, pair: (total + pair[0] @ pair[1], None), 0.0, (w, x))[0]


@pytest.mark.parametrize("numerics", ["rounding", "fast"])
@pytest.mark.parametrize("function", [summed_rows, summed_chunks])
def test_a_sum_of_sums_does_not_become_one_long_run(function, numerics):
    run = Tuned(function, ONES, ONES, backend=None, numerics=numerics)
    assert longest_run(run.after) <= LONGEST_NEW_SUM < ONES.size
    run.assert_same_bits()


def test_a_loop_of_long_sums_still_goes():
    assert "while" not in Tuned(summed_chunks, ONES, ONES, backend=None).after


def test_many_small_updates_are_not_added_to_a_large_total_one_by_one():
    total, places = np.full(4, 2.0**24, np.float32), np.zeros(100, np.int32)
    run = Tuned(lambda total, i: total + jnp.zeros(4).at[i].add(1.0), total, places, backend=None)
    assert run.declines("add-of-scatter", "lost one by one")
    run.assert_same_bits()


def test_small_terms_are_not_added_to_a_large_start_one_by_one():
    def from_large(x):
        return lax.reduce(x.sum(1), np.float32(2**24), lax.add, (0,))

    assert Tuned(from_large, ONES[:4, :8], backend=None).declines("reduce-of-reduce", "lost one by one")


def test_two_finite_sums_do_not_overflow_into_each_other():
    x = np.float32([3e38, -3e38])
    run = Tuned(lambda x, y: x.sum() + y.sum(), x, x, backend=None, numerics="rounding")
    assert [found for _, found in run.results()] == [0]


def test_distances_that_are_multiplied_out_use_the_highest_precision():
    run = Tuned(lambda x, c: ((x[:, None] - c) ** 2).sum(-1), normal(200, 64), normal(100, 64), backend=None)
    dots = re.findall(r"dot_general.*", run.after)
    assert dots and all("[HIGHEST, HIGHEST]" in dot for dot in dots)
