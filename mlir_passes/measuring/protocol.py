"""What the searching process and the process that times programs say to each other."""

from dataclasses import dataclass
from typing import NamedTuple

from mlir_passes.measuring.setting import Device
from mlir_passes.verify.protocol import Function, Sizes


@dataclass(frozen=True)
class Entrant(Function):
    """The original stays compiled, since it is raced first and last."""

    is_original: bool = False


class Track(NamedTuple):
    """What all the entrants of a search have in common."""

    runner: str
    device: Device
    sizes: Sizes
