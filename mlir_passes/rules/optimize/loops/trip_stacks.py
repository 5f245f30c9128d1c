"""Building, outside a counted loop, the stacks of values in its body."""

from collections.abc import Sequence

from mlir_passes.analysis.loops import counter_of
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.movement import DynamicSlice
from mlir_passes.ir.values import Argument, Op, Value, values_read
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.optimize.loops.dependence import Dependence, varying_in
from mlir_passes.rules.optimize.loops.stacks import Lanes
from mlir_passes.rules.optimize.loops.trips import counted_loop, ops_behind, work_of
from mlir_passes.rules.optimize.loops.vectorizing import vectorized


class TripStacks:
    def __init__(self, dependence: Dependence, b: Builder) -> None:
        self._trips, self._b = dependence.trips, b
        self.lanes = Lanes(b, self._trips.count)
        # For a value of the body, its stack or, if it is the same in all trips, its copy.
        self.made: dict[Value, Value] = {x: self._trips.loop.operands[x.index] for x in dependence.unchanged}

    def of(self, values: Sequence[Value]) -> list[Value]:
        body, made = self._trips.body, self.made
        ops = ops_behind(values, body, made)
        for x in [*values, *(x for op in ops for x in values_read(op))]:
            if isinstance(x, Argument) and x.block is body and x not in made:
                made[x] = self._of_state(x)
        for op in ops:
            if op.results[0] not in made:
                made.update(zip(op.results, self._swept(op) or self._of_op(op, made)))
        return [self.lanes.stack(made.get(x, x), x.shape) for x in values]

    def _of_state(self, x: Argument) -> Value:
        b, trips, lanes = self._b, self._trips, self.lanes
        if x is trips.index:
            type_, (_, start, step, _) = tensor_type([lanes.count], x.element), trips.counter
            counted = b.add(b.multiply(b.iota(type_, 0), b.splat(step, type_)), b.splat(start, type_))
            return b.reshape(counted, lanes.shape(x.shape))
        (later,) = self.of([trips.body.returned[x.index]])
        first = b.reshape(trips.loop.operands[x.index], (1, *later.shape[1:]))
        return b.concatenate([first, b.slice_axis(later, 0, 0, lanes.count - 1)], 0)

    def _swept(self, op: Op) -> list[Value] | None:
        """Windows that follow each other need no gather."""
        if not isinstance(op, DynamicSlice):
            return None
        x, *starts = (self.made.get(each, each) for each in op.operands)
        sweep = self._trips.sweep(op) if x.shape == op.operand.shape and op.size else None
        if sweep is None:
            return None
        sizes = list(op.shape)
        starts[sweep.axis], sizes[sweep.axis] = self._b.splat(0, op.starts[0].type), x.shape[sweep.axis]
        return [self.lanes.swept(self._b.dynamic_slice(x, starts, sizes), sweep, op.shape)]

    def _of_op(self, op: Op, made: dict[Value, Value]) -> Sequence[Value]:
        if all(made.get(x, x).shape == x.shape for x in values_read(op)):
            return self._b.copy(op, made).results
        if isinstance(op, While):
            return self._of_inner_loop(op, made)
        return vectorized(self.lanes, op, [made.get(x, x) for x in op.operands])

    def _of_inner_loop(self, loop: While, made: dict[Value, Value]) -> Sequence[Value]:
        """One loop on stacks. The counter, and other state that is the same in all lanes, is kept once."""
        b, counter = self._b, counter_of(loop)
        assert counter is not None
        varying = varying_in(loop, {x for x in values_read(loop) if made.get(x, x).shape != x.shape})

        def state(values: Sequence[Value], known: dict[Value, Value]) -> list[Value]:
            new = zip([known.get(x, x) for x in values], loop.body.arguments)
            return [self.lanes.stack(x, old.shape) if old in varying else x for x, old in new]

        def body(arguments: list[Value]) -> list[Value]:
            known = made | dict(zip(loop.body.arguments, arguments))
            for op in work_of(loop.body):
                known.update(zip(op.results, self._of_op(op, known)))
            return state(loop.body.returned, known)

        return counted_loop(b, counter, state(loop.operands, made), body)
