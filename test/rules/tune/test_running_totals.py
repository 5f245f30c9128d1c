"""`cumsum` and its kin, along each axis and in each direction."""

import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal, with_elements

LOOP, ROWS, DOT = "running-total-as-loop", "running-total-by-rows", "running-sum-as-dot"


@pytest.mark.parametrize("is_reversed", [False, True])
@pytest.mark.parametrize(("shape", "axis"), [((30, 2000), 0), ((50, 30, 40), 1), ((2000, 30), 1)])
def test_totals_that_have_no_rounding(shape, axis, is_reversed):
    def totals(x, y):
        return lax.cumsum(x, axis, is_reversed), lax.cumprod(x | 1, axis, is_reversed), lax.cummin(y, axis, is_reversed)

    tuned = Tuned(totals, (normal(*shape) * 1e8).astype(np.int32), normal(*shape), numerics="exact")
    assert tuned.rules.count(LOOP) == 3
    tuned.assert_same_bits()


@pytest.mark.parametrize("is_reversed", [False, True])
@pytest.mark.parametrize(
    ("shape", "axis", "rule"),
    [((30, 2000), 0, LOOP), ((900, 50), 1, DOT), ((3, 5, 1001), 2, DOT), ((5000, 3), 0, DOT), ((100003,), 0, DOT)],
)
def test_sums_of_floats_with_and_without_an_infinity(shape, axis, rule, is_reversed):
    x = normal(*shape)
    tuned = Tuned(lambda x: lax.cumsum(x, axis, is_reversed), x, numerics="rounding")
    assert rule in tuned.rules
    assert tuned.is_settled()
    tuned.assert_close()
    tuned.assert_close(with_elements(x, [x.size // 2 + 7], np.inf))


@pytest.mark.parametrize("is_reversed", [False, True])
@pytest.mark.parametrize(("shape", "axis"), [((30000,), 0), ((300, 600, 3), 1)])
def test_long_rows_of_integers(shape, axis, is_reversed):
    tuned = Tuned(lambda x: lax.cumsum(x, axis, is_reversed), (normal(*shape) * 1e8).astype(np.int32))
    assert ROWS in tuned.rules
    tuned.assert_same_bits()


@pytest.mark.parametrize("is_reversed", [False, True])
@pytest.mark.parametrize(("shape", "axis"), [((30, 200), 0), ((3, 5000), 1)])
def test_logarithms_of_sums(shape, axis, is_reversed):
    x = with_elements(normal(*shape), [0, 1, 300, 5999], [-np.inf, -np.inf, np.inf, np.nan])
    tuned = Tuned(lambda x: lax.cumlogsumexp(x, axis, is_reversed), x, numerics="rounding")
    assert "reduce_window" not in tuned.after
    tuned.assert_close()


@pytest.mark.parametrize(("shape", "rules", "share"), [((2**20,), {DOT}, 2e-6), ((50001, 16), {LOOP, ROWS}, 1e-5)])
def test_a_long_sum_keeps_its_digits(shape, rules, share):
    tuned = Tuned(lax.cumsum, np.full(shape, 0.1, np.float32))
    assert not rules.isdisjoint(tuned.rules)
    tuned.assert_close(share=share)


def window(size, padding, init=0.0, combine=lax.add):
    return lambda x: lax.reduce_window(x, np.float32(init), combine, (size, 1), (1, 1), (padding, (0, 0)))


@pytest.mark.parametrize(
    ("function", "x", "rule", "reason"),
    [
        (window(29, (28, 0)), normal(30, 2000), LOOP, "no running total"),
        (window(30, (28, 1)), normal(30, 2000), LOOP, "no running total"),
        (window(30, (29, 0), 1), normal(30, 2000), LOOP, "no running total"),
        (lax.cumsum, normal(30, 2000, dtype=jnp.bfloat16), LOOP, "may not be regrouped"),
        (lax.cumprod, normal(30, 2000), LOOP, "may not be regrouped"),
        (lambda x: lax.cummax(x, 1), normal(5000, 300), ROWS, "rows are short"),
        (
            window(30, (29, 0), -np.inf, lambda a, c: jnp.logaddexp(a, c / 2)),
            normal(30, 2000),
            LOOP,
            "no running total",
        ),
        (window(30, (29, 0), 0, jnp.logaddexp), normal(30, 2000), LOOP, "no running total"),
        (lambda x: lax.cummax(x, 1), normal(5000, 600), LOOP, "use up the gain"),
        (lax.cummax, normal(3000), DOT, "no sum"),
    ],
)
def test_declines(function, x, rule, reason):
    assert Tuned(function, x, numerics="rounding").declines(rule, reason)


def test_sums_of_floats_stay_at_exact_and_on_several_devices():
    assert Tuned(lax.cumsum, normal(30, 2000), numerics="exact").declines(LOOP, "may not be regrouped")
    assert Tuned(lax.cumsum, normal(30, 2000), devices=8).declines(LOOP, "between devices")
