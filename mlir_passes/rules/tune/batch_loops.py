"""A large value between two batched products, such as attention's scores, made a part at a time.

A back end that does not fuse such a region writes the value to fresh memory and reads it back for each op. One part
stays in the cache, and the next trip reuses its buffer.
"""

from heapq import heappop, heappush

from mlir_passes.analysis.cost.ops import size_in_bytes
from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.shapes.permutation import other_axes
from mlir_passes.shapes.reshape import unmodified_dims

group("tune-batches", OPTIMIZE)

# In multiples of the cache's size: the least that is worth a loop.
_LARGE = 16
# What leaves the loop is copied, so it must be this many times smaller than the value that stays inside.
_SHRINKING = 4
_MOST_OPS = 64

# The ops of a region in order, each with the axis of its result that the loop runs over.
Region = dict[Op, int]


@rule("loop-over-batch", enabled=False, priority=-1)
def loop_over_batch(op: DotGeneral, b: Builder) -> Outcome:
    """f(dot(x, y)) -> a loop over a batch axis, when the dot's result far exceeds the cache and f makes it small"""
    if size_in_bytes(op) <= _LARGE * b.figures.cache_bytes:
        return Decline("the result is not much larger than the cache")
    axis = next((axis for axis in range(len(op.axes.lhs_batching_dimensions)) if op.shape[axis] > 1), None)
    if axis is None or shardings_of(b.graph):
        return Decline("the dot has no batch, or the program is sharded")
    count, region = op.shape[axis], _region(op, axis)
    sizes = [size for size in range(1, count) if count % size == 0]
    step = next((size for size in sizes if size_in_bytes(op) // count * size >= b.figures.cache_bytes), sizes[-1])
    outputs = [x for x in region if any(user not in region for user in x.users)]
    with b.before(next(reversed(region))):
        return dict(zip(outputs, _loop(region, outputs, count, step, b)))


def _region(first: Op, axis: int) -> Region:
    """What follows from `first`, up to the last op that reads a large value."""
    region: Region = {}
    waiting, seen, end = [(first.position, first)], {first}, first.position
    while waiting and waiting[0][0] <= end:
        _, op = heappop(waiting)
        if len(region) == _MOST_OPS or op.use_count > _MOST_OPS:
            raise Unsupported("too many ops follow before the values are small")
        region[op] = _result_axis(op, region) if region else axis
        for user in op.users:
            if user.block is not first.block:
                raise Unsupported("a value is read inside a region")
            if op.size * _SHRINKING > first.size:
                end = max(end, user.position)
            if user not in seen:
                seen.add(user)
                heappush(waiting, (user.position, user))
    return region


def _result_axis(op: Op, region: Region) -> int:
    """The axis along which the op works part by part, as do those of its operands that are in the region."""
    known = {index: region[x] for index, x in enumerate(op.operands) if x in region}
    for axis in range(op.rank if op.several_results is None and op.is_static else 0):
        if known.items() <= _operand_axes(op, axis).items():
            return axis
    raise Unsupported("an op mixes the elements of the batch, or needs a large value whole")


def _operand_axes(op: Op, axis: int) -> dict[int, int]:
    """For each operand that has one, its axis that becomes this axis of the result."""
    if isinstance(op, Elementwise):
        return {index: axis for index, x in enumerate(op.operands) if x.shape == op.shape}
    if isinstance(op, DotGeneral) and axis < len(op.axes.lhs_batching_dimensions):
        return {0: op.axes.lhs_batching_dimensions[axis], 1: op.axes.rhs_batching_dimensions[axis]}
    if isinstance(op, Reduce) and op.combiner:
        return {0: other_axes(op.operand.rank, op.dims)[axis]}
    if isinstance(op, Transpose):
        return {0: op.permutation[axis]}
    if isinstance(op, Reshape):
        sources = {place: source for source, place in unmodified_dims(op.operand.shape, op.shape).items()}
        return {0: sources[axis]} if axis in sources else {}
    if isinstance(op, BroadcastInDim) and axis in op.dims and op.operand.shape[op.dims.index(axis)] == op.shape[axis]:
        return {0: op.dims.index(axis)}
    return {}


def _loop(region: Region, outputs: list[Op], count: int, step: int, b: Builder) -> list[Value]:
    def trip(state: list[Value]) -> list[Value]:
        start, parts = state[0], dict[Value, Value]()

        def starts(x: Value, axis: int) -> list[Value]:
            return [start if each == axis else b.scalar(0, I32) for each in range(x.rank)]

        def shape(x: Value, axis: int) -> list[int]:
            return [step if each == axis else size for each, size in enumerate(x.shape)]

        def part(x: Value, axis: int | None) -> Value:
            if axis is None or x in parts:
                return parts.get(x, x)
            if x.splat is not None and x.splat == x.splat:
                return b.splat(x.splat, tensor_type(shape(x, axis), x.element))
            return (
                remade(x, axis)
                if isinstance(x, BroadcastInDim)
                else b.dynamic_slice(x, starts(x, axis), shape(x, axis))
            )

        def remade(op: Op, axis: int) -> Value:
            axes = _operand_axes(op, axis)
            return b.like(op, [part(x, axes.get(index)) for index, x in enumerate(op.operands)], shape(op, axis))

        for op, axis in region.items():
            parts[op] = remade(op, axis)
        stacks = [b.dynamic_update_slice(stack, parts[x], starts(x, region[x])) for stack, x in zip(state[1:], outputs)]
        return [b.add(start, b.scalar(step, I32)), *stacks]

    initial = [b.scalar(0, I32), *(b.splat(0, x.type) for x in outputs)]
    types = [x.type for x in initial]
    goes_on = types, lambda state: [b.compare("LT", state[0], b.scalar(count, I32))]
    return list(b.op(While, initial, types, regions=[goes_on, (types, trip)]).results[1:])
