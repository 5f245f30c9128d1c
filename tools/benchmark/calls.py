"""What a program of the benchmark is before it is lowered, and seeded data for it."""

from collections.abc import Callable
from typing import Any

import numpy as np

# A function, and valid arguments for it.
Call = tuple[Callable[..., Any], tuple[Any, ...]]


def normal(*shape: int, scale: float = 1.0, seed: int = 0) -> Any:
    return np.random.default_rng([seed, *shape]).normal(0, scale, shape).astype(np.float32)


def uniform(*shape: int, low: float = 0.0, high: float = 1.0, seed: int = 0) -> Any:
    return np.random.default_rng([seed, *shape]).uniform(low, high, shape).astype(np.float32)


def labels(*shape: int, classes: int) -> Any:
    return np.random.default_rng(shape).integers(0, classes, shape, np.int32)
