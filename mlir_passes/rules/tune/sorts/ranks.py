"""The integers at some places of a sorted row, found by ops that work on all rows at once and move nothing."""

from math import inf

from mlir_passes.analysis.structure.orders import plain_key
from mlir_passes.datatypes.elements import I32, INT
from mlir_passes.ir.ops.combining import Sort
from mlir_passes.ir.ops.elementwise import Add, Minimum, ShiftRightLogical
from mlir_passes.ir.values import Value
from mlir_passes.planning.networks import steps_for
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.labelled import with_axis_moved
from mlir_passes.rules.common.looping import counted_loop
from mlir_passes.rules.common.movement import behind_barrier
from mlir_passes.rules.tune.sorts.places import FEW_PLACES, Reading
from mlir_passes.shapes.permutation import other_axes

group("tune-sorts", TUNE)

_NOT_PLAIN = Decline("it has more operands than one, or more than a plain comparator")
# A back end compiles the ops that lead to each place anew. This many take XLA about half a second.
_MOST_NETWORK_OPS, _LONGEST_NETWORK = 1024, 64
# XLA makes one kernel of a join of so few operands and all that leads to them, and a larger kernel uses no vectors.
_MOST_FUSED_OPERANDS, _MOST_FUSED_OPS = 8, 64
# Each place takes a loop or a few reductions to compile.
_MOST_SELECTED = 8


@rule("sort-as-network", on=INT, enabled=False, priority=1)
def sort_as_network(op: Sort, b: Builder) -> Outcome:
    """sort(x) -> minima and maxima of the slices of x, for integers on a short axis"""
    key = plain_key(op)
    if key is None:
        return _NOT_PLAIN
    reading = Reading(op, b)
    axis, length, ranks = reading.axis, reading.length, _ranks(reading, key.is_rising)
    ops = sum(_network_ops(length, rank) for rank in ranks) if length <= _LONGEST_NETWORK else inf
    if ops > _MOST_NETWORK_OPS:
        return Decline("the network would take too long to compile")

    def network() -> dict[Value, Value]:
        wires = [b.slice_axis(op.operands[0], axis, place, place + 1) for place in range(length)]
        for low, high, needed in steps_for(length, ranks):
            pair = wires[low], wires[high]
            for place in needed:
                wires[place] = b.minimum(*pair) if place == low else b.maximum(*pair)
        return reading.served_by({op: _joined(b, [wires[rank] for rank in ranks], axis, ops)})

    return Cheapest(network)


@rule("sort-as-selection", on=INT, enabled=False)
def sort_as_selection(op: Sort, b: Builder) -> Outcome:
    """slice(sort(x)) -> a loop that finds each bit of the result by counting the integers below it"""
    key = plain_key(op)
    if key is None:
        return _NOT_PLAIN
    reading = Reading(op, b)
    if len(reading.places) > _MOST_SELECTED:
        return Decline("too many places are read")

    def selection() -> dict[Value, Value]:
        rows, ranks = _Rows(b, op.operands[0], reading.axis), _ranks(reading, key.is_rising)
        found: dict[int, Value] = {}
        for rank in sorted(ranks):
            found[rank] = rows.after(found[rank - 1], rank) if rank - 1 in found else rows.at(rank)
        shape = [1 if axis == reading.axis else size for axis, size in enumerate(op.shape)]
        return reading.served_by({op: b.concatenate([b.reshape(found[rank], shape) for rank in ranks], reading.axis)})

    return Cheapest(selection)


def _ranks(reading: Reading, is_rising: bool) -> range | list[int]:
    """For each place that is read, its place in rising order."""
    places, last = reading.places, reading.length - 1
    if isinstance(places, range):
        return places if is_rising else places[::-1]
    return [place if is_rising else last - place for place in places]


def _joined(b: Builder, wires: list[Value], axis: int, ops: float) -> Value:
    """Joined on the last axis, they would be computed an element at a time, and not in vectors."""
    if len(wires) <= FEW_PLACES:
        return b.concatenate(wires, axis)
    rows = [with_axis_moved(b, wire, axis, 0) for wire in wires]
    spare = rows[-1:] * (_MOST_FUSED_OPERANDS + 1 - len(rows)) if ops > _MOST_FUSED_OPS else []
    stack = behind_barrier(b, b.concatenate(rows + spare, 0))
    return with_axis_moved(b, b.slice_axis(stack, 0, 0, len(rows)), 0, axis)


def _network_ops(length: int, rank: int) -> int:
    return sum(len(needed) for _, _, needed in steps_for(length, [rank]))


class _Rows:
    """Each method gives one value for each row of `x` along `axis`."""

    def __init__(self, b: Builder, x: Value, axis: int) -> None:
        self._b, self._x, self._axis = b, x, axis
        self._others = other_axes(x.rank, (axis,))

    def at(self, rank: int) -> Value:
        """The greatest integer that has at most `rank` elements below it."""
        b, element = self._b, self._x.element
        top_bit = element.lowest if element.is_signed else 1 << element.bits - 1

        def step(trip: Value, known: Value) -> list[Value]:
            bit = b.elementwise(ShiftRightLogical, b.scalar(top_bit, element), b.convert(trip, element))
            tried = b.xor(known, b.broadcast(bit, known.shape))
            return [b.select(self._are_at_most(self._compared("LT", tried), rank), tried, known)]

        lowest = b.broadcast(b.scalar(element.lowest, element), [self._x.shape[axis] for axis in self._others])
        return counted_loop(b, element.bits, [lowest], step)[0]

    def after(self, previous: Value, rank: int) -> Value:
        """The integer of this rank, given the one before it."""
        b, x = self._b, self._x
        is_passed, highest = self._compared("LE", previous), b.scalar(x.element.highest, x.element)
        above = b.reduce(b.select(is_passed, b.broadcast(highest, x.shape), x), highest, [self._axis], Minimum)
        return b.select(self._are_at_most(is_passed, rank), above, previous)

    def _compared(self, direction: str, bounds: Value) -> Value:
        return self._b.compare(direction, self._x, self._b.broadcast(bounds, self._x.shape, self._others))

    def _are_at_most(self, marks: Value, most: int) -> Value:
        b = self._b
        counts = b.reduce(b.convert(marks, I32), b.scalar(0, I32), [self._axis], Add)
        return b.compare("LE", counts, b.splat(most, counts.type))
