"""Any sort by keys as sorts of one operand of integers, which need no call of a comparator."""

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.analysis.structure.orders import Key, Order, keys_of, plain_key
from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Sort
from mlir_passes.ir.ops.constant import Iota
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lookups import taken_along
from mlir_passes.rules.tune.sorts.keys import field_of, float_keys, packed
from mlir_passes.rules.tune.sorts.places import Reading

group("tune-sorts", TUNE)

# Where equal keys have equal bits either kind of sort will do. XLA's stable one is the faster on longer rows than this.
_SHORT_ROW = 32


@rule("sort-as-integers", enabled=False)
def sort_as_integers(op: Sort, b: Builder) -> Outcome:
    """sort(x, y, ...) -> gather(x and y, sort(bits of the keys and of their places))"""
    keys = keys_of(op)
    if keys is None or plain_key(op):
        return Decline("it has a plain comparator already, or one that is not understood")
    for key in keys:
        x = op.operands[key.operand]
        if x.element.is_complex or (x.element.is_float and x.element.bits < 16):
            return Decline("a key is complex, or a float of under 16 bits")
        if key.order is Order.USUAL and range_of(x).may_be_nan and not b.allows(FAST, x.element):
            return Decline("a key may be NaN, for which the comparator has no place")
    reading = Reading(op, b)
    is_of_floats = len(op.operands) == 1 and op.element.is_float
    return Cheapest(lambda: _floats(op, keys[0], reading, b) if is_of_floats else _by_places(op, keys, reading, b))


def _floats(op: Sort, key: Key, reading: Reading, b: Builder) -> dict[Value, Value]:
    integers, restored = float_keys(b, op.operands[0], reading.axis, key)
    return reading.served_by({op: reading.part_of(_sorted(b, integers, reading.axis, key.is_rising), restored)})


def _by_places(op: Sort, keys: list[Key], reading: Reading, b: Builder) -> dict[Value, Value]:
    """Keys that one word cannot hold take several sorts, from the least significant word up."""
    axis, width = reading.axis, (reading.length - 1).bit_length()
    words = packed(b, [field_of(b, op.operands[key.operand], key) for key in keys], width)
    order: Value | None = None

    def reordered(sorted_words: Value) -> Value:
        places = b.convert(b.and_(sorted_words, b.splat((1 << width) - 1, sorted_words.type)), I32)
        return taken_along(b, order, places, axis) if order else places

    for count, word in enumerate(words, 1):
        in_order = taken_along(b, word, order, axis) if order else word
        result = _sorted(b, b.or_(in_order, b.iota(word.type, axis)), axis)
        order = reading.part_of(result, reordered) if count == len(words) else reordered(result)
    assert order is not None
    used = [(result, x) for result, x in zip(op.results, op.operands) if result.use_count]
    return reading.served_by({result: _permuted(b, x, order, axis) for result, x in used})


def _permuted(b: Builder, x: Value, order: Value, axis: int) -> Value:
    if isinstance(x, Iota) and x.dimension == axis and x.element.is_int and x.shape[axis] <= x.element.highest:
        return b.convert(order, x.element)
    return taken_along(b, x, order, axis)


def _sorted(b: Builder, x: Value, axis: int, is_rising: bool = True) -> Value:
    comparator = [tensor_type((), x.element)] * 2, lambda pair: [b.compare("LT" if is_rising else "GT", *pair)]
    return b.op(Sort, [x], x.type, axis, x.shape[axis] > _SHORT_ROW, regions=[comparator])
