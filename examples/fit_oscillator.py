"""Fits the force on an oscillator with Equinox and Diffrax. The script does not mention mlir-passes.

pip install equinox diffrax
MLIR_PASSES=--stats python examples/fit_oscillator.py
"""

import diffrax
import equinox as eqx
import jax
import jax.numpy as jnp

TIMES = jnp.linspace(0, 2, 20)
OBSERVED = jnp.cos(2 * TIMES)


def misfit(force: eqx.nn.MLP) -> jax.Array:
    motion = diffrax.ODETerm(lambda _, state, __: jnp.stack([state[1], force(state)]))
    start, saved = jnp.array([1.0, 0.0]), diffrax.SaveAt(ts=TIMES)
    solution = diffrax.diffeqsolve(motion, diffrax.Tsit5(), 0, 2, 0.1, start, saveat=saved, max_steps=32)
    return jnp.mean((solution.ys[:, 0] - OBSERVED) ** 2)


@eqx.filter_jit
def step(force: eqx.nn.MLP) -> tuple[eqx.nn.MLP, jax.Array]:
    loss, slopes = eqx.filter_value_and_grad(misfit)(force)
    return eqx.apply_updates(force, jax.tree.map(lambda slope: -0.2 * slope, slopes)), loss


force = eqx.nn.MLP(2, "scalar", width_size=16, depth=1, activation=jnp.tanh, key=jax.random.key(0))
for number in range(41):
    force, loss = step(force)
    if number % 10 == 0:
        print(f"step {number}: misfit {loss:.4f}")
