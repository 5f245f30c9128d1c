"""`enable` and `disable`, for everything that JAX compiles in the process."""

from contextlib import AbstractContextManager
from typing import Any

import jax

from mlir_passes.jax import compiling
from mlir_passes.jax.simplifier import Simplifier


def enable(**options: Any) -> AbstractContextManager[None]:
    """Simplify all that JAX compiles from now on, in every thread. It takes the options of `simplify`, and `stats`.

    In a `with`, what held before holds again after the block.
    """
    simplifier = Simplifier(options)
    compiling.install()
    return _Restoring(_choose(simplifier))


def disable() -> None:
    """End what `enable` or `MLIR_PASSES` began. Functions made by `mlir_passes.jax.jit` are still simplified."""
    _choose(None)


def _choose(choice: compiling.Choice) -> compiling.Choice:
    """Returns the choice before it."""
    before = compiling.current()
    previous = compiling.choose(choice)
    after = compiling.current()
    # JAX would go on running what it has compiled.
    if (before and before.fingerprint) != (after and after.fingerprint):
        jax.clear_caches()
    return previous


class _Restoring(AbstractContextManager[None]):
    """Not a generator, whose clean-up would also run when a plain call drops it."""

    def __init__(self, previous: compiling.Choice) -> None:
        self._previous = previous

    def __enter__(self) -> None:
        return None

    def __exit__(self, *_: object) -> None:
        _choose(self._previous)
