"""Rigid poses, with jaxlie."""

from typing import Any

import jax
import jax.numpy as jnp
import jaxlie

from tools.benchmark.calls import Call, normal


def registration() -> Call:
    """Gauss-Newton steps for the pose that takes one cloud of points to another."""

    def register(points: Any, targets: Any) -> Any:
        def step(_: Any, pose: Any) -> Any:
            def residuals(twist: Any) -> Any:
                return (jaxlie.manifold.rplus(pose, twist).apply(points) - targets).ravel()

            slope = jax.jacfwd(residuals)(jnp.zeros(6))
            return jaxlie.manifold.rplus(pose, -jnp.linalg.solve(slope.T @ slope, slope.T @ residuals(jnp.zeros(6))))

        return jax.lax.fori_loop(0, 8, step, jaxlie.SE3.identity()).parameters()

    points = normal(2000, 3)
    return register, (points, jaxlie.SE3.exp(normal(6, scale=0.3)).apply(points) + normal(2000, 3, scale=0.01, seed=1))


def odometry() -> Call:
    """A trajectory, from the twist of each step."""

    def integrate(twists: Any) -> Any:
        def step(pose: Any, twist: Any) -> Any:
            pose = (pose @ jaxlie.SE3.exp(twist)).normalize()
            return pose, pose.translation()

        return jax.lax.scan(step, jaxlie.SE3.identity(), twists)[1]

    return integrate, (normal(3000, 6, scale=0.05),)


PROGRAMS = {"jaxlie: Gauss-Newton on a pose": registration, "jaxlie: odometry": odometry}
