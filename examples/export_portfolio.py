"""Print portfolio.mlir: the variance of 200 portfolios of 1,500 assets, written as a textbook has it."""

import jax
import jax.numpy as jnp


def risk(loadings: jax.Array, factors: jax.Array, own: jax.Array, weights: jax.Array) -> jax.Array:
    covariance = loadings @ factors @ loadings.T + jnp.diag(own)
    return jnp.diag(weights @ covariance @ weights.T)


shapes = (1500, 20), (20, 20), (1500,), (200, 1500)
print(jax.jit(risk).lower(*(jax.ShapeDtypeStruct(shape, jnp.float32) for shape in shapes)).as_text(), end="")
