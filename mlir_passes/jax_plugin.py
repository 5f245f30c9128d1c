"""JAX imports this as it starts its back ends, so that `MLIR_PASSES` reaches a script that never mentions us."""

import os
import sys
from collections.abc import Callable

from mlir_passes.errors import Error, OptionError

_VARIABLE = "MLIR_PASSES"


def _initializer() -> Callable[[], None]:
    value = os.environ.get(_VARIABLE, "").strip()
    if value in ("", "0"):
        return lambda: None
    try:
        from mlir_passes.jax.environment import starter

        return starter(value)
    except Error as error:
        print(f"mlir_passes: error: in {_VARIABLE}={value!r}: {error}", file=sys.stderr)
        raise SystemExit(2 if isinstance(error, OptionError) else 1) from None


# JAX only logs what `initialize` raises, so the value is checked by the import, which can still stop the program.
initialize = _initializer()
