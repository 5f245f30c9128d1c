"""The body of a counted loop, seen across all its trips."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from mlir_passes.analysis.loops import LoopCounter, counter_of
from mlir_passes.evaluate.addressing import as_indices
from mlir_passes.evaluate.arithmetic import Exact, evaluate, is_exact
from mlir_passes.ir.graph import Pin
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import DynamicSlice, DynamicUpdateSlice, Reshape
from mlir_passes.ir.values import Block, Op, Unsupported, Value, producer_of, values_read
from mlir_passes.planning.sweeps import Sweep, sweep_of
from mlir_passes.rewrite.base import Decline
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.constants import one_element

UNCOUNTED = Decline("it is not a counted loop of several trips over static tensors")
# Indices are worked out for every trip.
_MOST_TRIPS = 1 << 20
_DEEPEST_INDEX = 12


def plain_counter(loop: While) -> LoopCounter | None:
    """The counter of a loop whose body can be copied freely, and whose condition does nothing else."""
    counter = counter_of(loop)
    if counter is None or counter.trips < 2 or any(op.has_effects for op in loop.cond.operations):
        return None
    places = (loop.results, loop.cond.arguments, loop.body.arguments, loop.body.returned)
    for index, start in enumerate(loop.operands):
        if not start.type.is_regular or any(values[index].type is not start.type for values in places):
            return None
    return counter


def counted_loop(
    b: Builder, counter: LoopCounter, starts: Sequence[Value], body: Callable[[list[Value]], Sequence[Value]]
) -> Sequence[Value]:
    """The results of a new loop, whose `body` keeps up the counter."""
    position, start, step, trips = counter

    def test(arguments: list[Value]) -> list[Value]:
        end = b.splat(start + trips * step, starts[position].type)
        return [b.compare("LT" if step > 0 else "GT", arguments[position], end)]

    types = [x.type for x in starts]
    return b.op(While, starts, types, regions=[(types, test), (types, body)]).results


def work_of(block: Block) -> list[Op]:
    return [op for op in block.operations[:-1] if not isinstance(op, Pin)]


def ops_behind(values: Iterable[Value], block: Block, known: Iterable[Value] = ()) -> dict[Op, None]:
    """The ops of the block that compute these values from the `known` ones, in order."""
    found: set[Op] = set()
    waiting, given = list(values), set(known)
    while waiting:
        x = waiting.pop()
        op = producer_of(x)
        if op is not None and op.block is block and x not in given and op not in found:
            found.add(op)
            waiting += values_read(op)
    return dict.fromkeys(sorted(found, key=lambda op: op.position))


class Trips:
    def __init__(self, loop: While, counter: LoopCounter) -> None:
        self.loop, self.body, self.counter, self.count = loop, loop.body, counter, counter.trips
        self.index = loop.body.arguments[counter.position]
        self._numbers: dict[Value, np.ndarray | None] = {}

    def numbers(self, x: Value, depth: int = _DEEPEST_INDEX) -> np.ndarray | None:
        """What a scalar is in each trip, or once if it is the same in all. None if the counter does not tell."""
        if x not in self._numbers:
            self._numbers[x] = self._worked_out(x, depth)
        return self._numbers[x]

    def _worked_out(self, x: Value, depth: int) -> np.ndarray | None:
        if x.splat is not None:
            return one_element(x)
        if x is self.index:
            _, start, step, count = self.counter
            if count > _MOST_TRIPS or abs(start) + abs(step) * count >= 2**62:
                return None
            return (start + step * np.arange(count)).astype(x.element.dtype)
        if not depth or x.block is not self.body or x.size != 1:
            return None
        if isinstance(x, Reshape):
            return self.numbers(x.operand, depth - 1)
        if not (isinstance(x, Elementwise) and isinstance(x, Exact) and is_exact(x)):
            return None
        arrays = [array for each in x.operands if (array := self.numbers(each, depth - 1)) is not None]
        try:
            return evaluate(x, arrays) if len(arrays) == len(x.operands) else None
        except Unsupported:
            return None

    def starts(self, op: DynamicSlice | DynamicUpdateSlice, fixed: Iterable[int] = ()) -> np.ndarray | None:
        """Where the window is, with a row for each trip. The `fixed` axes count as 0."""
        columns, skipped = [], set(fixed)
        for axis, (start, size, full) in enumerate(zip(op.starts, window_of(op), op.operand.shape)):
            numbers = np.zeros(1, int) if axis in skipped or size == full else self.numbers(start)
            if numbers is None or self.count > _MOST_TRIPS:
                return None
            columns.append(np.broadcast_to(np.clip(as_indices(numbers), 0, full - size), self.count))
        return np.stack(columns, 1) if columns else None

    def sweep(self, op: DynamicSlice | DynamicUpdateSlice) -> Sweep | None:
        """How the window moves, if only one start is computed in the loop."""
        fixed = [axis for axis, x in enumerate(op.starts) if x.block is not self.body or x.is_constant]
        starts = self.starts(op, fixed) if len(fixed) == op.rank - 1 else None
        return None if starts is None else sweep_of(starts, window_of(op))


def window_of(op: DynamicSlice | DynamicUpdateSlice) -> tuple[int, ...]:
    return op.shape if isinstance(op, DynamicSlice) else op.update.shape
