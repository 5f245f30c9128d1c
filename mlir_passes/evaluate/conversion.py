"""Changing the element type of an array as `convert` does. What StableHLO leaves open raises `Unsupported`."""

import numpy as np

from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.values import Unsupported

_EXACT_IN_F32 = 1 << 24


def widened(array: np.ndarray, element: Element) -> np.ndarray:
    """The same values in a type that numpy computes in.

    f32 has over twice the digits of any narrower float, so rounding twice changes no sum, product, quotient or root.
    """
    if element.is_float and element.bits < 32:
        return array.astype(np.float32)
    if element.is_int and element.bits < 8:
        return array.astype(np.int8 if element.is_signed else np.uint8)
    return array


def narrowed(array: np.ndarray, element: Element) -> np.ndarray:
    """The values in the element type: integers wrap, and floats round to nearest."""
    result = array.astype(element.dtype, copy=False)
    if element.bits == 8 and element.is_float and not element.has_infinity and np.isnan(result).any():
        raise Unsupported("back ends differ on what a type without infinities overflows to")
    return result


def convert(array: np.ndarray, element: Element) -> np.ndarray:
    """`array` has one of numpy's own types."""
    if array.dtype.kind == "c" and not element.is_complex:
        if element.is_bool:
            raise Unsupported("back ends differ on whether the imaginary part counts")
        array = array.real
    if element.is_bool:
        return array != 0
    if element.is_int and array.dtype.kind == "f":
        array = _truncated(array, element)
    elif element.is_float and element.bits < 32 and array.dtype != np.float32:
        array = _through_f32(array, element)
    return narrowed(array, element)


def _truncated(array: np.ndarray, element: Element) -> np.ndarray:
    whole = np.trunc(array.astype(np.float64))
    if not ((whole >= float(element.lowest)) & (whole < float(element.highest + 1))).all():
        raise Unsupported("a float is outside the integer type, where the result is not defined")
    return whole.astype(np.int64 if element.is_signed else np.uint64)


def _through_f32(array: np.ndarray, element: Element) -> np.ndarray:
    """Back ends reach a narrow float directly or by way of f32. These differ next to a tie."""
    near = array.astype(np.float32)
    rounded = near[(near != array) & (near == near) if array.dtype.kind == "f" else abs(near) >= _EXACT_IN_F32]
    below, above = (np.nextafter(rounded, np.float32(side)).astype(element.dtype) for side in (-np.inf, np.inf))
    if (below != above).any():
        raise Unsupported("the result depends on whether it is rounded once or twice")
    return near
