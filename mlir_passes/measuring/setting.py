"""What a caller knows of how a program will be run."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from mlir_passes.verify.protocol import Port


class Device(NamedTuple):
    """Without a platform, it is the one that JAX uses by default."""

    platform: str | None = None
    # Among those of its platform.
    number: int = 0
    kind: str = ""

    def __str__(self) -> str:
        return f"{self.platform}" if self.kind in ("", self.platform) else f"{self.platform} ({self.kind})"


class Setting(NamedTuple):
    # The device that JAX compiles for. XLA is then the back end, with a profile or without.
    device: Device | None = None
    function: str | None = None
    # Of the arguments that are made up.
    seed: int = 0
    # The arguments of a real call by position, as far as they fit these ports.
    arguments: Callable[[Sequence["Port"]], dict[int, np.ndarray]] = lambda ports: {}
    # What will still be done to the module before it is compiled.
    finish: Callable[[Any], None] = lambda module: None


class NotTimed(Exception):
    """Says why a program cannot be timed. The cost model then decides."""
