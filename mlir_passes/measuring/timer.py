"""The process that times programs."""

from mlir_passes.verify.process import Server

# The child's JAX must not simplify what it is to time, nor take the memory of a device that it shares with its parent.
_CHILD_ENVIRONMENT = {"MLIR_PASSES": "0", "XLA_PYTHON_CLIENT_PREALLOCATE": "false"}


def timing_server() -> Server:
    return Server("mlir_passes.measuring.child.worker", _CHILD_ENVIRONMENT)
