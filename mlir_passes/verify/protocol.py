"""What the comparing process and the process that runs programs say to each other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count
from typing import Any

import ml_dtypes
import numpy as np

from mlir_passes.datatypes.elements import ELEMENTS, Element

Shape = tuple[int, ...]
Run = Callable[[list[np.ndarray]], list[np.ndarray]]

# The custom call that stands for a weight in the text of a program.
WEIGHT_CALL = "mlir_passes.weight"
# The bits in which a probe reports the sides that a decision took.
WAS_TRUE, WAS_FALSE = 1, 2


class CannotRun(Exception):
    """An engine lacks something that the program needs, or it crashed. This says nothing about the program."""


class TimedOut(CannotRun):
    pass


class SizesRejected(CannotRun):
    """The program is not defined at the sizes it was given."""


class Engine(StrEnum):
    INTERPRETER = "the reference interpreter"
    XLA = "XLA's CPU back end"
    # The back ends as users run them: optimizing, and on the program as it is written.
    SHIPPED_XLA = "XLA"
    SHIPPED_IREE = "IREE"

    @property
    def is_shipped(self) -> bool:
        return self in (Engine.SHIPPED_XLA, Engine.SHIPPED_IREE)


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
class Shared:
    """A large array that is sent to the child once, and kept there for as long as this object lives."""

    read: Callable[[], np.ndarray] | None = field(compare=False)
    key: int = field(default_factory=count().__next__)

    def __reduce__(self) -> tuple[Any, ...]:
        return Shared, (None, self.key)


@dataclass(frozen=True)
class Devices:
    """Each replica has arguments and results of its own. Partitions share the work on one set."""

    replicas: int = 1
    partitions: int = 1

    @property
    def count(self) -> int:
        return self.replicas * self.partitions


@dataclass(frozen=True)
class Function:
    text: str
    name: str
    weights: tuple[Shared, ...] = ()
    """The large constants. In the text, each is a call of `WEIGHT_CALL` with its `index` here."""
    devices: Devices = field(default_factory=Devices)


@dataclass(frozen=True)
class Description:
    arguments: tuple[Port, ...]
    results: tuple[Port, ...]
    size_arguments: frozenset[int]
    """The arguments whose values decide a shape."""
    literals: tuple[int | float, ...]
    """The scalar constants of the program, which are where its comparisons turn."""
    has_loops: bool
    has_landmarks: bool
    op_count: int
    needs_definite: bool = False
    """It factors a matrix that must be positive definite, or solves with a triangle."""
    positive_arguments: frozenset[int] = frozenset()
    """The arguments that the program declares to be positive."""


@dataclass(frozen=True)
class Landmarks:
    """The values of one argument that matter to a program."""

    turns: frozenset[int | float] = frozenset()
    """Where a comparison, a clamp, a remainder or an index that follows from it turns."""
    bound: int | None = None
    """It is an index that is in range from 0 up to here, exclusive."""
    is_radicand: bool = False
    """A root or a logarithm is taken of it."""
    is_weight: bool = False

    def __or__(self, other: "Landmarks") -> "Landmarks":
        bound = min((each.bound for each in (self, other) if each.bound), default=None)
        is_radicand, is_weight = self.is_radicand or other.is_radicand, self.is_weight or other.is_weight
        return Landmarks(self.turns | other.turns, bound, is_radicand, is_weight)


@dataclass(frozen=True)
class Decision:
    """An op that goes one of two ways for each element."""

    place: str
    sides: tuple[str, str]
    """What to say of it if its condition was never true, and if it was never false."""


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


def summary(error: Exception) -> str:
    """The line of a native error that says what is wrong."""
    lines = str(error).strip().splitlines() or [type(error).__name__]
    return next((line.partition("error: ")[2] for line in lines if "error: " in line), lines[0])[:300]


def raw_bytes(array: np.ndarray) -> memoryview:
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8).data
