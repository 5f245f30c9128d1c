"""For users of JAX: `enable` for a process, `jit` for a function, and `simplify` for what `jax.export` makes."""

from mlir_passes.jax.exports import simplify
from mlir_passes.jax.records import reports
from mlir_passes.jax.switch import disable, enable
from mlir_passes.jax.wrapper import jit

__all__ = ["disable", "enable", "jit", "reports", "simplify"]
