"""Sums over all pairs of a wave or an exponential of their difference."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from tuned import Tuned, normal, with_elements

WAVE, EXP = "wave-of-differences", "exp-of-differences"


@pytest.mark.parametrize("wave", [jnp.cos, jnp.sin])
@pytest.mark.parametrize(
    "total",
    [
        lambda wave, x, k: wave(x[:, 0, None] - k[:, 1]).sum(0),
        lambda wave, x, k: (k[:, 0] * wave((x[:, None] - x) @ k.T)).sum(-1),
        lambda wave, x, k: wave(3 * (x[:, None, :1] + x[:, 1:]) * k[:, 0] - k[:, 1]) @ k[:, 1],
    ],
)
def test_waves(total, wave):
    tuned = Tuned(lambda x, k: total(wave, x, k), normal(90, 2), normal(120, 2))
    assert WAVE in tuned.rules
    assert tuned.is_settled()
    tuned.assert_close()


@pytest.mark.parametrize("axis", [1, 2])
def test_exponentials_overflow_nowhere_new(axis):
    x, y = normal(3, 200), normal(3, 300)
    tuned = Tuned(lambda x, y: jnp.exp(x[..., None] + y[:, None]).sum(axis), x, y)
    assert EXP in tuned.rules
    for arrays in (x, y), (x + 500, y - 500), (x - 500, y + 500), (x, with_elements(y, range(310), -np.inf)):
        tuned.assert_close(*arrays, share=1e-4)


@pytest.mark.parametrize(
    ("function", "rule", "reason"),
    [
        (lambda x: jnp.cos(x[:, None] - x), WAVE, "more than a weighted sum"),
        (lambda x: jnp.cos(x[:, None] * x).sum(1), WAVE, "not the sum of two"),
        (lambda x: jnp.cos((x[:, None] - x) ** 2).sum(1), WAVE, "not the sum of two"),
        (lambda x: jnp.cos(x[:9, None] - x[:9]).sum(1), WAVE, "clearly cheaper"),
        (lambda x: jnp.tril(jnp.exp(x[:, None] - x)).sum(1), EXP, "more than a weighted sum"),
        (lambda x: jnp.exp(x.reshape(40, 1, 5) - x.reshape(40, 5)).sum(2), EXP, "neither side is summed"),
        (lambda x: jnp.cos((y := x.astype(jnp.float16))[:, None] - y) @ y, WAVE, "narrower than f32"),
    ],
)
def test_declines(function, rule, reason):
    assert Tuned(function, normal(200)).declines(rule, reason)


def test_a_gradient_sums_along_both_axes():
    tuned = Tuned(jax.grad(lambda x: jnp.cos(x[:, None] - x).sum()), normal(300))
    assert "300x300" not in tuned.after
    tuned.assert_close()


def test_the_identities_need_fast_math():
    assert WAVE not in Tuned(lambda x: jnp.cos(x[:, None] - x).sum(1), normal(200), numerics="rounding").rules
