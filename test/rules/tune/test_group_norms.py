"""A group norm between convolutions, as PyTorch writes it, lets the features go last."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal

RULE = "group-sums-by-features"


def convolve(x, features):
    return lax.conv(x, normal(features, x.shape[1], 3, 3).astype(x.dtype) / 4, (1, 1), "SAME")


def normed(groups, reduction=jnp.mean):
    axes = tuple(range(2, groups.ndim))
    centred = groups - reduction(groups, axes, keepdims=True)
    return centred * lax.rsqrt((centred * centred).mean(axes, keepdims=True) + 1e-5)


def wide_mean(groups):
    with jax.enable_x64():
        return groups.astype(np.float64).mean((2, 3), keepdims=True).astype(np.float32)


def network(shape=(2, 4, 8, 64), norm=normed, features=32, first=convolve):
    def run(x):
        y = first(x, features)
        return convolve(jnp.tanh(norm(y.reshape(shape)).reshape(y.shape)), 20)

    return run


@pytest.mark.parametrize(
    "function",
    [
        network(),
        network((2, 4, 512)),
        network((2, 1, 32, 8, 8)),
        network(norm=lambda groups: normed(groups) * normal(4, 8, 1) + normal(8, 64)),
    ],
)
def test_the_numbers_stay(function):
    tuned = Tuned(function, normal(2, 5, 8, 8), numerics="rounding")
    assert RULE in tuned.rules
    assert tuned.is_settled()
    tuned.assert_close()


def test_the_features_go_last():
    assert "features-last" in Tuned(network(), normal(2, 5, 8, 8)).rules


@pytest.mark.parametrize(
    ("reason", "function"),
    [
        ("are few", network((2, 4, 2, 64), features=8)),
        ("no convolution", network(first=lambda x, features: jnp.tile(x[:, :1], (1, features, 1, 1)).cumsum(1))),
        ("not the sum", network(norm=lambda groups: normed(groups, jnp.max))),
        ("not the sum", network(norm=lambda groups: groups - groups.mean(3, keepdims=True))),
        ("something else", network(norm=lambda groups: normed(groups)[:, :, ::-1])),
        ("narrow", lambda x: lax.reduce_sum(convolve(x.astype(np.float16), 32).reshape(2, 4, 512), [2])),
        (
            "yet to be narrowed",
            network(norm=lambda groups: groups / wide_mean(groups) - groups.mean((2, 3), keepdims=True)),
        ),
    ],
)
def test_a_near_miss_stays(reason, function):
    assert Tuned(function, normal(2, 5, 8, 8), only=RULE).declines(RULE, reason)
