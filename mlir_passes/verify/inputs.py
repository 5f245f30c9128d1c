"""Random arrays, in several styles."""

import math
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

import ml_dtypes
import numpy as np

from mlir_passes.verify.protocol import Shape, element_of


class Style(Enum):
    SIGNED = auto()
    POSITIVE = auto()
    """Inside the domain of logarithms, roots and divisions."""
    SMALL = auto()
    """A few whole numbers, which give ties and indices that are in range."""
    EDGES = auto()
    FEW_EDGES = auto()
    """So few that a reduction is not always NaN."""
    WIDE = auto()
    """Every magnitude of the type."""
    WEIGHTS = auto()
    """Scaled so that a deep network neither overflows nor saturates."""
    POSITIVE_WEIGHTS = auto()


def draw(
    rng: np.random.Generator, shape: Shape, dtype: np.dtype, style: Style, literals: Sequence[float]
) -> np.ndarray:
    element = element_of(dtype)
    if element.is_bool:
        return np.asarray(rng.random(shape) < (0.9 if style is Style.POSITIVE else rng.choice([0.1, 0.5, 0.5, 0.9])))
    if element.is_complex:
        array = np.empty(shape, dtype)
        array.real, array.imag = (draw(rng, shape, array.real.dtype, style, literals) for _ in range(2))
        return array
    ordinary, edges = (_floats, _float_edges) if element.is_float else (_integers, _integer_edges)
    array = np.asarray(ordinary(rng, shape, dtype, style)).astype(dtype)
    if style in (Style.EDGES, Style.FEW_EDGES):
        share = 0.8 if style is Style.EDGES else min(0.3, 1.5 / max(1, array.size))
        chosen = rng.random(shape) < share
        array[chosen] = rng.choice(edges(rng, dtype, literals), np.count_nonzero(chosen))
    return array


def made_definite(array: np.ndarray) -> np.ndarray:
    """Square matrices get a diagonal that outweighs the rest. They stay unsymmetric, so a lost transpose shows."""
    if array.ndim < 2 or array.shape[-1] != array.shape[-2] or not array.size or not element_of(array.dtype).is_inexact:
        return array
    wide = array.astype(np.promote_types(array.dtype, np.float32))
    sizes = np.abs(wide)
    bound = (sizes.sum(-1) + sizes.sum(-2)).max(-1)[..., None, None]
    return (np.eye(array.shape[-1], dtype=wide.dtype) + wide / np.maximum(1.25 * bound, 1)).astype(array.dtype)


def _floats(rng: np.random.Generator, shape: Shape, dtype: np.dtype, style: Style) -> Any:
    match style:
        case Style.POSITIVE:
            return rng.uniform(0.25, 2, shape)
        case Style.SMALL:
            return rng.integers(-2, 3, shape, endpoint=True)
        case Style.WIDE:
            info = ml_dtypes.finfo(dtype)
            return rng.choice([-1, 1], shape) * 2 ** rng.uniform(info.minexp - info.nmant, info.maxexp - 1, shape)
        case Style.WEIGHTS if len(shape) > 1:
            return rng.normal(0, max(1, math.prod(shape) / max(1, min(shape[0], shape[-1]))) ** -0.5, shape)
        case Style.WEIGHTS | Style.POSITIVE_WEIGHTS:
            return rng.uniform(0.25, 1, shape) / max(1, math.prod(shape[:-1]))
    return rng.uniform(-4, 4, shape)


def _integers(rng: np.random.Generator, shape: Shape, dtype: np.dtype, style: Style) -> Any:
    info = ml_dtypes.iinfo(dtype)
    low, high = {
        Style.POSITIVE: (1, 9),
        Style.SMALL: (0, 3),
        Style.WIDE: (info.min, info.max),
        Style.WEIGHTS: (0, 1),
        Style.POSITIVE_WEIGHTS: (1, 2),
    }.get(style, (-9, 9))
    return rng.integers(max(low, info.min), min(high, info.max), shape, widest(dtype), endpoint=True)


def widest(dtype: np.dtype) -> Any:
    return np.uint64 if element_of(dtype).is_unsigned else np.int64


def _some(rng: np.random.Generator, literals: Sequence[float]) -> list[float]:
    return [literals[i] for i in rng.permutation(len(literals))[:3]]


def _float_edges(rng: np.random.Generator, dtype: np.dtype, literals: Sequence[float]) -> np.ndarray:
    info = ml_dtypes.finfo(dtype)
    largest, normal, least = float(info.max), float(info.smallest_normal), float(info.smallest_subnormal)
    magnitudes = [0.0, 0.0, np.inf, 1.0, 0.5, 2.5, 100.0, largest, largest**0.6, normal, normal**0.6, least]
    magnitudes += map(float, _some(rng, literals))
    return np.array([np.nan, np.nan, *magnitudes, *(-m for m in magnitudes)]).astype(dtype)


def _integer_edges(rng: np.random.Generator, dtype: np.dtype, literals: Sequence[float]) -> np.ndarray:
    info = ml_dtypes.iinfo(dtype)
    low, high = int(info.min), int(info.max)
    edges = [0, 0, 1, -1, 2, low, low, low + 1, high, high, high - 1, high // 2 + 1, info.bits - 1, info.bits]
    edges += [int(literal) + step for literal in _some(rng, literals) for step in (-1, 0, 1)]
    return np.array([edge for edge in edges if low <= edge <= high], widest(dtype)).astype(dtype)
