"""Unrolled steps that read their neighbours."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from tuned import Tuned, normal

RULE = "store-between-stencils"


def on_a_ring(x):
    return (jnp.roll(x, 1, -1) ^ jnp.roll(x, -1, -1)) * 3 + x


def within_walls(x):
    padded = jnp.pad(x, 1)
    return jnp.tanh(padded[2:, 1:-1] + padded[:-2, 1:-1] - padded[1:-1, 2:] * padded[1:-1, :-2])


def repeated(step, times):
    def run(x):
        for _ in range(times):
            x = step(x)
        return x

    return run


def test_each_step_is_stored_once():
    tuned = Tuned(repeated(on_a_ring, 5), np.arange(20000, dtype=np.int32), numerics="exact")
    assert tuned.after.count("stablehlo.while") == tuned.rules.count(RULE) == 4
    assert tuned.is_settled()
    tuned.assert_same_bits()


def test_steps_that_pad_their_change():
    tuned = Tuned(repeated(lambda x: x + jnp.pad(x[2:] * x[:-2], 1), 5), np.arange(20000, dtype=np.int32))
    assert RULE in tuned.rules
    tuned.assert_same_bits()


def test_the_steps_of_a_gradient_are_stored_too():
    tuned = Tuned(jax.grad(lambda x: repeated(within_walls, 3)(x).sum()), normal(100, 100))
    assert tuned.rules.count(RULE) > 2
    tuned.assert_close()


@pytest.mark.parametrize(
    ("function", "size", "reason"),
    [
        (repeated(lambda x: jnp.roll(x, 1) * x[0], 3), 20000, "computing it again"),
        (repeated(lambda x: x[1:] * x[:-1], 4), 20000, "plain slices"),
        (lambda x: on_a_ring(x * x), 20000, "no neighbours itself"),
        (repeated(lambda x: (q := jnp.pad(x, 1))[2:] * q[:-2], 3), 20000, "only its padded copy"),
        (repeated(on_a_ring, 2), 16, "computing it again"),
    ],
)
def test_declines(function, size, reason):
    tuned = Tuned(function, np.arange(size, dtype=np.int32))
    assert tuned.declines(RULE, reason)


def test_a_sharded_program_stays():
    assert Tuned(repeated(on_a_ring, 3), np.arange(20000, dtype=np.int32), devices=8).declines(RULE, "between devices")
