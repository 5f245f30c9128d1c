"""Rewrites that would save an op and cost time or portability. Each program is a near miss of one that is rewritten."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from programs import op_counts

import mlir_passes


def simplified(function, *arguments, **options):
    return mlir_passes.simplify_text(jax.jit(function).lower(*arguments).as_text(), **options)


@pytest.mark.parametrize(("stages", "gathers"), [(1, 0), (6, 1)])
def test_a_gather_stays_after_pieces_that_share_much_work(stages, gathers):
    def rotate(x, y, c, s):
        for _ in range(stages):
            x, y = x * c - y * s, x * s + y * c
        return jnp.stack([x, y], 1)[np.array([0, 1])]

    assert op_counts(simplified(rotate, *[np.ones(3, np.float32)] * 4))["gather"] == gathers


@pytest.mark.parametrize(("stored_by_rows", "transposes"), [(False, 0), (True, 1)])
def test_a_weight_that_is_read_by_rows_keeps_its_summed_axis_whole(stored_by_rows, transposes):
    weight = np.random.default_rng(0).normal(size=(48, 48)).astype(np.float32)

    def project(heads):
        merged = heads.transpose(1, 0, 2).reshape(5, 48)
        return jax.lax.dot_general(merged, weight, (((1,), (int(stored_by_rows),)), ((), ())))

    assert op_counts(simplified(project, np.ones((4, 5, 12), np.float32)))["transpose"] == transposes


@pytest.mark.parametrize("rule", ["div-power-of-two", "rem-power-of-two"])
def test_an_index_is_divided_without_bit_ops(rule):
    def split(x):
        return (jax.lax.div if rule.startswith("div") else jax.lax.rem)(jnp.maximum(x, 0), 4)

    for enable, count in ((), 0), (rule, 1):
        counts = op_counts(simplified(split, np.ones(3, np.int32), enable=enable))
        assert counts["shift_right_logical"] + counts["and"] == count


def test_a_scatter_with_gaps_becomes_no_interior_pad():
    def spread(x):
        return jnp.zeros(6).at[np.array([0, 2, 4])].set(x)

    assert "interior = [1]" in simplified(spread, np.ones(3, np.float32), enable="scatter-to-update")
    assert "stablehlo.scatter" in simplified(spread, np.ones(3, np.float32))


@pytest.mark.parametrize(("dtype", "pads"), [(np.float32, 1), (jnp.bfloat16, 2)])
def test_narrow_pads_are_added_in_their_order(dtype, pads):
    def total(x, u, v):
        return x + jnp.pad(u, 1) + jnp.pad(v, 1)

    assert op_counts(simplified(total, np.ones(4, dtype), np.ones(2, dtype), np.ones(2, dtype)))["pad"] == pads


@pytest.mark.parametrize(("enable", "transposes"), [((), 1), ("transpose-of-broadcast", 0)])
def test_a_broadcast_does_not_start_to_reorder_axes(enable, transposes):
    def repeat(x):
        return jax.lax.broadcast_in_dim(x, (2, 3, 4), (1, 2)).transpose(0, 2, 1)

    assert op_counts(simplified(repeat, np.ones((3, 4), np.float32), enable=enable))["transpose"] == transposes


@pytest.mark.parametrize(("dtype", "pads"), [(np.float32, 1), (np.int32, 0)])
def test_only_floats_start_to_be_padded(dtype, pads):
    def extend(x):
        return jnp.concatenate([x, jnp.zeros(2, dtype)])

    assert op_counts(simplified(extend, np.ones(3, dtype)))["pad"] == pads
