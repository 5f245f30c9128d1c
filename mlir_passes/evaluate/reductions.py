"""The bodies of reductions and scatters, on numpy arrays."""

from collections.abc import Callable

import numpy as np

from mlir_passes.datatypes.elements import Element
from mlir_passes.evaluate.conversion import narrowed, widened
from mlir_passes.ir.combiners import is_narrow, is_order_free
from mlir_passes.ir.ops.elementwise import Add, And, Maximum, Minimum, Multiply, Or, Xor
from mlir_passes.ir.values import Unsupported

_UFUNCS: dict[type, np.ufunc] = {
    Add: np.add,
    Multiply: np.multiply,
    And: np.bitwise_and,
    Or: np.bitwise_or,
    Xor: np.bitwise_xor,
    Maximum: np.maximum,
    Minimum: np.minimum,
}


def combine_along(
    combiner: type, element: Element, array: np.ndarray, axes: tuple[int, ...], init: np.ndarray
) -> np.ndarray:
    """The reduction of `array` from the one element of `init`. The reduced axes stay, with size 1."""

    def reduce(ufunc: np.ufunc, array: np.ndarray, init: np.ndarray) -> np.ndarray:
        return np.asarray(ufunc.reduce(array, axes, array.dtype, keepdims=True, initial=init.flat[0]))

    result = _combine(combiner, element, reduce, array, init)
    if _rounds_coarsely(combiner, element) and array.size:
        terms = np.moveaxis(array, axes, range(len(axes))).reshape(-1, *result.shape)
        _check_same(result, lambda: _UFUNCS[combiner].accumulate(terms, dtype=terms.dtype)[-1])
    return result


def combine_at(
    combiner: type, element: Element, array: np.ndarray, targets: np.ndarray, updates: np.ndarray
) -> np.ndarray:
    """The flat `array` with each update combined into the element at its target."""

    def scatter(ufunc: np.ufunc, array: np.ndarray, updates: np.ndarray) -> np.ndarray:
        array = array.copy()
        ufunc.at(array, targets, updates)
        return array

    if element.is_complex and combiner is Multiply:
        raise Unsupported("back ends round complex products differently")
    result = _combine(combiner, element, scatter, array, updates)
    if _rounds_coarsely(combiner, element):
        _check_same(result, lambda: scatter(_UFUNCS[combiner], array, updates))
    return result


def _rounds_coarsely(combiner: type, element: Element) -> bool:
    return is_narrow(element) and not is_order_free(combiner, element)


@np.errstate(all="ignore")
def _check_same(rounded_once: np.ndarray, rounded_at_each_step: Callable[[], np.ndarray]) -> None:
    if (rounded_once != rounded_at_each_step()).any():
        raise Unsupported("back ends differ on whether they round to the narrow type after each term")


@np.errstate(all="ignore")
def _combine(combiner: type, element: Element, apply: Callable[..., np.ndarray], *arrays: np.ndarray) -> np.ndarray:
    wide = [widened(array, element) for array in arrays]
    result = apply(_UFUNCS[combiner], *wide)
    if element.is_float and combiner in (Maximum, Minimum):
        # numpy does not order the two zeros, so the sign comes from the same reduction of the signs.
        signs = apply(_UFUNCS[combiner], *(np.copysign(np.ones_like(array), array) for array in wide))
        result = np.where(result == 0, np.copysign(result, signs), result)
    result = narrowed(result, element)
    return result if is_order_free(combiner, element) else finite(result)


def finite(array: np.ndarray) -> np.ndarray:
    if not np.isfinite(array).all():
        raise Unsupported("whether it overflows may depend on the order of the terms")
    return array
