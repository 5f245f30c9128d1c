"""Integers that are in the same order as the keys of a sort."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.analysis.structure.orders import Key, Order
from mlir_passes.datatypes.elements import ELEMENTS, I32, I64, Element
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.elementwise import BitcastConvert, ShiftLeft, ShiftRightArithmetic, ShiftRightLogical
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.lookups import taken_along

WORD = ELEMENTS["ui64"]
_MOST_SELECTS = 64


class Field(NamedTuple):
    """Words of which only the lowest `width` bits may be set."""

    value: Value
    width: int


def field_of(b: Builder, x: Value, key: Key) -> Field:
    """A field that rises as the sort does, and ties where it does."""
    if x.element.is_float:
        number = _ordered(b, x)
        low, high = number.element.lowest, number.element.highest
        if key.order is not Order.TOTAL:
            number = _tied(b, x, number, b.splat(0, number.type), b.splat(high, number.type))
    else:
        number, (low, high, _) = x, range_of(x)
    word = number if number.element is WORD else _bitcast(b, b.convert(number, I64), WORD)
    ends = [b.splat(int(end) % (1 << WORD.bits), word.type) for end in (low, high)]
    rising = b.subtract(word, ends[0]) if key.is_rising else b.subtract(ends[1], word)
    return Field(rising, max(int(high - low).bit_length(), 1))


def packed(b: Builder, fields: Sequence[Field], free: int) -> list[Value]:
    """The bits of all the fields in words whose lowest `free` bits are clear. The least significant comes first."""
    words: list[list[Value]] = []
    used = WORD.bits
    for value, width in reversed(fields):
        while width:
            if used == WORD.bits:
                words.append([])
                used = free
            taken = min(width, WORD.bits - used)
            words[-1].append(b.elementwise(ShiftLeft, value, b.splat(used, value.type)))
            value = b.elementwise(ShiftRightLogical, value, b.splat(taken, value.type))
            used, width = used + taken, width - taken
    return [reduce(b.or_, pieces) for pieces in words]


def float_keys(b: Builder, x: Value, axis: int, key: Key) -> tuple[Value, Callable[[Value], Value]]:
    """Integers that rise with the floats, and the function that gives the floats of any part of their rows.

    Zeros tie though their bits differ, and so do NaNs. Their integers therefore hold their places, by which they stay
    in order and are fetched again. The bit patterns of NaNs leave room for that.
    """
    length, infinity = x.shape[axis], int(np.array(np.inf, x.element.dtype).view(f"i{x.element.bits // 8}"))
    element = I32 if infinity + 2 * length < I32.highest else I64
    ordered = b.convert(_ordered(b, x), element)

    def plus(value: Value, number: int) -> Value:
        return b.add(value, b.splat(number, value.type))

    def is_below(value: Value, number: int) -> Value:
        return b.compare("LT", value, b.splat(number, value.type))

    def shifted(value: Value, number: int) -> Value:
        return b.select(is_below(value, 0), value, plus(value, number))

    def floats(integers: Value) -> Value:
        return _bitcast(b, _flipped(b, b.convert(integers, _integer_like(x))), x.element)

    if key.order is Order.TOTAL:
        return ordered, floats

    def restored(keys: Value) -> Value:
        is_number = is_below(keys, first_nan)
        places = b.select(is_number, keys, plus(keys, -first_nan))
        is_tied = b.and_(b.not_(is_below(places, 0)), is_below(places, length))
        places = places if key.is_rising else b.subtract(b.splat(length - 1, places.type), places)
        return b.select(is_tied, _fetched(b, x, places, axis), floats(shifted(keys, -length)))

    first_nan, places = infinity + length + 1, b.iota(ordered.type, axis)
    # A falling sort takes the integers from the top, and still has to meet the first of its ties first.
    places = places if key.is_rising else b.subtract(b.splat(length - 1, places.type), places)
    return _tied(b, x, shifted(ordered, length), places, plus(places, first_nan)), restored


def _fetched(b: Builder, x: Value, places: Value, axis: int) -> Value:
    """A gather keeps XLA from using vectors in its whole kernel, so a part of a short row is found by selects."""
    length = x.shape[axis]
    if places.shape[axis] == length or length > _MOST_SELECTS:
        return taken_along(b, x, places, axis)
    found, *others = (
        b.broadcast(b.slice_axis(x, axis, at, at + 1), places.shape, range(x.rank)) for at in range(length)
    )
    for place, other in enumerate(others, 1):
        found = b.select(b.compare("EQ", places, b.splat(place, places.type)), other, found)
    return found


def _bitcast(b: Builder, x: Value, element: Element) -> Value:
    return b.op(BitcastConvert, (x,), tensor_type(x.shape, element))


def _integer_like(x: Value) -> Element:
    return ELEMENTS[f"i{x.element.bits}"]


def _ordered(b: Builder, x: Value) -> Value:
    """Signed integers in the total order of the floats."""
    return _flipped(b, _bitcast(b, x, _integer_like(x)))


def _flipped(b: Builder, bits: Value) -> Value:
    """All bits but the sign inverted, where that is set. This is its own inverse."""
    signs = b.elementwise(ShiftRightArithmetic, bits, b.splat(bits.element.bits - 1, bits.type))
    return b.xor(bits, b.and_(signs, b.splat(bits.element.highest, bits.type)))


def _tied(b: Builder, x: Value, numbers: Value, zeros: Value, nans: Value) -> Value:
    """It compares floats as the comparator does, since a back end may take subnormal ones for zero."""
    numbers = b.select(b.compare("EQ", x, b.splat(0, x.type)), zeros, numbers)
    return b.select(b.compare("NE", x, x), nans, numbers)
