"""Filters and smoothers, with dynamax."""

from typing import Any

import jax.numpy as jnp
import numpy as np
from dynamax import hidden_markov_model as hmm
from dynamax import linear_gaussian_ssm as linear
from dynamax import nonlinear_gaussian_ssm as nonlinear

from tools.benchmark.calls import Call, normal, uniform


def _pendulum(noise: Any) -> Any:
    def swing(state: Any) -> Any:
        angle, speed = state
        return jnp.array([angle + 0.01 * speed, speed - 0.0981 * jnp.sin(angle)])

    return nonlinear.ParamsNLGSSM(
        initial_mean=jnp.array([0.8, 0.0]),
        initial_covariance=0.1 * jnp.eye(2),
        dynamics_function=swing,
        dynamics_covariance=1e-3 * jnp.eye(2),
        emission_function=lambda state: jnp.sin(state[:1]),
        emission_covariance=noise * jnp.eye(1),
    )


def _readings(count: int) -> Any:
    angles = 0.8 * np.cos(0.03 * np.arange(count, dtype=np.float32))
    return np.sin(angles)[:, None] + normal(count, 1, scale=0.1)


def extended_kalman_filter() -> Call:
    def track(noise: Any, readings: Any) -> Any:
        posterior = nonlinear.extended_kalman_filter(_pendulum(noise), readings)
        return posterior.marginal_loglik, posterior.filtered_means

    return track, (np.float32(0.01), _readings(1000))


def unscented_kalman_filter() -> Call:
    def track(noise: Any, readings: Any) -> Any:
        return nonlinear.unscented_kalman_filter(_pendulum(noise), readings, nonlinear.UKFHyperParams()).filtered_means

    return track, (np.float32(0.01), _readings(600))


def kalman_smoother() -> Call:
    """Position, velocity and acceleration in three dimensions, from noisy positions."""
    model = linear.LinearGaussianSSM(9, 3)
    motion = np.kron([[1, 0.1, 0.005], [0, 1, 0.1], [0, 0, 0.9]], np.eye(3))
    parameters, _ = model.initialize(dynamics_weights=jnp.asarray(motion), emission_weights=jnp.eye(3, 9))

    def smooth(parameters: Any, positions: Any) -> Any:
        posterior = model.smoother(parameters, positions)
        return posterior.smoothed_means, posterior.smoothed_covariances

    return smooth, (parameters, normal(300, 3).cumsum(0))


def hmm_smoother() -> Call:
    def smooth(transitions: Any, log_likelihoods: Any) -> Any:
        posterior = hmm.hmm_smoother(jnp.full(12, 1 / 12), transitions, log_likelihoods)
        return posterior.marginal_loglik, posterior.smoothed_probs

    weights = uniform(12, 12) + 8 * np.eye(12, dtype=np.float32)
    return smooth, (weights / weights.sum(1, keepdims=True), normal(3000, 12))


PROGRAMS = {
    "dynamax: extended Kalman filter": extended_kalman_filter,
    "dynamax: unscented Kalman filter": unscented_kalman_filter,
    "dynamax: Kalman smoother": kalman_smoother,
    "dynamax: HMM smoother": hmm_smoother,
}
