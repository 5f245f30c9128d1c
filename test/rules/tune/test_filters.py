"""Convolutions of few features as shifts, sums and Fourier transforms."""

from random import Random

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from jax import lax
from tuned import Tuned, normal, with_elements

SHIFTS, SUMS, FFT = "convolution-as-shifts", "kernel-gradient-as-sums", "convolution-as-fft"
EAGER = "version = 1\n[cost]\nwindow_row = 1.0\ndepthwise_rate = 1.0\n"


def valid(x, w, groups=1):
    return lax.conv_general_dilated(x, w, (1,) * (x.ndim - 2), "VALID", feature_group_count=groups)


def random_filter(rng, groupings, spatial):
    """A function and its two arguments, in any layout, with any strides, dilations and padding."""
    groups, features, outputs = rng.choice(groupings)
    strides, gaps, dilations = ([rng.choice([1, 1, 2]) for _ in spatial] for _ in range(3))
    padding = [(rng.randint(-1, 2), rng.randint(0, 2)) for _ in spatial]
    sizes = {"N": rng.randint(1, 2), "C": groups * features, "I": features, "O": groups * outputs}
    image = {"H": 7, "W": 90 if spatial == "W" else 8, "D": 6}
    kernel = {axis: rng.randint(2, 3) for axis in spatial}
    layouts = tuple("".join(rng.sample(letters + spatial, len(spatial) + 2)) for letters in ("NC", "IO", "NC"))

    def convolve(x, w):
        return lax.conv_general_dilated(x, w, strides, padding, gaps, dilations, layouts, groups)

    return convolve, [normal(*((sizes | own)[axis] for axis in order)) for own, order in zip((image, kernel), layouts)]


def all_at_once(cases, profile, **options):
    def run(*arrays):
        return [function(*arrays[2 * index : 2 * index + 2]) for index, (function, _) in enumerate(cases)]

    profile.write_text(EAGER)
    return Tuned(run, *(array for _, arrays in cases for array in arrays), backend=profile, **options)


@pytest.mark.parametrize("rule", [SHIFTS, FFT])
def test_filters_of_every_kind(rule, tmp_path):
    rng, groupings = Random(0), [(1, 1, 1), (1, 2, 3), (2, 1, 2), (2, 2, 1)]
    cases = [random_filter(rng, groupings, spatial) for spatial in ["W", "HW"] * 6 + ["DHW"]]
    tuned = all_at_once(cases, tmp_path / "eager.toml", enable=rule)
    assert tuned.rules.count(rule) == len(cases)
    tuned.assert_close()


def test_gradients_of_every_kind(tmp_path):
    def gradient(convolve):
        return jax.grad(lambda x, w: jnp.sin(convolve(x, w)).sum(), (0, 1))

    rng = Random(1)
    cases = [random_filter(rng, [(3, 1, 1)], spatial) for spatial in ["W", "HW"] * 4]
    tuned = all_at_once(
        [(gradient(f), arrays) for f, arrays in cases], tmp_path / "eager.toml", enable="tune-convolutions"
    )
    assert "stablehlo.convolution" not in tuned.after
    assert SUMS in tuned.rules
    tuned.assert_close(share=1e-4)


@pytest.mark.parametrize("dtype", [np.int32, np.float64, np.complex64])
def test_shifts_of_other_types(dtype):
    tuned = Tuned(valid, (9 * normal(1, 1, 40, 40)).astype(dtype), (9 * normal(1, 1, 3, 3)).astype(dtype))
    assert SHIFTS in tuned.rules
    tuned.assert_close(share=0 if dtype is np.int32 else 1e-5)


@pytest.mark.parametrize("odd", [np.inf, np.nan])
@pytest.mark.parametrize(
    ("image", "kernel", "rule"),
    [((2, 1, 64, 64), (1, 1, 3, 3), SHIFTS), ((2, 1, 64, 64), (1, 1, 15, 15), FFT), ((2, 1, 9000), (1, 1, 300), FFT)],
)
def test_a_number_that_is_not_finite_spoils_only_its_neighbours(image, kernel, rule, odd):
    x, w = normal(*image), normal(*kernel)
    tuned = Tuned(valid, x, w)
    assert tuned.rules.count(rule) == 1
    assert tuned.is_settled()
    tuned.assert_close()
    tuned.assert_close(with_elements(x, [x.size - 700], odd), w)


def test_a_transform_needs_fast_math():
    assert FFT not in Tuned(valid, normal(1, 1, 9000), normal(1, 1, 300), numerics="rounding").rules


def by_groups(x, g):
    return lax.conv_general_dilated(x, g, (1,), "VALID", batch_group_count=len(x))


@pytest.mark.parametrize(
    ("function", "image", "kernel", "rule", "reason"),
    [
        (valid, (1, 8, 90), (1, 8, 3), SHIFTS, "many features"),
        (valid, (1, 1, 900), (1, 1, 200), SHIFTS, "too many taps"),
        (valid, (1, 3, 30, 30), (64, 3, 3, 3), SHIFTS, "clearly cheaper"),
        (by_groups, (4, 1, 900), (4, 1, 3), SHIFTS, "batch is grouped"),
        (by_groups, (4, 1, 900), (4, 1, 3), FFT, "batch is grouped"),
        (by_groups, (4, 1, 900), (4, 1, 3), SUMS, "larger than the kernel"),
        (by_groups, (4, 1, 900), (8, 1, 898), SUMS, "not one for each example"),
        (valid, (1, 17, 900), (1, 17, 200), FFT, "too many spatial axes or input features"),
        (valid, (1, 8, 30, 30), (8, 8, 3, 3), FFT, "clearly cheaper"),
        (valid, (1, 1, 9000), (1, 1, 300), "convolution-as-dot", "too many taps"),
    ],
)
def test_declines(function, image, kernel, rule, reason):
    assert Tuned(function, normal(*image), normal(*kernel)).declines(rule, reason)
