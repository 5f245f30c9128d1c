"""State that only collects what the trips compute, so that it can be made from stacks after them."""

from collections.abc import Callable, Sequence
from math import log
from typing import NamedTuple

from mlir_passes.datatypes.attributes import ScatterAxes
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.elementwise import Add, Commutative, Exponential, Multiply, Subtract
from mlir_passes.ir.ops.movement import DynamicSlice, DynamicUpdateSlice
from mlir_passes.ir.values import Argument, Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.constants import splat_like
from mlir_passes.rules.common.movement import only_user
from mlir_passes.rules.common.sums import may_regroup
from mlir_passes.rules.optimize.loops.stacks import Lanes
from mlir_passes.rules.optimize.loops.totals import may_total, total
from mlir_passes.rules.optimize.loops.trips import Trips


class Output(NamedTuple):
    """`finish` gives the loop's result from the stacks of `collected`."""

    collected: Sequence[Value]
    finish: Callable[[Lanes, list[Value]], Value]
    # Each trip reads only a window that no earlier trip wrote, so it may read the starting value instead.
    reads_its_start: bool = False


def output_at(trips: Trips, index: int, b: Builder) -> Output | None:
    state, after, start = trips.body.arguments[index], trips.body.returned[index], trips.loop.operands[index]
    if not state.size:
        return None
    if not state.use_count:
        return last_of(after)
    if after.use_count != 1:
        return None
    if isinstance(after, DynamicUpdateSlice):
        return _written(trips, state, after, start)
    if isinstance(after, Scatter):
        return _scattered(state, after, start, b)
    return _combined(state, after, start, b) or _decayed(trips, state, after, start, b)


def last_of(x: Value) -> Output:
    return Output([x], lambda lanes, stacks: lanes.lane(stacks[0], lanes.count - 1, x.shape))


def _written(trips: Trips, state: Argument, write: DynamicUpdateSlice, start: Value) -> Output | None:
    window = write.update.shape
    sweep = trips.sweep(write) if write.operand is state and write.update.size else None
    if sweep is None or sweep.starts.step != window[sweep.axis]:
        return None
    for user, index in state.uses:
        is_same_window = isinstance(user, DynamicSlice) and user.starts == write.starts and user.shape == window
        if index or not (user is write or is_same_window):
            return None

    def finish(lanes: Lanes, stacks: list[Value]) -> Value:
        b = lanes.b
        block = lanes.side_by_side(b.reverse(stacks[0], [0] * sweep.is_backward), sweep.axis, window)
        if block.type is start.type:
            return block
        starts = [x if x.splat is None else splat_like(x, x.type, b) for x in write.starts]
        starts[sweep.axis] = b.splat(sweep.starts[0], starts[0].type)
        return b.dynamic_update_slice(start, block, starts)

    return Output([write.update], finish, reads_its_start=True)


def _scattered(state: Argument, op: Scatter, start: Value, b: Builder) -> Output | None:
    combiner, axes = op.combiner, op.axes
    if state.use_count != 1 or op.operand is not state or axes.input_batching_dims or not op.updates.size:
        return None
    if combiner is None or not may_regroup(combiner, op.element, b):
        return None

    def finish(lanes: Lanes, stacks: list[Value]) -> Value:
        operands = [b.reshape(x, (lanes.count, *old.shape)) for x, old in zip(stacks, op.operands[1:])]
        windows = tuple(axis + 1 for axis in axes.update_window_dims)
        numbers = ScatterAxes(windows, *axes[1:5], axes.index_vector_dim + 1)
        return b.like(op, [start, *operands], axes=numbers, indices_are_sorted=False, unique_indices=False)

    return Output([op.indices, op.updates], finish)


def _combined(state: Argument, after: Value, start: Value, b: Builder) -> Output | None:
    """For `state + x - y + ...`, or a chain of some other commutative op."""
    combiner = Add if isinstance(after, Subtract) else type(after)
    if not issubclass(combiner, Commutative) or not may_total(b, combiner, state.element):
        return None
    chain: list[Commutative | Subtract] = []
    terms: list[Value] = []
    running: Value = state
    while running is not after:
        op = only_user(running)
        if not (isinstance(op, combiner) or (combiner is Add and isinstance(op, Subtract) and op.lhs is running)):
            return None
        chain.append(op)
        terms.append(op.other(running))
        running = op

    def finish(lanes: Lanes, stacks: list[Value]) -> Value:
        result = start
        for op, stack in zip(chain, stacks):
            result = b.elementwise(type(op), result, total(b, stack, combiner, start.shape))
        return result

    return Output(terms, finish)


def _decayed(trips: Trips, state: Argument, after: Value, start: Value, b: Builder) -> Output | None:
    """For `state * c + x`, as in a moving average or a discounted return: a sum weighted by the powers of `c`."""
    scaled, element = only_user(state), state.element
    if not (isinstance(scaled, Multiply) and isinstance(after, Add) and only_user(scaled) is after):
        return None
    rate = scaled.other(state).splat
    if not (element.is_float and b.allows(FAST, element) and may_regroup(Add, element, b)):
        return None
    if rate is None or not 0 < rate < 1:
        return None

    def finish(lanes: Lanes, stacks: list[Value]) -> Value:
        type_ = tensor_type([lanes.count], element)
        ages = b.subtract(b.splat(lanes.count - 1, type_), b.iota(type_, 0))
        weights = b.elementwise(Exponential, b.multiply(ages, b.splat(log(rate), type_)))
        weighted = b.multiply(stacks[0], b.broadcast(weights, stacks[0].shape, [0]))
        return b.add(b.multiply(start, b.splat(rate**lanes.count, start.type)), total(b, weighted, Add, start.shape))

    return Output([after.other(scaled)], finish) if trips.count <= 2**element.finfo.nmant else None
