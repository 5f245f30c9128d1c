"""Minima, roots and linear systems, with Optimistix and Lineax. Their checks for errors are left in."""

from typing import Any

import jax
import jax.numpy as jnp
import lineax
import numpy as np
import optimistix

from tools.benchmark.calls import Call, normal, uniform


def bfgs() -> Call:
    """A Poisson regression with a ridge."""
    jax.config.update("jax_enable_x64", True)

    def loss(weights: Any, data: Any) -> Any:
        rows, counts = data
        return jnp.mean(jnp.exp(rows @ weights) - counts * (rows @ weights)) + 1e-3 * weights @ weights

    def fit(rows: Any, counts: Any) -> Any:
        return optimistix.minimise(loss, optimistix.BFGS(1e-8, 1e-8), jnp.zeros(24), (rows, counts)).value

    rows = normal(5000, 24, scale=0.5).astype(float)
    return fit, (rows, np.random.default_rng(0).poisson(np.exp(rows @ normal(24, scale=0.3))).astype(float))


def roots() -> Call:
    """Kepler's equation for many orbits, by Newton's method."""

    def anomaly(mean: Any, eccentricity: Any) -> Any:
        def residual(angle: Any, _: Any) -> Any:
            return angle - eccentricity * jnp.sin(angle) - mean

        return optimistix.root_find(residual, optimistix.Newton(1e-4, 1e-4), mean).value

    return jax.vmap(anomaly), (uniform(10_000, low=0.1, high=6), uniform(10_000, high=0.7, seed=1))


def least_squares() -> Call:
    """Many polynomial fits, by QR."""

    def fit(times: Any, values: Any) -> Any:
        return lineax.linear_solve(lineax.MatrixLinearOperator(jnp.vander(times, 4)), values, lineax.QR()).value

    return jax.vmap(fit), (uniform(500, 40, low=-1), normal(500, 40))


def tridiagonal() -> Call:
    """Implicit steps of the heat equation."""

    def diffuse(start: Any, conductances: Any) -> Any:
        diagonal = 1 + jnp.pad(conductances, (1, 0)) + jnp.pad(conductances, (0, 1))
        operator = lineax.TridiagonalLinearOperator(diagonal, -conductances, -conductances)
        return jax.lax.fori_loop(0, 200, lambda _, u: lineax.linear_solve(operator, u).value, start)

    return diffuse, (uniform(400), uniform(399, low=0.1))


def gmres() -> Call:
    """Steady convection and diffusion on a grid, without a matrix."""

    def solve(source: Any, wind: Any) -> Any:
        def apply(u: Any) -> Any:
            wide = jnp.pad(u, 1)
            return (4.2 + wind) * u - (1 + wind) * wide[:-2, 1:-1] - wide[2:, 1:-1] - wide[1:-1, :-2] - wide[1:-1, 2:]

        operator = lineax.FunctionLinearOperator(apply, jax.ShapeDtypeStruct(source.shape, source.dtype))
        return lineax.linear_solve(operator, source, lineax.GMRES(1e-4, 1e-4)).value

    return solve, (uniform(48, 48), np.float32(0.5))


PROGRAMS = {
    "Optimistix: BFGS": bfgs,
    "Optimistix: 10,000 roots": roots,
    "Lineax: 500 fits by QR": least_squares,
    "Lineax: tridiagonal steps": tridiagonal,
    "Lineax: GMRES": gmres,
}
