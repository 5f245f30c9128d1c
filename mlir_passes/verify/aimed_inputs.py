"""Random arrays that are aimed at the landmarks of an argument."""

import math
from enum import Enum, auto

import ml_dtypes
import numpy as np

from mlir_passes.verify.inputs import Style, draw, widest
from mlir_passes.verify.protocol import Landmarks, Shape, element_of

_LARGEST_FLOAT_TURN = 1e4
_USUAL_INTEGER = 100


class Aim(Enum):
    """Floats are scaled like a network's weights, and indices cover their range, unless it says otherwise."""

    TYPICAL = auto()
    POSITIVE = auto()
    TURNS = auto()
    """Many values lie on a landmark or next to one."""
    BEYOND = auto()
    """As `TURNS`, and indices are out of range too, and some radicands zero."""
    LOUD = auto()
    """Large enough to saturate an activation or a clamp."""
    AMPLIFIED = auto()
    """Every array is larger, so that what guards against overflow is needed."""
    QUIET = auto()
    """Small enough for the constants that guard a division to matter."""


def draw_aimed(rng: np.random.Generator, shape: Shape, dtype: np.dtype, aim: Aim, marks: Landmarks) -> np.ndarray:
    element = element_of(dtype)
    if element.is_int:
        return np.asarray(_integers(rng, shape, dtype, aim, marks)).astype(dtype)
    array = draw(rng, shape, dtype, Style.POSITIVE_WEIGHTS if aim is Aim.POSITIVE else Style.WEIGHTS, ())
    if not element.is_float or aim is Aim.POSITIVE:
        return array
    array = _floats(rng, array.astype(np.promote_types(dtype, np.float32), copy=False), dtype, aim, marks)
    return np.asarray(np.abs(array) if marks.is_radicand else array).astype(dtype, copy=False)


def _floats(rng: np.random.Generator, array: np.ndarray, dtype: np.dtype, aim: Aim, marks: Landmarks) -> np.ndarray:
    shape = array.shape
    if (len(shape) == 1 and aim is not Aim.TYPICAL) or (not shape and aim is Aim.BEYOND):
        array = array * rng.choice(np.array([-1, 1], array.dtype), shape)
    if aim is Aim.LOUD:
        return rng.normal(0, 2 ** rng.uniform(0, 3), shape)
    if aim in (Aim.BEYOND, Aim.QUIET) and marks.is_radicand and shape:
        # As an optimizer's moments are at the start. Only then do the small terms beside them matter.
        array = np.where(rng.random(shape) < 0.25, 0, array)
    if aim is Aim.QUIET:
        halvings = rng.uniform(0, 10 if ml_dtypes.finfo(dtype).nexp >= 8 else 2)
        return array * (2 ** -(4 * halvings) if marks.is_radicand else 2**-halvings)
    turns = sorted(turn for turn in marks.turns if abs(turn) <= _LARGEST_FLOAT_TURN)
    if turns and aim is not Aim.TYPICAL:
        near = rng.choice(turns, shape) * rng.choice([1, 1, 0.99, 1.01, 0.5, 2], shape)
        return np.where(rng.random(shape) < (0.25 if len(shape) else 0.75), near, array)
    return array


def _integers(rng: np.random.Generator, shape: Shape, dtype: np.dtype, aim: Aim, marks: Landmarks) -> np.ndarray:
    info = ml_dtypes.iinfo(dtype)
    least, most = int(info.min), int(info.max)
    turns = sorted({math.floor(turn) for turn in marks.turns if least <= turn <= most})
    reach = max(map(abs, turns), default=0)
    if aim is Aim.BEYOND:
        low, high = -max(reach + reach // 2, _USUAL_INTEGER), max(2 * reach, _USUAL_INTEGER)
    elif marks.bound:
        low, high = 0, marks.bound - 1
        most, least = min(most, high), 0
    elif aim in (Aim.TYPICAL, Aim.POSITIVE):
        # It may be a mask, or a count that must not be zero.
        low, high = (0, 1) if aim is Aim.TYPICAL else (1, 2)
    else:
        low, high = min([0, *turns]), max(reach + reach // 2, 1 if aim is Aim.QUIET else 9)
    array = rng.integers(max(low, least), min(high, most), shape, widest(dtype), endpoint=True)
    near = [turn + step for turn in turns for step in (-1, 0, 0, 1) if least <= turn + step <= most]
    if near and aim not in (Aim.TYPICAL, Aim.POSITIVE):
        return np.where(rng.random(shape) < 0.5, rng.choice(np.array(near, widest(dtype)), shape), array)
    return array
