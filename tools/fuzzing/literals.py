"""The element types and constants of random programs."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from random import Random

import numpy as np

from mlir_passes.datatypes.elements import ELEMENTS, Element

_WEIGHTS = {"f32": 12, "i32": 8, "i1": 4, "f16": 2, "i8": 3, "ui8": 3, "complex<f32>": 2, "f64": 2, "i64": 2, "ui32": 2}
_RARE = ("bf16", "i16", "ui16", "ui64", "i4", "ui4", "f8E4M3FN", "f8E5M2", "complex<f64>")
COMMON_ELEMENTS = [ELEMENTS[name] for name in (*_RARE, *(name for name, n in _WEIGHTS.items() for _ in range(n)))]


@cache
def literal(number: float | str, element: Element) -> str:
    """The text of the nearest value of the type. A negative zero is given as "-0.0", which a cache can tell from 0."""
    if element.is_bool:
        return "true" if float(number) else "false"
    if element.is_complex:
        return f"({literal(number, element.part)}, {literal(0, element.part)})"
    if element.is_int:
        whole = 0 if isinstance(number, str) or math.isnan(number) else number
        return str(int(min(max(whole, element.lowest), element.highest)))
    with np.errstate(all="ignore"):
        bits = np.array(float(number)).astype(element.dtype).view(f"u{element.dtype.itemsize}")
    return f"0x{int(bits):X}"


def special(rng: Random, element: Element) -> str:
    """Mostly a value that some rule looks for, or one next to it."""
    if element.is_complex and rng.random() < 0.5:
        return f"({special(rng, element.part)}, {special(rng, element.part)})"
    return literal(rng.choice(_specials(element.part)), element)


@cache
def _specials(element: Element) -> Sequence[float | str]:
    if element.is_bool:
        return (0, 1)
    common = [0, 0, 0, 1, 1, 1, -1, -1, 2, 2, 3, 4, -2, -3, 5, 7, 8, element.lowest, element.highest]
    if element.is_int:
        return [*common, element.bits - 1, element.bits, element.highest // 2 + 1, element.lowest + 1, 100, 255]
    info = element.finfo
    extremes = [math.nan, float(info.max), float(info.smallest_normal), float(info.smallest_subnormal)]
    return [*common, "-0.0", "-0.0", 0.5, 0.5, -0.5, 0.1, 1.5, 0.25, 100, *extremes]


def nested(shape: Sequence[int], draw: Callable[[], object]) -> str:
    """The inside of `dense<...>`."""
    if not shape:
        return str(draw())
    return f"[{', '.join(nested(shape[1:], draw) for _ in range(shape[0]))}]" if all(shape) else ""
