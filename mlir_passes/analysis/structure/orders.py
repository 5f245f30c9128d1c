"""What a comparison of keys orders by: in a sort's comparator, or in a search."""

from collections.abc import Callable
from enum import Enum, auto
from math import copysign, isnan
from typing import NamedTuple

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.ir.ops.combining import Sort
from mlir_passes.ir.ops.elementwise import And, Compare, Or, Select
from mlir_passes.ir.values import Argument, Opaque, Value


class Order(Enum):
    # That of the element type's `compare`, in which a NaN has no place.
    USUAL = auto()
    # IEEE's total order, in which only equal bits tie.
    TOTAL = auto()
    # NumPy's and JAX's: the zeros tie, and so do all NaNs, which come last.
    NAN_LAST = auto()


class Comparison(NamedTuple):
    direction: str
    lhs: Value
    rhs: Value
    order: Order


class Key(NamedTuple):
    """One of the operands that a sort compares."""

    operand: int
    is_rising: bool
    order: Order


def comparison_of(test: Value) -> Comparison | None:
    if isinstance(test, Compare):
        return Comparison(test.direction, test.lhs, test.rhs, Order.USUAL)
    if not isinstance(test, Opaque) or test.name != Compare.name:
        return None
    attributes = test.attributes
    if "TOTALORDER" not in attributes.get("compare_type", ""):
        return None
    direction, (lhs, rhs) = attributes["comparison_direction"][-3:-1], test.operands
    left, right = _standardized(lhs), _standardized(rhs)
    if left and right:
        return Comparison(direction, left, right, Order.NAN_LAST)
    return Comparison(direction, lhs, rhs, Order.TOTAL)


def _standardized(key: Value) -> Value | None:
    """The `x` of `select(x != x, NaN, select(x == 0, 0, x))`, which is how JAX prepares a float for comparing.

    Simplify drops either select where `x` cannot be such a number.
    """
    inner, nan_tested = _replacing(key, "NE", lambda number: isnan(number) and copysign(1, number) > 0)
    x, zero_tested = _replacing(inner, "EQ", lambda number: number == 0)
    known = range_of(x)
    has_one_nan = nan_tested == [x, x] if nan_tested else not known.may_be_nan
    has_one_zero = (
        zero_tested[0] is x and zero_tested[1].splat == 0 if zero_tested else not known.low <= 0 <= known.high
    )
    return x if has_one_nan and has_one_zero else None


def _replacing(key: Value, direction: str, is_wanted: Callable[[float], bool]) -> tuple[Value, list[Value]]:
    """The `x` and what is compared in `select(compare, number, x)`. Any other key is kept."""
    if not (isinstance(key, Select) and isinstance(key.pred, Compare) and key.pred.direction == direction):
        return key, []
    return (
        (key.on_false, key.pred.operands)
        if key.on_true.splat is not None and is_wanted(key.on_true.splat)
        else (key, [])
    )


def keys_of(op: Sort) -> list[Key] | None:
    """The keys, the most significant first, of a comparator `a < a' or (a == a' and (b < b' or ...))`."""
    keys: list[Key] = []
    test = op.comparator.returned[0]
    while isinstance(test, Or):
        ties = next((x for x in test.operands if isinstance(x, And)), None)
        key = ties and _key(test.other(ties), op, ("LT", "GT"))
        if not ties or not key:
            return None
        equal = {key, key._replace(is_rising=not key.is_rising)}
        is_equal = next((x for x in ties.operands if _key(x, op, ("EQ",)) in equal), None)
        if is_equal is None:
            return None
        keys.append(key)
        test = ties.other(is_equal)
    last = _key(test, op, ("LT", "GT"))
    return [*keys, last] if last and not op.has_effects else None


def plain_key(op: Sort) -> Key | None:
    """The key of a sort of one operand by one comparison, for which back ends have a routine of their own."""
    test = op.comparator.returned[0]
    is_plain = len(op.operands) == 1 and isinstance(test, Compare) and not op.has_effects
    return _key(test, op, ("LT", "GT")) if is_plain else None


def _key(test: Value, op: Sort, directions: tuple[str, ...]) -> Key | None:
    found = comparison_of(test)
    if found is None or found.direction not in directions:
        return None
    direction, lhs, rhs, order = found
    if not (isinstance(lhs, Argument) and isinstance(rhs, Argument) and lhs.block is rhs.block is op.comparator):
        return None
    is_rising = (direction == "LT") == (lhs.index < rhs.index)
    return Key(lhs.index // 2, is_rising, order) if lhs.index ^ 1 == rhs.index else None
