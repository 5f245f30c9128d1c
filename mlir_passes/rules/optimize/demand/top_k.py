"""Sorts of which only the first or the last few are read."""

from math import inf

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.analysis.structure.orders import Order, keys_of
from mlir_passes.datatypes.elements import F32, I32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Sort
from mlir_passes.ir.ops.constant import Iota
from mlir_passes.ir.ops.movement import Slice
from mlir_passes.ir.ops.top_k import TopK
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.labelled import laid_out
from mlir_passes.rules.common.movement import take
from mlir_passes.rules.optimize.demand.parts import Indexed, Point, layout, whole
from mlir_passes.rules.optimize.demand.taking import taken
from mlir_passes.shapes.permutation import inverse, other_axes

group("demand", OPTIMIZE)

# A top-k may take time in `k` for each element, so it wins only for a small `k` and a small share of a long axis.
_MOST_KEPT, _LEAST_RATIO, _SHORTEST_AXIS = 256, 4, 32
_LARGEST_EXACT_INTEGER = 2**24


@rule("sort-to-top-k")
def sort_to_top_k(op: Sort, b: Builder) -> Outcome:
    """slice(sort(x)) -> gather(x, top_k(x)), when only a few are read at either end"""
    x = op.operands[0]
    axis = op.dimension % x.rank
    length = x.shape[axis]
    users = [user for result in op.results for user in result.users]
    readers = [user for user in users if isinstance(user, Slice) and user.size]
    if not readers or len(readers) < len(users):
        return Decline("more than slices of it are read")
    ends: dict[bool, list[Slice]] = {}
    for reader in readers:
        ends.setdefault(reader.starts[axis] >= length // 2, []).append(reader)
    counts = {
        is_tail: max(length - each.starts[axis] if is_tail else each.ranges[axis][-1] + 1 for each in some)
        for is_tail, some in ends.items()
    }
    if length < _SHORTEST_AXIS or sum(counts.values()) > min(_MOST_KEPT, length // _LEAST_RATIO):
        return Decline("too much of it is read")
    bounds = range_of(x)
    is_small = x.element.is_int and max(-bounds.low, bounds.high) <= _LARGEST_EXACT_INTEGER
    if not (is_small or F32.holds_all_of(x.element)):
        return Decline("f32, the type on which a top-k is fast, does not hold the keys")
    is_rising = _is_rising(op, b)
    if is_rising is None:
        return Decline("the order is not that of the first operand's values")
    key = _key(b, x)
    replacements: dict[Value, Value] = {}
    for is_tail, count in counts.items():
        places = _places(b, key if is_tail == is_rising else b.negate(key), axis, count, is_tail)
        for reader in ends[is_tail]:
            box, skipped = reader.ranges, length - count if is_tail else 0
            box[axis] = range(box[axis].start - skipped, box[axis].stop - skipped, box[axis].step)
            source = op.operands[op.results.index(reader.operand)]
            replacements[reader] = take(b, _along(b, source, places, axis), box)
    return replacements


def _is_rising(op: Sort, b: Builder) -> bool | None:
    """None unless it orders by the first operand, with equal zeros, and with any NaN as the largest value."""
    x, keys = op.operands[0], keys_of(op) or []
    # The total order itself puts -NaN first, and -0.0 before 0.0.
    if len(keys) != 1 or keys[0].operand or keys[0].order is Order.TOTAL:
        return None
    if keys[0].order is Order.USUAL and range_of(x).may_be_nan and not b.allows(FAST, x.element):
        return None
    return keys[0].is_rising


def _key(b: Builder, x: Value) -> Value:
    """An f32 in the same order, with one zero and no NaN, since back ends disagree on where those go in a top-k.

    To make room for NaN at infinity, each positive number steps down to the float before it, and zero to -0.0.
    """
    key = b.convert(x, F32)
    if not x.element.is_float:
        return key

    def number(value: float) -> Value:
        return b.splat(value, key.type)

    zero, info = number(0), F32.finfo
    low = b.select(b.compare("EQ", key, zero), number(-0.0), key)
    if not range_of(x).may_be_nan:
        return low
    scaled = b.multiply(key, number(1 - float(info.epsneg)))
    lowered = b.minimum(b.minimum(scaled, b.add(key, number(-float(info.smallest_subnormal)))), number(float(info.max)))
    numbers = b.select(b.compare("GT", key, zero), lowered, low)
    return b.select(b.compare("NE", key, key), number(inf), numbers)


def _places(b: Builder, key: Value, axis: int, count: int, is_tail: bool) -> Value:
    """Where the `count` largest keys are, in the order of a stable sort that puts them at its head or its tail."""
    order = (*other_axes(key.rank, (axis,)), axis)
    flipped = [key.rank - 1] if is_tail else []
    rows = b.reverse(b.transpose(key, order), flipped)
    shape = (*rows.shape[:-1], count)
    if rows.rank > 2:
        rows = b.reshape(rows, (rows.size // rows.shape[-1], rows.shape[-1]))
    top = b.op(TopK, [rows], [tensor_type((*rows.shape[:-1], count), each) for each in (F32, I32)], count, None)
    places = b.reshape(top.results[1], shape)
    if is_tail:
        places = b.reverse(b.subtract(b.splat(key.shape[axis] - 1, places.type), places), flipped)
    return b.transpose(places, inverse(order))


def _along(b: Builder, x: Value, places: Value, axis: int) -> Value:
    if isinstance(x, Iota) and x.dimension == axis and x.element.is_int and x.shape[axis] <= x.element.highest:
        return b.convert(places, x.element)
    points = tuple(Point(*each) for each in enumerate(places.shape))
    part = tuple(Indexed(places, points) if i == axis else Indexed(None, (point,)) for i, point in enumerate(points))
    return laid_out(b, taken(b, x, whole(x.shape), part), list(layout(part)), {each: each.size for each in points})
