"""Binary searches of a table for many values at once, as JAX writes `searchsorted`, `interp` and `histogram`."""

from typing import NamedTuple

from mlir_passes.analysis.loops import counter_of
from mlir_passes.analysis.structure.orders import Order, comparison_of
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Add, Convert, Divide, Select, ShiftRightLogical, Subtract
from mlir_passes.ir.ops.movement import Gather, Reshape
from mlir_passes.ir.values import Value


class Search(NamedTuple):
    """If the table rises, `result` is the first place at which `compare(direction, queries, table)`, or its size."""

    result: Value
    table: Value
    queries: Value
    direction: str
    order: Order


def search_of(loop: While) -> Search | None:
    counter = counter_of(loop)
    if counter is None or len(loop.operands) != 3 or loop.has_effects:
        return None
    low, high = (x for x in loop.body.arguments if x.index != counter.position)
    if loop.operands[low.index].splat != 0:
        low, high = high, low
    raised, lowered = loop.body.returned[low.index], loop.body.returned[high.index]
    if not (isinstance(raised, Select) and isinstance(lowered, Select)):
        return None
    test, middle = lowered.pred, lowered.on_true
    if raised.operands != [test, low, middle] or lowered.on_false is not high or not _is_middle(middle, low, high):
        return None
    found = comparison_of(test)
    if found is None or found.direction not in ("LT", "LE") or found.order is Order.TOTAL:
        return None
    table, ends = _table_at(found.rhs, middle), [loop.operands[x.index].splat for x in (low, high)]
    if table is None or found.lhs.block is loop.body or ends != [0, table.size]:
        return None
    # The sum of two places must not wrap around, and the trips must leave one place.
    is_whole = 2 * table.size <= high.element.highest and counter.trips >= table.size.bit_length()
    return Search(loop.results[high.index], table, found.lhs, found.direction, found.order) if is_whole else None


def _is_middle(x: Value, low: Value, high: Value) -> bool:
    """Whether it is `(low + high) / 2` or `low + (high - low) / 2`."""
    is_offset = isinstance(x, Add) and low in x.operands
    half = x.other(low) if isinstance(x, Add) and is_offset else x
    if not isinstance(half, ShiftRightLogical | Divide) or half.rhs.splat != (2 if isinstance(half, Divide) else 1):
        return False
    whole = half.lhs
    if is_offset:
        return isinstance(whole, Subtract) and whole.operands == [high, low]
    return isinstance(whole, Add) and set(whole.operands) == {low, high}


def _table_at(x: Value, places: Value) -> Value | None:
    """The `table` of `table[places]`, if it is a vector."""
    if not isinstance(x, Gather) or x.operand.rank != 1 or x.sizes != (1,) or x.shape != places.shape:
        return None
    indices = x.indices
    while (
        isinstance(indices, Reshape | Convert) and indices.element.is_int and x.operand.size <= indices.element.highest
    ):
        indices = indices.operand
    return x.operand if indices is places and x.axes.start_index_map == (0,) else None
