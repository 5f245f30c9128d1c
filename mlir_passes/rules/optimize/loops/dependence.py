"""Which work in a counted loop waits for earlier trips, and which could be done for all trips before or after it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from mlir_passes.analysis.cost.ops import FUSIBLE, TRANSCENDENTAL
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, DynamicUpdateSlice, Reshape
from mlir_passes.ir.values import Op, Value, values_read
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.optimize.loops.outputs import Output, last_of, output_at
from mlir_passes.rules.optimize.loops.trips import Trips, ops_behind, plain_counter, work_of
from mlir_passes.rules.optimize.loops.vectorizing import can_vectorize

# How many steps back state such as `previous = x[i]` is followed.
_LONGEST_DELAY = 4
_SHORT_ROW = 16


class Split(NamedTuple):
    """A loop in three parts: stacks made before it, the work that stays, and outputs that are finished after it."""

    hoisted: frozenset[Value]
    outputs: dict[int, Output]
    staying: dict[Op, None]
    # What the work after the loop needs from each trip.
    recorded: list[Value]


class Dependence:
    def __init__(self, trips: Trips, b: Builder) -> None:
        self.trips, body = trips, trips.body
        self._ops = work_of(body)
        self._state = [index for index in range(len(body.arguments)) if index != trips.counter.position]
        self.outputs = {index: output for index in self._state if (output := output_at(trips, index, b))}
        # State that is only read as it was at the start.
        self.unchanged = {body.arguments[i] for i, output in self.outputs.items() if output.reads_its_start}
        self.varying = _varying(self._ops, set(body.arguments) - self.unchanged)
        self._stackable = {op for op in self._ops if _is_stackable(op, self.varying)}
        # Values that wait for no earlier trip.
        self.free: set[Value] = {trips.index}
        self._delayed: dict[int, Output] = {}
        self._find_free_values()

    def _find_free_values(self) -> None:
        body = self.trips.body
        for _ in range(_LONGEST_DELAY):
            for op in self._ops:
                if op in self._stackable and self._are_free(values_read(op)):
                    self.free.update(op.results)
            waiting = [i for i in self._state if i not in self.outputs and i not in self._delayed]
            delayed = [i for i in waiting if body.arguments[i].size and self._are_free([body.returned[i]])]
            if not delayed:
                return
            self._delayed |= {index: last_of(body.returned[index]) for index in delayed}
            self.free.update(body.arguments[index] for index in delayed)

    def _are_free(self, values: Iterable[Value]) -> bool:
        return all(x in self.free or x not in self.varying for x in values)

    def without_loop(self) -> Split | None:
        outputs = self.outputs | self._delayed
        if len(outputs) < len(self._state) or self.trips.loop.has_effects:
            return None
        is_map = all(self._are_free(output.collected) for output in outputs.values())
        return Split(frozenset(), outputs, {}, []) if is_map else None

    def splits(self) -> list[Split]:
        """Ways to take costly work out of a loop that stays."""
        hoisted = self._worth_hoisting()
        needed = self._staying([i for i in self._state if i not in self.outputs], [], frozenset())
        later = {}
        for index, output in self.outputs.items():
            own = ops_behind(output.collected, self.trips.body, [x for op in needed for x in op.results])
            if any(op in self._stackable and _is_costly(op) for op in own):
                later[index] = output
        choices = [(hoisted, later)] if hoisted or later else []
        if hoisted and later:
            choices += [(hoisted, {}), (frozenset(), later)]
        return [self._split(*choice) for choice in choices]

    def _worth_hoisting(self) -> frozenset[Value]:
        """Costly work, and the cheap work that follows it for as long as values do not grow."""
        found: set[Value] = set()
        for op in self._ops:
            if op in self._stackable and op.results[0] in self.free:
                follows = isinstance(op, Elementwise | Reshape) and any(
                    x in found and x.size == op.size for x in op.operands
                )
                if follows or _is_costly(op):
                    found.update(op.results)
        return frozenset(found)

    def _staying(self, state: Iterable[int], more: list[Value], hoisted: frozenset[Value]) -> dict[Op, None]:
        body = self.trips.body
        effects = [op for op in self._ops if op.has_effects]
        roots = [body.returned[index] for index in (self.trips.counter.position, *state)] + more
        found = ops_behind(roots + [x for op in effects for x in values_read(op)], body, hoisted)
        return dict.fromkeys(sorted({*found, *effects}, key=lambda op: op.position))

    def _split(self, hoisted: frozenset[Value], outputs: dict[int, Output]) -> Split:
        body = self.trips.body
        collected = [x for output in outputs.values() for x in output.collected]
        rigid = [
            x
            for op in ops_behind(collected, body, self.free)
            for x in op.results
            if op not in self._stackable and x in self.varying
        ]
        staying = self._staying([index for index in self._state if index not in outputs], rigid, hoisted)
        inside = {*body.arguments, *(x for op in staying for x in op.results)} & self.varying - self.free
        after = ops_behind(collected, body, inside | self.free)
        read = dict.fromkeys(collected + [x for op in after for x in values_read(op)])
        return Split(hoisted, outputs, staying, [x for x in read if x in inside])


def _varying(ops: Iterable[Op], seeds: Iterable[Value]) -> set[Value]:
    found = set(seeds)
    for op in ops:
        if op.has_effects or not found.isdisjoint(values_read(op)):
            found.update(op.results)
    return found


def varying_in(loop: While, outside: Collection[Value]) -> set[Value]:
    """What differs between the lanes of an inner loop. State that no such value reaches is shared by all lanes."""
    body, found = loop.body, {x for x in values_read(loop) if x in outside}
    found.update(x for x, start in zip(body.arguments, loop.operands) if start in outside)
    while True:
        found = _varying(work_of(body), found)
        reached = {x for x, later in zip(body.arguments, body.returned) if later in found} - found
        if not reached:
            return found
        found |= reached


def _is_stackable(op: Op, varying: set[Value]) -> bool:
    if not op.results or op.results[0] not in varying:
        return False
    if not isinstance(op, While):
        return can_vectorize(op, [x in varying for x in op.operands])
    counter = plain_counter(op)
    if counter is None or op.has_effects or any(x in varying for each in op.cond.operations for x in each.operands):
        return False
    inner = varying_in(op, varying)
    work = [each for each in work_of(op.body) if not inner.isdisjoint(each.results)]
    return all(_is_stackable(each, inner) and not _fills_short_rows(each) for each in work)


def _fills_short_rows(op: Op) -> bool:
    """With one more axis, XLA no longer vectorizes a kernel that reads such a broadcast."""
    if not isinstance(op, BroadcastInDim):
        return False
    sizes = [size for size in op.shape if size != 1]
    return len(sizes) > 1 and sizes[-1] < _SHORT_ROW and op.size > op.operand.size > 1


def _is_costly(op: Op) -> bool:
    if isinstance(op, TRANSCENDENTAL):
        return True
    return not isinstance(op, (*FUSIBLE, Reshape, Concatenate, DynamicUpdateSlice))
