"""Ordinary differential equations, with Diffrax. Its checks for errors are left in, unless a call has `throw=False`."""

from typing import Any

import diffrax
import jax
import jax.numpy as jnp
import numpy as np

from tools.benchmark.calls import Call, normal, uniform


def stiff_kinetics() -> Call:
    """Robertson's three reactions, by an implicit method."""
    jax.config.update("jax_enable_x64", True)

    def change(_: Any, y: Any, rates: Any) -> Any:
        slow, fast, medium = rates * jnp.array([y[0], y[1] ** 2, y[1] * y[2]])
        return jnp.array([medium - slow, slow - fast - medium, fast])

    def solve(start: Any, rates: Any) -> Any:
        steps = diffrax.PIDController(rtol=1e-7, atol=1e-9)
        term, method = diffrax.ODETerm(change), diffrax.Kvaerno3()
        return diffrax.diffeqsolve(term, method, 0, 100, 1e-4, start, rates, stepsize_controller=steps).ys

    return solve, (np.array([1.0, 0, 0]), np.array([0.04, 3e7, 1e4]))


def epidemics() -> Call:
    """Many SEIR models at once, each read on 50 days."""

    def change(_: Any, y: Any, rates: Any) -> Any:
        infected, ill, recovered = rates * jnp.array([y[0] * y[2], y[1], y[2]])
        return jnp.array([-infected, infected - ill, ill - recovered, recovered])

    def solve(rates: Any) -> Any:
        start, days = jnp.array([0.99, 0, 0.01, 0]), diffrax.SaveAt(ts=jnp.linspace(0, 150, 50))
        options = {"saveat": days, "stepsize_controller": diffrax.PIDController(rtol=1e-5, atol=1e-7)}
        return diffrax.diffeqsolve(diffrax.ODETerm(change), diffrax.Dopri5(), 0, 150, 0.1, start, rates, **options).ys

    return jax.vmap(solve), (uniform(128, 3, low=0.7, high=1.3) * np.array([0.5, 0.2, 0.1], np.float32),)


def reaction_and_diffusion() -> Call:
    """The Allen-Cahn equation on a periodic grid, by the method of lines."""

    def change(_: Any, u: Any, diffusion: Any) -> Any:
        neighbours = sum(jnp.roll(u, shift, axis) for shift in (1, -1) for axis in (0, 1))
        return diffusion * (neighbours - 4 * u) + u - u**3

    def solve(start: Any, diffusion: Any) -> Any:
        return diffrax.diffeqsolve(
            diffrax.ODETerm(change), diffrax.Heun(), 0, 5, 0.05, start, diffusion, throw=False
        ).ys

    return solve, (normal(64, 64, scale=0.3), np.float32(0.8))


PROGRAMS = {
    "Diffrax: stiff kinetics": stiff_kinetics,
    "Diffrax: 128 epidemics": epidemics,
    "Diffrax: reaction and diffusion": reaction_and_diffusion,
}
