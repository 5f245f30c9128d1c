"""What the op in the body of a reduction does with its init value, and with elements that repeat or move."""

import math

from mlir_passes.datatypes.elements import Element, Scalar
from mlir_passes.ir.ops.elementwise import Add, And, Commutative, Maximum, Minimum, Multiply, Xor
from mlir_passes.ir.values import Value

Combiner = type[Commutative]


def identity_of(combiner: Combiner, element: Element) -> Scalar | None:
    """The value that changes no other, the sign of a zero aside."""
    if combiner is Multiply:
        # A complex one has a zero part, which turns an infinite part into NaN.
        return None if element.is_complex else 1
    if combiner is Maximum:
        return element.lowest
    if combiner is Minimum:
        return element.highest
    return element.all_ones if combiner is And else 0


def is_identity(value: Value, combiner: Combiner) -> bool:
    return value.splat is not None and value.splat == identity_of(combiner, value.element)


def is_idempotent(combiner: Combiner, element: Element) -> bool:
    """Whether meeting an element twice is the same as meeting it once."""
    return combiner is not Xor and (element.is_bool or combiner not in (Add, Multiply))


def is_order_free(combiner: Combiner, element: Element) -> bool:
    return not element.is_inexact or combiner not in (Add, Multiply)


def is_narrow(element: Element) -> bool:
    """Whether it is a float in which a long sum stalls or overflows, so that the order of its terms decides it."""
    return element.is_float and element.bits < 32


def may_repeat(init: Value, combiner: Combiner) -> bool:
    """Whether a reduction that starts from `init` gives the same bits however often it meets `init` again."""
    return is_idempotent(combiner, init.element) or is_identity(init, combiner)


def same_scalar(a: Value, b: Value) -> bool:
    """Whether two scalars are the same number, down to the sign of a zero. Their types may differ."""
    if a is b:
        return True
    x, y = a.splat, b.splat
    if x is None or x != y:
        return False
    return all(math.copysign(1, p) == math.copysign(1, q) for p, q in ((x.real, y.real), (x.imag, y.imag)))
