"""What the comparing process and the process that runs programs say to each other."""

from dataclasses import dataclass
from enum import StrEnum

import ml_dtypes
import numpy as np

from mlir_passes.datatypes.elements import ELEMENTS, Element

Shape = tuple[int, ...]


class CannotRun(Exception):
    """An engine lacks something that the program needs, or it crashed. This says nothing about the program."""


class TimedOut(CannotRun):
    pass


class SizesRejected(CannotRun):
    """The program is not defined at the sizes it was given."""


class Engine(StrEnum):
    INTERPRETER = "the reference interpreter"
    XLA = "XLA's CPU back end"


@dataclass(frozen=True)
class Port:
    """One tensor that a function takes or returns. Tuples are flattened and tokens left out."""

    shape: tuple[int | None, ...]
    dtype: np.dtype

    def admits(self, shape: tuple[int | None, ...]) -> bool:
        return len(shape) == len(self.shape) and all(None in (a, b) or a == b for a, b in zip(self.shape, shape))

    def __str__(self) -> str:
        return f"tensor<{''.join('?x' if size is None else f'{size}x' for size in self.shape)}{element_of(self.dtype)}>"


@dataclass(frozen=True)
class Function:
    text: str
    name: str


@dataclass(frozen=True)
class Description:
    arguments: tuple[Port, ...]
    results: tuple[Port, ...]
    size_arguments: frozenset[int]
    """The arguments whose values decide a shape."""
    literals: tuple[int | float, ...]
    """The scalar constants of the program, which are where its comparisons turn."""
    has_loops: bool
    op_count: int
    positive_arguments: frozenset[int] = frozenset()
    """The arguments that the program declares to be positive."""


@dataclass(frozen=True)
class Sizes:
    """A shape for every argument and a value for every size argument, which together make a program static."""

    shapes: tuple[Shape, ...]
    values: tuple[tuple[int, tuple[int, ...]], ...] = ()


@dataclass(frozen=True)
class Noise:
    """One random way to round every operation differently."""

    seed: int
    real_numbers: bool


_ELEMENT_BY_DTYPE = {element.dtype: element for name, element in ELEMENTS.items() if name != "index"}


def element_of(dtype: np.dtype) -> Element:
    return _ELEMENT_BY_DTYPE[dtype]


def epsilon(dtype: np.dtype) -> float:
    return float(ml_dtypes.finfo(dtype).eps)
