"""Taking out of a counted loop the work that does not wait for earlier trips."""

from collections.abc import Sequence
from functools import partial

from mlir_passes.analysis.cost.ops import size_in_bytes
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.values import Unsupported, Value, values_read
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.optimize.loops.dependence import Dependence, Split
from mlir_passes.rules.optimize.loops.memory import OVER_THE_LIMIT, check_memory
from mlir_passes.rules.optimize.loops.trip_stacks import TripStacks
from mlir_passes.rules.optimize.loops.trips import UNCOUNTED, Trips, counted_loop, plain_counter

group("loops", OPTIMIZE)

# Each loop's analysis reads all those in it, so this keeps the time linear.
_DEEPEST_NEST = 4


@rule("while-batch-trips", priority=1)
def while_batch_trips(op: While, b: Builder) -> Outcome:
    """while { y[i] = g(step(f(x[i]))) } -> g(while { step }) on f(x), and with no step, no loop"""
    counter = plain_counter(op)
    if counter is None:
        return UNCOUNTED
    if counter.trips * abs(counter.step) > op.operands[counter.position].element.highest:
        return Decline("the counter's type cannot number the trips")
    if _nests_deeper(op, _DEEPEST_NEST):
        return Decline("too many loops are nested in it")
    dependence = Dependence(Trips(op, counter), b)
    whole = dependence.without_loop()
    splits = [whole] if whole else dependence.splits()
    if not splits:
        return Decline("all its costly work waits for earlier trips")
    return Cheapest(*(partial(_results, dependence, split, b) for split in splits))


def _nests_deeper(loop: While, levels: int) -> bool:
    return not levels or any(_nests_deeper(op, levels - 1) for op in loop.body.operations if isinstance(op, While))


def _results(dependence: Dependence, split: Split, b: Builder) -> list[Value]:
    loop, (position, start, step, count) = dependence.trips.loop, dependence.trips.counter
    stacks = TripStacks(dependence, b)
    results = _remaining_loop(dependence, split, stacks, b) if split.staying else {}
    results[position] = b.splat(start + step * count, loop.operands[position].type)
    for index, output in split.outputs.items():
        results[index] = output.finish(stacks.lanes, stacks.of(output.collected))
    ordered = [results[index] for index in range(len(loop.operands))]
    check_memory(b, dict(zip(loop.results, ordered)))
    return ordered


def _remaining_loop(dependence: Dependence, split: Split, stacks: TripStacks, b: Builder) -> dict[int, Value]:
    """Gives the results for the state that stays, and adds what the loop records to `stacks`."""
    loop, counter, lanes = dependence.trips.loop, dependence.trips.counter, stacks.lanes
    kept = [index for index in range(len(loop.operands)) if index not in split.outputs]
    returned = [loop.body.returned[index] for index in kept]
    read = dict.fromkeys([*(x for op in split.staying for x in values_read(op)), *returned])
    hoisted = [x for x in read if x in split.hoisted]
    inputs = stacks.of(hoisted)
    if not all(
        x.type.is_regular and x.size and size_in_bytes(x) * lanes.count <= b.batch_limit for x in split.recorded
    ):
        raise Unsupported(OVER_THE_LIMIT)
    records = [b.splat(0, tensor_type(lanes.shape(x.shape), x.element)) for x in split.recorded]

    def body(arguments: list[Value]) -> Sequence[Value]:
        copies: dict[Value, Value] = {x: loop.operands[x.index] for x in dependence.unchanged}
        copies.update(zip([loop.body.arguments[index] for index in kept], arguments))
        index = b.reshape(copies[dependence.trips.index], ())
        trip = b.divide(b.subtract(index, b.splat(counter.start, index.type)), b.splat(counter.step, index.type))

        def row_of(stack: Value) -> list[Value]:
            return [trip, *[b.splat(0, trip.type)] * (stack.rank - 1)]

        for x, stack in zip(hoisted, inputs):
            copies[x] = b.reshape(b.dynamic_slice(stack, row_of(stack), (1, *stack.shape[1:])), x.shape)
        for op in split.staying:
            copies.update(zip(op.results, b.copy(op, copies).results))
        written = [
            b.dynamic_update_slice(stack, b.reshape(copies[x], (1, *stack.shape[1:])), row_of(stack))
            for x, stack in zip(split.recorded, arguments[len(kept) :])
        ]
        return [copies.get(x, x) for x in returned] + written

    starts = [loop.operands[index] for index in kept] + records
    results = counted_loop(b, counter._replace(position=kept.index(counter.position)), starts, body)
    stacks.made.update(zip(split.recorded, results[len(kept) :]))
    return dict(zip(kept, results))
