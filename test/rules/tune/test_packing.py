"""Loops over many like scalars."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal

RULE = "pack-like-state"
WORDS = np.random.default_rng(0).integers(-1000, 1000, 50, np.int32)


def scanned(update, count=18):
    """Also gives the history of one scalar."""

    def run(weights, inputs):
        def step(state, x):
            return [update(state, i, weights, x) for i in range(count)], state[2]

        return lax.scan(step, list(weights[:count]), inputs)

    return run


def on_a_ring(s, i, w, x):
    return s[i] * 3 + (s[i - 1] ^ w[i] * x)


def in_order(state, x):
    """Each scalar reads the new value of the one before it."""
    return [x := (x ^ each) * 3 for each in state], None


@pytest.mark.parametrize(
    "update",
    [
        on_a_ring,
        lambda s, i, w, x: s[i] * (i + 2) + (s[i * 7 % 18] ^ x),
        lambda s, i, w, x: (s[i] + x) * 3 ^ (s[i - 1] * s[i] if i else w[0]) - (s[i + 1] if i < 17 else 5),
        lambda s, i, w, x: s[i] * s[3] + (sum(s) ^ w[17 - i]),
    ],
)
def test_each_bit_stays(update):
    tuned = Tuned(scanned(update), WORDS, WORDS, numerics="exact", enable="tune-packing")
    assert RULE in tuned.rules
    assert tuned.is_settled()
    tuned.assert_same_bits()


def test_a_gradient_packs_its_histories_too():
    run = scanned(lambda s, i, w, x: s[i] / 2 + jnp.tanh(w[i] * x + s[i - 1] / 4), 9)
    tuned = Tuned(jax.grad(lambda w, xs: sum(run(w, xs)[0])), normal(9), normal(20), backend="iree")
    assert tuned.rules.count(RULE) == 2
    assert tuned.after.count("stablehlo.tanh") == 1
    tuned.assert_close()


def test_scalars_that_wait_for_each_other():
    tuned = Tuned(lambda xs: lax.scan(in_order, list(xs[:18]), xs)[0], WORDS, enable="tune-packing")
    tuned.assert_same_bits()


def with_a_print(s, i, w, x):
    if not i:
        jax.debug.print("{}", x)
    return on_a_ring(s, i, w, x)


@pytest.mark.parametrize(
    ("function", "options", "reason"),
    [
        (scanned(lambda s, i, w, x: s[i] * s[i - 1] if i % 2 else s[i] ^ s[i - 1]), {}, "too few"),
        (scanned(with_a_print), {}, "effects"),
        (scanned(on_a_ring), {"devices": 8}, "sharded"),
    ],
)
def test_declines(function, options, reason):
    assert Tuned(function, WORDS, WORDS, enable="tune-packing", **options).declines(RULE, reason)
