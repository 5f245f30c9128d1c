"""For users of JAX: `jit` in place of `jax.jit`, and `simplify` for what `jax.export` makes."""

from mlir_passes.jax.exports import simplify
from mlir_passes.jax.wrapper import jit

__all__ = ["jit", "simplify"]
