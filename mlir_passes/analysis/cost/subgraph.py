"""The time of a set of ops, which depends on which of their values are in memory and which fuse."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.cost.one_kernel import OneKernel
from mlir_passes.analysis.cost.ops import (
    FUSIBLE,
    FUSING,
    TRANSCENDENTAL,
    arithmetic_time,
    bytes_read,
    bytes_written,
    count,
    dot_time,
    size_in_bytes,
    stored_bytes,
)
from mlir_passes.analysis.loops import counter_of
from mlir_passes.analysis.structure.guards import likely_regions
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.control import Call, ControlFlow, GetTupleElement, Tuple, While
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Gather, Reshape, Slice
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Block, Op, Value

# For a loop whose count of trips is not known.
ASSUMED_TRIPS = 64
_FREE = (Constant, Reshape, Tuple, GetTupleElement)
_MAY_FUSE, _COMPUTED_ONCE = (*FUSIBLE, Gather), (*TRANSCENDENTAL, Gather)
_LIGHT = (*FUSING, Gather, ControlFlow)
_FREE_NAMES = frozenset({"sdy.constant", "sdy.sharding_constraint", "stablehlo.optimization_barrier"})
# A value with more readers than this is taken to be in memory, so that pricing does not walk them all.
_MOST_READERS = 8
_DEEPEST_WEIGHT, _DEEPEST_CALL = 8, 3
# What is left of the time to start an op or a trip, in a kernel that holds many.
_INSIDE_A_KERNEL = 0.02
# An op that cannot join such a kernel also starts the next one.
_BETWEEN_KERNELS = 2


class Estimate:
    """Prices ops as they stand, or as they would if `absent` ops were gone and some values had `extra_readers`."""

    def __init__(
        self,
        figures: Figures,
        absent: Collection[Op] = (),
        extra_readers: Mapping[Value, list[Op]] | None = None,
        function_times: dict[str, float] | None = None,
    ) -> None:
        self.figures, self.absent, self._extra_readers = figures, absent, extra_readers or {}
        self._function_times = {} if function_times is None else function_times
        self._in_memory: dict[Value, bool] = {}
        self._weights: dict[Value, bool] = {}
        self._one_kernel: OneKernel | None = None

    def of_ops(self, ops: Collection[Op]) -> float:
        """Each op counts as often as the loops around it run it. So does writing out what only these ops need."""
        times: dict[Block, float] = {}
        for op in ops:
            times[op.block] = times.get(op.block, 0) + self.of_op(op)
        for x in {_unshaped(x) for op in ops for x in op.operands}:
            if isinstance(x, FUSIBLE) and x not in ops and self.is_in_memory(x) and not self._is_weight(x):
                others = [reader for reader in self._readers(x) if reader not in ops]
                if x.use_count <= _MOST_READERS and all(_takes_fused(reader, x) for reader in others):
                    times[x.block] = times.get(x.block, 0) + self._start(x) + self.figures.moving(size_in_bytes(x))
        return sum(time * _frequency(block) for block, time in times.items())

    def of_block(self, block: Block) -> float:
        return sum(map(self.of_op, block.operations[:-1]))

    def of_op(self, op: Op) -> float:
        """One run of the op, with all in its regions."""
        figures = self.figures
        if isinstance(op, _FREE) or op.name in _FREE_NAMES or not op.results or self._is_weight(op):
            return 0
        if isinstance(op, While):
            trip = figures.trip * (_INSIDE_A_KERNEL if self._shares_a_kernel(op) else figures.light_kernel)
            return trip + trips_of(op) * (trip + self.of_block(op.cond) + self.of_block(op.body) + self._of_copies(op))
        if isinstance(op, ControlFlow) or op.name == "sdy.manual_computation":
            return self._start(op) + max(map(self.of_block, likely_regions(op)))
        if isinstance(op, Call):
            return self._of_function(op)
        if not all(x.type.is_plain for x in (*op.results, *op.operands)):
            return figures.kernel
        if isinstance(op, DotGeneral):
            return dot_time(op, figures) - figures.kernel + self._start(op)
        traffic = sum(bytes_read(op, i) for i, x in enumerate(op.operands) if self._is_read_from_memory(x, op))
        arithmetic = arithmetic_time(op, figures)
        if not self.is_in_memory(op):
            return arithmetic + figures.moving(traffic)
        return self._start(op) + max(arithmetic, figures.moving(traffic + bytes_written(op)))

    def _of_copies(self, loop: While) -> float:
        """State that moves to another place in each trip."""
        moved = [
            x for x, own in zip(loop.body.returned, loop.body.arguments) if x in loop.body.arguments and x is not own
        ]
        return sum(self._start(loop) + self.figures.moving(2 * size_in_bytes(x)) for x in moved if x.type.is_plain)

    def _start(self, op: Op) -> float:
        figures = self.figures
        if self._shares_a_kernel(op):
            return figures.kernel * _INSIDE_A_KERNEL
        if isinstance(op, _LIGHT) and not (isinstance(op, Reduce) and count(op.operand.shape) >= figures.library_sum):
            return figures.kernel * figures.light_kernel
        return figures.kernel * (_BETWEEN_KERNELS if figures.one_kernel_bytes else 1)

    def _shares_a_kernel(self, op: Op) -> bool:
        if not self.figures.one_kernel_bytes:
            return False
        self._one_kernel = self._one_kernel or OneKernel(self.figures, op.block.graph.function_bodies)
        return self._one_kernel.takes(op)

    def _of_function(self, call: Call) -> float:
        if call.callee not in self._function_times:
            # A recursive call costs nothing more.
            self._function_times[call.callee] = 0
            body = call.block.graph.function_bodies.get(call.callee)
            self._function_times[call.callee] = self.of_block(body) if body else 0
        return self._function_times[call.callee]

    def _is_read_from_memory(self, x: Value, reader: Op) -> bool:
        x = _unshaped(x)
        return not isinstance(x, _MAY_FUSE) or x.block is not reader.block or self.is_in_memory(x)

    def is_in_memory(self, x: Value) -> bool:
        if x not in self._in_memory:
            self._in_memory[x] = not isinstance(x, _MAY_FUSE) or self._is_written_out(x)
        return self._in_memory[x]

    def _is_written_out(self, op: Op) -> bool:
        repeats = isinstance(op, BroadcastInDim | Iota)
        if op.use_count > _MOST_READERS:
            return not repeats
        readers = set(self._readers(op))
        if len(readers) > 1 and isinstance(op, _COMPUTED_ONCE):
            return True
        return not all(_takes_fused(reader, op) for reader in readers)

    def _readers(self, x: Value) -> Iterator[Op]:
        """The users of `x`, seen through reshapes."""
        waiting = [x]
        for value in waiting:
            users: Iterable[Op] = (user for user, _ in value.uses[: _MOST_READERS + 1])
            for user in (*users, *self._extra_readers.get(value, ())):
                if user in self.absent:
                    continue
                if isinstance(user, Reshape) and len(waiting) < _MOST_READERS:
                    waiting.append(user)
                else:
                    yield user

    def _is_weight(self, x: Any, depth: int = _DEEPEST_WEIGHT) -> bool:
        """Whether it depends on constants alone and is no larger than they are, so that a compiler computes it once."""
        if isinstance(x, Constant):
            return True
        if not (depth and isinstance(x, Op) and x.operands and x.is_pure and not x.captures):
            return False
        if x not in self._weights:
            sources = [each.operand if isinstance(each, BroadcastInDim) else each for each in x.operands]
            self._weights[x] = all(self._is_weight(source, depth - 1) for source in sources) and (
                size_in_bytes(x) <= sum(map(stored_bytes, sources))
            )
        return self._weights[x]


def trips_of(loop: While) -> int:
    if loop.cond.returned == loop.cond.arguments[:1] and loop.body.returned[0].splat is False:
        # It is there to have its state stored.
        return 0
    counter = counter_of(loop)
    return ASSUMED_TRIPS if counter is None else counter.trips


def _takes_fused(reader: Op, x: Value) -> bool:
    if isinstance(x, BroadcastInDim | Iota):
        return isinstance(reader, FUSING)
    if isinstance(x, Gather):
        return isinstance(reader, Elementwise) and reader.block is x.block
    # A broadcast would compute its operand again for each copy.
    is_repeated = isinstance(reader, BroadcastInDim) and not isinstance(x, Slice)
    return isinstance(reader, FUSING) and reader.block is x.block and not is_repeated


def _unshaped(x: Value) -> Value:
    for _ in range(_MOST_READERS):
        if not isinstance(x, Reshape):
            break
        x = x.operand
    return x


class _Calls(dict[Block, list[Call]]):
    """The calls of each function's body, as they were when first asked for."""


def _frequency(block: Block, depth: int = _DEEPEST_CALL) -> int:
    runs = 1
    while (owner := block.owner) is not None and owner.name != "func.func":
        runs *= max(trips_of(owner), 1) if isinstance(owner, While) else 1
        block = owner.block
    graph = block.graph
    if len(graph.function_bodies) < 2 or not depth:
        return runs
    calls = graph.analysis(_Calls)
    if not calls:
        calls.update({body: [] for body in graph.function_bodies.values()})
        for op in graph.live_ops():
            if isinstance(op, Call) and op.callee in graph.function_bodies:
                calls[graph.function_bodies[op.callee]].append(op)
    callers = {call.block for call in calls.get(block, ()) if call.is_alive}
    return runs * max((_frequency(each, depth - 1) for each in callers), default=1)
