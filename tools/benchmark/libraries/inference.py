"""Sampling and variational inference, with BlackJAX and NumPyro."""

from typing import Any

import blackjax
import jax
import jax.numpy as jnp
import numpy as np
import numpyro
import optax
from numpyro import distributions, infer
from numpyro.infer.autoguide import AutoNormal

from tools.benchmark.calls import Call, labels, normal


def mala() -> Call:
    """A robust regression, by Langevin steps."""

    def sample(key: Any, rows: Any, values: Any) -> Any:
        def log_density(weights: Any) -> Any:
            return jax.scipy.stats.t.logpdf(values - rows @ weights, 4).sum() - weights @ weights / 2

        def step(state: Any, key: Any) -> Any:
            state, _ = sampler.step(key, state)
            return state, state.position

        sampler = blackjax.mala(log_density, 1e-3)
        return jax.lax.scan(step, sampler.init(jnp.zeros(5)), jax.random.split(key, 300))[1]

    return sample, (jax.random.PRNGKey(0), normal(200, 5), normal(200, 5) @ normal(5) + normal(200))


def stein() -> Call:
    """Stein variational gradient descent, towards a banana."""

    def log_density(point: Any) -> Any:
        return -(point[0] ** 2) / 8 - (point[1] - point[0] ** 2 / 4) ** 2 / 2

    def move(particles: Any) -> Any:
        method = blackjax.svgd(jax.grad(log_density), optax.sgd(0.1))
        start = method.init(particles, {"length_scale": jnp.float32(1)})
        return jax.lax.fori_loop(0, 5, lambda _, state: method.step(state), start).particles

    return move, (normal(100, 2),)


def variational_steps() -> Call:
    """A mixture of four Gaussians, fitted with a mean-field guide."""

    def model(points: Any) -> None:
        shares = numpyro.sample("shares", distributions.Dirichlet(jnp.ones(4)))
        centres = numpyro.sample("centres", distributions.Normal(0, 3).expand((4, 2)).to_event(2))
        width = numpyro.sample("width", distributions.HalfNormal(2))
        parts = distributions.Normal(centres, width).to_event(1)
        with numpyro.plate("points", len(points)):
            numpyro.sample(
                "seen", distributions.MixtureSameFamily(distributions.Categorical(shares), parts), obs=points
            )

    points = normal(4, 2, scale=3)[labels(20_000, classes=4)] + normal(20_000, 2)
    method = infer.SVI(model, AutoNormal(model), numpyro.optim.Adam(0.01), infer.Trace_ELBO())
    return method.update, (method.init(jax.random.PRNGKey(0), points), points)


def predictions() -> Call:
    """Draws from the posterior predictive distribution of an autoregression."""

    def model(last: Any) -> None:
        memory = numpyro.sample("memory", distributions.Uniform(-1, 1))
        noise = numpyro.sample("noise", distributions.HalfNormal(1))
        shocks = numpyro.sample("shocks", distributions.Normal(0, noise).expand((100,)))
        _, path = jax.lax.scan(lambda level, shock: (memory * level + shock,) * 2, last, shocks)
        numpyro.deterministic("path", path)

    def predict(key: Any, posterior: Any, last: Any) -> Any:
        return infer.Predictive(model, posterior, return_sites=["path"])(key, last)

    posterior = {"memory": 0.8 + normal(500, scale=0.03), "noise": 0.5 + normal(500, scale=0.03, seed=1)}
    return predict, (jax.random.PRNGKey(0), posterior, np.float32(1))


PROGRAMS = {
    "BlackJAX: MALA": mala,
    "BlackJAX: SVGD": stein,
    "NumPyro: SVI step": variational_steps,
    "NumPyro: predictive draws": predictions,
}
