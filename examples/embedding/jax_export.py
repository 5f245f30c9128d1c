"""Simplify an exported JAX function, then store it, load it and differentiate it."""

import jax
import jax.numpy as jnp

import mlir_passes.jax


def loss(x: jax.Array) -> jax.Array:
    return jnp.sum(x.T.T * 1.0 * x)


exported = jax.export.export(jax.jit(loss))(jax.ShapeDtypeStruct((2, 3), jnp.float32))
smaller = mlir_passes.jax.simplify(exported)

loaded = jax.export.deserialize(smaller.serialize(vjp_order=1))
print(jax.grad(loaded.call)(jnp.ones((2, 3))).tolist())
