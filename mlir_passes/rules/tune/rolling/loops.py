"""The loop that does what a run of like steps does."""

from collections.abc import Sequence

import numpy as np

from mlir_passes.analysis.structure.repetition import Steps, slice_behind
from mlir_passes.datatypes.elements import I32
from mlir_passes.ir.ops.constant import Iota
from mlir_passes.ir.ops.movement import BroadcastInDim, Slice
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.looping import counted_loop


class Rolled:
    """An op is known by its place in the trip. Places below 0 are those of earlier trips.

    The state is what stands `before` the first trip, the places that are read of the `ending` trip alone, and a history
    of each place that is `kept` for later ops.
    """

    def __init__(self, steps: Steps, b: Builder) -> None:
        self.b, (self.ops, self.period, self.distances) = b, steps
        self.count = len(self.ops) // self.period
        self.before: dict[int, Value] = {}
        for place, op in enumerate(self.ops[: 2 * self.period]):
            sources = zip(op.operands, self.distances[place % self.period])
            self.before.update((place - distance, x) for x, distance in sources if distance > place)
        if not self.before:
            raise Unsupported("no step reads another")
        self.kept, self.ending = list[int](), list[int]()
        inside = set(self.ops)
        self.needed = {at for at, op in enumerate(self.ops) if not inside.issuperset(op.users)}
        for place in range(self.period):
            early = [at for at in range(place, len(self.ops) - self.period, self.period) if at in self.needed]
            if any(at - len(self.ops) not in self.before for at in early):
                if 2 * len(early) < self.count - 1:
                    raise Unsupported("a history would be kept for a few steps")
                self.kept.append(place)
            elif place + len(self.ops) - self.period in self.needed and place - self.period not in self.before:
                self.ending.append(place)

    def replace_steps(self) -> None:
        """The builder stands after them."""
        b, ops, total = self.b, self.ops, len(self.ops)
        empty = [b.splat(0, ops[place].type) for place in self.ending]
        empty += [b.broadcast(b.scalar(0, ops[at].element), (self.count, *ops[at].shape)) for at in self.kept]
        results = counted_loop(b, self.count, [*self.before.values(), *empty], self._trip)
        last = [*self.before, *(place - self.period for place in self.ending)]
        finals, histories = dict(zip(last, results)), dict(zip(self.kept, results[len(last) :]))
        inside = set(ops)
        for at in sorted(self.needed):
            trip, place = divmod(at, self.period)
            if place in histories:
                new = b.reshape(b.slice_axis(histories[place], 0, trip, trip + 1), ops[at].shape)
            else:
                new = finals[at - total]
            for user, index in ops[at].uses[:]:
                if user not in inside:
                    b.set_operand(user, index, new)

    def _trip(self, trip: Value, *state: Value) -> list[Value]:
        b, made = self.b, dict(zip(self.before, state))
        for place, distances in enumerate(self.distances):
            like = self.ops[place :: self.period]
            if len({op.attrs for op in like}) > 1:
                made[place] = self._entry(like, trip)
                continue
            operands = [
                made[place - distance] if distance else self._entry([op.operands[index] for op in like], trip)
                for index, distance in enumerate(distances)
            ]
            made[place] = b.like(like[0], operands, like[0].shape)
        histories = [
            b.dynamic_update_slice(
                history, b.reshape(made[place], (1, *made[place].shape)), [trip, *[b.scalar(0, I32)] * made[place].rank]
            )
            for place, history in zip(self.kept, state[len(self.before) + len(self.ending) :])
        ]
        return [
            *(made[place + self.period] for place in self.before),
            *(made[place] for place in self.ending),
            *histories,
        ]

    def _entry(self, values: Sequence[Value], trip: Value) -> Value:
        """The one of these values that belongs to the trip."""
        b, first = self.b, values[0]
        if len(set(values)) == 1:
            # Outside the loop, a value that only repeats would be stored.
            repeats = isinstance(first, BroadcastInDim | Iota) or first.splat is not None
            return b.copy(first, {}) if repeats and isinstance(first, Op) else first
        if isinstance(first, BroadcastInDim) and first.splat is None:
            return b.like(first, [self._entry([x.operand for x in values if isinstance(x, BroadcastInDim)], trip)])
        if first.is_constant:
            is_splat = first.splat is not None
            table = np.stack([x.array[(0,) * x.rank * is_splat] for x in values])
            entry = self._row(b.constant(table, first.element), trip)
            return b.broadcast(entry, first.shape) if is_splat else entry
        slices: list[Slice] = [each for x in values if (each := slice_behind(x))]
        starts = [self._number(np.array(column), trip) for column in zip(*(x.starts for x in slices))]
        return b.reshape(b.dynamic_slice(slices[0].operand, starts, slices[0].shape), first.shape)

    def _number(self, numbers: np.ndarray, trip: Value) -> Value:
        b, steps = self.b, set(np.diff(numbers).tolist())
        if numbers.max() > I32.highest:
            raise Unsupported("an index is too large")
        if len(steps) > 1:
            return self._row(b.constant(numbers, I32), trip)
        start, step = b.scalar(int(numbers[0]), I32), steps.pop()
        return b.add(b.multiply(trip, b.scalar(step, I32)), start) if step else start

    def _row(self, table: Value, trip: Value) -> Value:
        b, rest = self.b, table.shape[1:]
        return b.reshape(b.dynamic_slice(table, [trip, *[b.scalar(0, I32)] * len(rest)], (1, *rest)), rest)
