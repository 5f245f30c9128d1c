"""`python -m mlir_passes` is `opt-tool`."""

import sys

from mlir_passes.cli import main

if __name__ == "__main__":
    sys.exit(main())
