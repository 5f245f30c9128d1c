"""The main program of the process that times programs. Unlike the one that verifies, it may import JAX."""

from mlir_passes.measuring.child.services import SERVICES
from mlir_passes.verify.child.worker import serve

if __name__ == "__main__":
    serve(SERVICES)
