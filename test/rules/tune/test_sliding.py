"""Sliding windows as slices give the same bits, in each way that JAX gathers them."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal, with_elements

RULE = "windows-as-slices"
SIGNALS = with_elements(normal(2, 1100), [3, 40, 41, 1500], [np.nan, 0.0, -0.0, np.inf])


def sliced(x, starts, length=5):
    return jax.vmap(lambda start: lax.dynamic_slice_in_dim(x, start, length, 1), out_axes=1)(starts)


def indexed(x, count=1090, length=5):
    return x[:, jnp.arange(count)[:, None] + jnp.arange(length)]


@pytest.mark.parametrize(
    "function",
    [
        lambda x: jnp.median(indexed(x), -1),
        lambda x: jnp.sort(sliced(x, jnp.arange(1096)), -1),
        lambda x: (sliced(x, 2 * jnp.arange(540), 16) > 2).any(-1),
    ],
)
def test_the_bits_stay(function):
    tuned = Tuned(function, SIGNALS, numerics="exact")
    assert RULE in tuned.rules
    assert tuned.is_settled()
    tuned.assert_same_bits()


@pytest.mark.parametrize(
    ("reason", "function"),
    [
        ("not all that reads it", lambda x: (lambda w: (w, w.max(-1)))(sliced(x, jnp.arange(1096)))),
        ("not all that reads it", lambda x: (lambda w: (w.max(1), w.max(-1)))(sliced(x, jnp.arange(1096)))),
        ("long or few", lambda x: sliced(x, jnp.arange(1000), 17).max(-1)),
        ("long or few", lambda x: sliced(x, jnp.arange(100)).max(-1)),
        ("later axis", lambda x: jnp.sort(x.T[jnp.arange(1090)[:, None] + jnp.arange(5)], 1)),
        ("one by one", lambda x: indexed(x).max(-1)),
        ("not known", lambda x: sliced(x, x[0].astype(np.int32)).max(-1)),
        ("not evenly spaced", lambda x: sliced(x, jnp.arange(1100)).max(-1)),
    ],
)
def test_a_near_miss_stays(reason, function):
    assert Tuned(function, SIGNALS, numerics="exact").declines(RULE, reason)
