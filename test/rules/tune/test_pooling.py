"""Windows over several axes."""

import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal, with_elements

RULE = "window-by-axes"


def pooled(combine, init, window=(1, 5, 4), strides=(1, 1, 1), padding="SAME", **dilations):
    return lambda x: lax.reduce_window(x, np.array(init, x.dtype), combine, window, strides, padding, **dilations)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"window": (3, 3, 3), "padding": "VALID"},
        {"strides": (2, 2, 3), "padding": ((1, 0), (0, 6), (2, 1))},
        {"window_dilation": (1, 2, 3)},
    ],
)
def test_extremes_and_sums_of_integers_keep_their_bits(settings):
    def both(x, y):
        return pooled(lax.max, -np.inf, **settings)(x), pooled(lax.add, 0, **settings)(y)

    x = with_elements(normal(6, 40, 50), [5, 900], [np.inf, -np.inf])
    tuned = Tuned(both, x, (normal(6, 40, 50) * 1e8).astype(np.int32), numerics="exact")
    assert tuned.rules.count(RULE) == 2
    tuned.assert_same_bits()


def test_an_infinity_reaches_only_its_own_boxes():
    tuned = Tuned(pooled(lax.add, 0), normal(6, 40, 50), numerics="rounding")
    assert RULE in tuned.rules
    assert tuned.is_settled()
    tuned.assert_close(with_elements(normal(6, 40, 50), [777, 9000], [np.inf, np.nan]))


@pytest.mark.parametrize(
    ("function", "options", "reason"),
    [
        (pooled(lax.add, 0), {"numerics": "exact"}, "may not be regrouped"),
        (pooled(lax.add, 1), {}, "may not be regrouped"),
        (lambda x: pooled(lax.add, 0)(x.astype(jnp.bfloat16)), {}, "may not be regrouped"),
        (pooled(lax.add, 0, strides=(1, 5, 4)), {}, "do not overlap"),
        (pooled(lax.add, 0, base_dilation=(1, 2, 1), padding="VALID"), {}, "dilated"),
        (pooled(lax.add, 0), {"devices": 8}, "sharded"),
    ],
)
def test_declines(function, options, reason):
    assert Tuned(function, normal(6, 40, 50), **options).declines(RULE, reason)
