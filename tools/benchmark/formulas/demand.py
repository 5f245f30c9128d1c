"""Formulas that compute more than is read, or one trip at a time, each beside a model-written expert's form."""

from collections.abc import Callable
from typing import Any

import jax
import jax.numpy as jnp
from jax import Array, lax

_BAND, _BEST = slice(40, 104), 8


def forecast_tail(series: Array, first: Array, second: Array) -> Array:
    """Forecasting: two causal convolutions over a long series, of which the last day is read."""
    return _causal(jnp.tanh(_causal(series, first, 1)), second, 4)[:, -24:]


def forecast_tail_expert(series: Array, first: Array, second: Array) -> Array:
    return _causal(jnp.tanh(_causal(series[:, -34:], first, 1)), second, 4)[:, -24:]


def _causal(x: Array, kernel: Array, gap: int) -> Array:
    padding = [((len(kernel) - 1) * gap, 0)]
    return lax.conv_general_dilated(x, kernel, (1,), padding, None, (gap,), ("NWC", "WIO", "NWC"))


def spectral_band(frames: Array, cosines: Array, sines: Array) -> Array:
    """Acoustics: the power in one band of a whole spectrogram."""
    return jnp.log1p((frames @ cosines) ** 2 + (frames @ sines) ** 2)[:, _BAND].mean(1)


def spectral_band_expert(frames: Array, cosines: Array, sines: Array) -> Array:
    return jnp.log1p((frames @ cosines[:, _BAND]) ** 2 + (frames @ sines[:, _BAND]) ** 2).mean(1)


def best_matches(queries: Array, items: Array, prices: Array) -> Array:
    """Retail: the mean price of the items that match each query best."""
    return prices[jnp.argsort(-(queries @ items.T))[:, :_BEST]].mean(1)


def best_matches_expert(queries: Array, items: Array, prices: Array) -> Array:
    return prices[lax.top_k(queries @ items.T, _BEST)[1]].mean(1)


def observed_system(inputs: Array, dynamics: Array, drive: Array, sensors: Array) -> Array:
    """Control: a state-space model, with its input and output maps inside the scan."""

    def step(state: Array, given: Array) -> tuple[Array, Array]:
        state = jnp.tanh(dynamics @ state + drive @ given)
        return state, sensors @ state

    return lax.scan(step, jnp.zeros(len(dynamics)), inputs)[1]


def observed_system_expert(inputs: Array, dynamics: Array, drive: Array, sensors: Array) -> Array:
    def step(state: Array, driven: Array) -> tuple[Array, Array]:
        state = jnp.tanh(dynamics @ state + driven)
        return state, state

    return lax.scan(step, jnp.zeros(len(dynamics)), inputs @ drive.T)[1] @ sensors.T


def logistic_hessian(rows: Array, weights: Array) -> Array:
    """Statistics: the Hessian of a logistic regression, summed one observation at a time."""

    def add(i: Array, hessian: Array) -> Array:
        chance = jax.nn.sigmoid(rows[i] @ weights)
        return hessian + chance * (1 - chance) * jnp.outer(rows[i], rows[i])

    return lax.fori_loop(0, len(rows), add, jnp.zeros((len(weights),) * 2))


def logistic_hessian_expert(rows: Array, weights: Array) -> Array:
    chances = jax.nn.sigmoid(rows @ weights)
    return (rows.T * (chances * (1 - chances))) @ rows


def scenario_losses(shocks: Array, loadings: Array, holdings: Array) -> Array:
    """Finance: the loss of a portfolio, summed over scenarios in a Python loop."""
    return sum((jnp.minimum(jnp.expm1(shock @ loadings) @ holdings, 0) ** 2 for shock in shocks), jnp.zeros(()))


def scenario_losses_expert(shocks: Array, loadings: Array, holdings: Array) -> Array:
    return (jnp.minimum(jnp.expm1(shocks @ loadings) @ holdings, 0) ** 2).sum()


PROGRAMS: dict[str, tuple[Callable[..., Any], Callable[..., Any], list[tuple[int, ...]]]] = {
    "forecast_tail": (forecast_tail, forecast_tail_expert, [(8, 1024, 32), (3, 32, 64), (3, 64, 32)]),
    "spectral_band": (spectral_band, spectral_band_expert, [(400, 512), (512, 512), (512, 512)]),
    "best_matches": (best_matches, best_matches_expert, [(32, 64), (3000, 64), (3000,)]),
    "observed_system": (observed_system, observed_system_expert, [(400, 384), (32, 32), (32, 384), (512, 32)]),
    "logistic_hessian": (logistic_hessian, logistic_hessian_expert, [(800, 128), (128,)]),
    "scenario_losses": (scenario_losses, scenario_losses_expert, [(48, 256), (256, 768), (768,)]),
}
