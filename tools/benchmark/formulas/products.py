"""Formulas whose products can be reordered or whose repeats can be saved, each beside a model-written rewrite."""

from collections.abc import Callable
from typing import Any

import jax.numpy as jnp
from jax import Array


def heisenberg_step(left: Array, right: Array, state: Array) -> Array:
    """Quantum mechanics: the Hamiltonian of two uncoupled systems, applied to their joint state."""
    return (jnp.kron(left, jnp.eye(len(right))) + jnp.kron(jnp.eye(len(left)), right)) @ state


def heisenberg_step_rewritten(left: Array, right: Array, state: Array) -> Array:
    grid = state.reshape(len(left), len(right))
    return (left @ grid + grid @ right.T).ravel()


def portfolio_risk(loadings: Array, factors: Array, own: Array, weights: Array) -> Array:
    """Finance: the variance of many portfolios under a factor model."""
    return jnp.diag(weights @ (loadings @ factors @ loadings.T + jnp.diag(own)) @ weights.T)


def portfolio_risk_rewritten(loadings: Array, factors: Array, own: Array, weights: Array) -> Array:
    exposure = weights @ loadings
    return (exposure @ factors * exposure).sum(1) + weights**2 @ own


def independence(x: Array, y: Array) -> Array:
    """Statistics: the Hilbert-Schmidt independence criterion with linear kernels."""
    centring = jnp.eye(len(x)) - 1 / len(x)
    return jnp.trace(x @ x.T @ centring @ (y @ y.T) @ centring)


def independence_rewritten(x: Array, y: Array) -> Array:
    return (((x - x.mean(0)).T @ (y - y.mean(0))) ** 2).sum()


def skinning(weights: Array, bones: Array, points: Array) -> Array:
    """Graphics: each vertex moved by every bone, then blended."""
    return (weights[:, :, None] * jnp.einsum("bij,vj->vbi", bones, points)).sum(1)


def skinning_rewritten(weights: Array, bones: Array, points: Array) -> Array:
    return jnp.einsum("vij,vj->vi", jnp.einsum("vb,bij->vij", weights, bones), points)


def smoothing_step(signals: Array, measured: Array) -> Array:
    """Signal processing: a gradient step of a smoother that penalizes differences of neighbours."""
    count = len(signals)
    differences = jnp.eye(count - 1, count, 1) - jnp.eye(count - 1, count)
    return signals - 0.1 * (signals - measured + differences.T @ differences @ signals)


def smoothing_step_rewritten(signals: Array, measured: Array) -> Array:
    steps = jnp.pad(signals[1:] - signals[:-1], ((1, 1), (0, 0)))
    return signals - 0.1 * (signals - measured + steps[:-1] - steps[1:])


def held_controls(controls: Array, first: Array, second: Array) -> Array:
    """Audio synthesis: frame-rate controls are held for 32 samples each, then go through a small network."""
    return jnp.tanh(jnp.repeat(controls, 32, 0) @ first) @ second


def held_controls_rewritten(controls: Array, first: Array, second: Array) -> Array:
    return jnp.repeat(jnp.tanh(controls @ first) @ second, 32, 0)


PROGRAMS: dict[str, tuple[Callable[..., Any], Callable[..., Any], list[tuple[int, ...]]]] = {
    "heisenberg_step": (heisenberg_step, heisenberg_step_rewritten, [(40, 40), (48, 48), (1920,)]),
    "portfolio_risk": (portfolio_risk, portfolio_risk_rewritten, [(1500, 20), (20, 20), (1500,), (200, 1500)]),
    "independence": (independence, independence_rewritten, [(600, 32), (600, 24)]),
    "skinning": (skinning, skinning_rewritten, [(10000, 48), (48, 3, 4), (10000, 4)]),
    "smoothing_step": (smoothing_step, smoothing_step_rewritten, [(800, 128), (800, 128)]),
    "held_controls": (held_controls, held_controls_rewritten, [(250, 64), (64, 128), (128, 16)]),
}
