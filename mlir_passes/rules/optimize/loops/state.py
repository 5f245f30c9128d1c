"""Counted loops that carry more than they need, or that are too short to be loops."""

from collections.abc import Sequence

from mlir_passes.analysis.cost.ops import size_in_bytes
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.movement import DynamicUpdateSlice, Reshape, Slice
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import take
from mlir_passes.rules.common.portability import makes_counter_unsigned
from mlir_passes.rules.optimize.loops.trips import UNCOUNTED, Trips, counted_loop, ops_behind, plain_counter, work_of

group("loops", OPTIMIZE)

# JAX's random numbers make five trips, and must stay a loop: IREE does not compile them unrolled.
_MOST_UNROLLED_TRIPS, _MOST_UNROLLED_OPS = 4, 64


@rule("while-second-counter", priority=3)
def while_second_counter(op: While, b: Builder) -> Outcome:
    """while { i += 1; j += c } -> while { i += 1 } that works out j from i"""
    counter = plain_counter(op)
    if counter is None:
        return UNCOUNTED
    first = op.body.arguments[counter.position]
    for second, after, start, result in zip(op.body.arguments, op.body.returned, op.operands, op.results):
        if (
            second is first
            or second.type is not first.type
            or not (isinstance(after, Add) and second in after.operands)
        ):
            continue
        step = after.other(second).splat
        if step is None or step % counter.step or abs(step // counter.step) > first.element.highest:
            continue
        if makes_counter_unsigned(op, counter.position, second.index):
            continue
        # Integers wrap around, so these hold even where the second counter overflows.
        ratio = b.splat(step // counter.step, first.type)
        offset = b.subtract(start, b.multiply(op.operands[counter.position], ratio))
        end = b.splat(counter.start + counter.step * counter.trips, first.type)
        b.replace_uses(result, b.add(b.multiply(end, ratio), offset))
        with b.before(op.body.operations[0]):
            b.replace_uses(second, b.add(b.multiply(first, ratio), offset))
        return DONE
    return Decline("nothing else in its state counts along")


@rule("while-end-of-history", priority=2)
def while_end_of_history(op: While, b: Builder) -> Outcome:
    """while { y[i] = v }; y[last] -> while { y = v }"""
    counter = plain_counter(op)
    if counter is None:
        return UNCOUNTED
    if op.has_effects:
        return Decline("the loop has effects")
    trips = Trips(op, counter)
    for index, (state, write, result) in enumerate(zip(op.body.arguments, op.body.returned, op.results)):
        readers = [user for user in result.users if isinstance(user, Slice) and user.size]
        if not (isinstance(write, DynamicUpdateSlice) and write.operand is state and state.use_count == 1):
            continue
        if write.use_count != 1 or not 0 < len(readers) == result.use_count or (starts := trips.starts(write)) is None:
            continue
        boxes = [
            [
                range(each.start - first, each.stop - first, each.step)
                for each, first in zip(x.ranges, starts[-1].tolist())
            ]
            for x in readers
        ]
        if all(each[0] >= 0 and each[-1] < size for box in boxes for each, size in zip(box, write.update.shape)):
            *results, last = _carrying_the_last(trips, index, write.update, b)
            others = [x for x in op.results if x is not result]
            return dict(zip(others, results)) | {x: take(b, last, box) for x, box in zip(readers, boxes)}
    return Decline("it keeps no history of which only the end is read")


def _carrying_the_last(trips: Trips, dropped: int, update: Value, b: Builder) -> list[Value]:
    """The results of the loop without one part of its state, and then the `update` of the last trip."""
    loop, position = trips.loop, trips.counter.position
    kept = [index for index in range(len(loop.operands)) if index != dropped]
    starts, returned = [loop.operands[i] for i in kept], [loop.body.returned[i] for i in kept]
    source = update.operand if isinstance(update, Reshape) else update
    if source not in returned:
        starts.append(b.splat(0, source.type))
        returned.append(source)

    def body(arguments: list[Value]) -> Sequence[Value]:
        copies: dict[Value, Value] = dict(zip([loop.body.arguments[index] for index in kept], arguments))
        for op in ops_behind(returned, loop.body):
            copies.update(zip(op.results, b.copy(op, copies).results))
        return [copies.get(x, x) for x in returned]

    results = counted_loop(b, trips.counter._replace(position=kept.index(position)), starts, body)
    return [*results[: len(kept)], b.reshape(results[returned.index(source)], update.shape)]


@rule("while-unroll")
def while_unroll(op: While, b: Builder) -> Outcome:
    """while { f } -> f; f, when it makes a few trips through a short body"""
    counter = plain_counter(op)
    if counter is None:
        return UNCOUNTED
    work = [inner for inner in work_of(op.body) if not inner.is_constant]
    if counter.trips > _MOST_UNROLLED_TRIPS or counter.trips * len(work) > _MOST_UNROLLED_OPS:
        return Decline("the copies would be too many ops")
    if any(inner.captures or inner.has_effects for inner in work):
        return Decline("the body has control flow or effects")
    if any(b.figures.moving(size_in_bytes(x)) > b.figures.trip / 4 for inner in work for x in inner.results):
        return Decline("its values are large, so that starting a trip takes little of its time")
    if any(isinstance(inner, Scatter) for inner in work):
        return Decline("each copy of a scatter would be a kernel of its own")
    if any(map(_is_read_at_several_shifts, (*op.body.arguments, *work))):
        return Decline("a back end would compute each step again for each shift that the next one reads")
    state = op.operands[:]
    for _ in range(counter.trips):
        state = b.inline(op.body, state)
    return state


def _is_read_at_several_shifts(x: Value) -> bool:
    return sum(user.size or 0 for user in x.users if isinstance(user, Slice)) > (x.size or 0)
