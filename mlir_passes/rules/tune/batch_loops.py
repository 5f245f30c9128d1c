"""A large value between two batched products, such as attention's scores, made a part at a time.

A back end that does not fuse such a region writes the value to fresh memory and reads it back for each op. One part
stays in the cache, and the next trip reuses its buffer.
"""

from itertools import chain

from mlir_passes.analysis.cost.ops import size_in_bytes
from mlir_passes.analysis.sizes.stand_ins import shape_of
from mlir_passes.datatypes.attributes import Ints
from mlir_passes.datatypes.elements import I32
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.along import Along, with_sizes
from mlir_passes.rules.common.looping import counted_loop

group("tune-batches", OPTIMIZE)

# In multiples of the cache's size: the least that is worth a loop.
_LARGE = 16
# What leaves the loop is copied, so it must be this many times smaller than the value that stays inside.
_SHRINKING = 4
_MOST_OPS = 64
# Each part reads all of an operand that lacks its axis.
_FEWEST_ROWS = 128


@rule("loop-over-batch", enabled=False, priority=-1)
def loop_over_batch(op: DotGeneral, b: Builder) -> Outcome:
    """f(dot(x, y)) -> a loop over its first axis, when the dot's result far exceeds the cache and f makes it small"""
    if size_in_bytes(op) <= _LARGE * b.figures.cache_bytes:
        return Decline("the result is not much larger than the cache")
    axis = next(axis for axis, size in enumerate(op.shape) if size > 1)
    count, least = op.shape[axis], 1 if axis < len(op.axes.lhs_batching_dimensions) else _FEWEST_ROWS
    sizes = [size for size in range(least, count // 2 + 1) if count % size == 0]
    if not sizes:
        return Decline("the rows do not divide into parts that make a fast product")
    along = _until_small(op, axis)
    step = next((size for size in sizes if size_in_bytes(op) // count * size >= b.figures.cache_bytes), sizes[-1])
    outputs = [x for each in along.ops for x in each.results if along.is_read_outside(x)]

    def trip(number: Value, *stacks: Value) -> list[Value]:
        start, parts = b.multiply(number, b.scalar(step, I32)), dict[Value, Value]()

        def starts(x: Value, axes: Ints) -> list[Value]:
            return [start if each in axes else b.scalar(0, I32) for each in range(x.rank)]

        def part(x: Value, axes: Ints) -> Value:
            return b.dynamic_slice(x, starts(x, axes), with_sizes(x.shape, axes, [step]))

        for each in along.ops:
            along.build(each, (step,), parts, part, b)
        return [b.dynamic_update_slice(stack, parts[x], starts(x, along.axes[x])) for stack, x in zip(stacks, outputs)]

    with b.before(next(reversed(along.ops))):
        made = dict(zip(outputs, counted_loop(b, count // step, [b.splat(0, x.type) for x in outputs], trip)))
    # The old ops come before the loop, so a value that they read too is replaced for its other readers alone.
    for x in outputs:
        if any(user in along.ops for user in x.users):
            new = made.pop(x)
            for user, index in x.uses[:]:
                if user not in along.ops:
                    b.set_operand(user, index, new)
    return made


def _until_small(first: DotGeneral, axis: int) -> Along:
    """What follows from `first`, up to the last op that reads a large value."""
    along, end = Along(first, (axis,), _MOST_OPS), first.position
    along.ops[first] = [(own.index(axis),) if axis in own else None for own in first.factors(shape_of).operands]
    for op in chain([first], along.candidates()):
        if op.position > end:
            break
        if op is not first and not (op.is_static and along.take(op, lambda x, axes: True)):
            raise Unsupported("an op mixes the elements of the batch, or needs a large value whole")
        for x in op.results:
            if len(along.ops) > _MOST_OPS or x.use_count > _MOST_OPS:
                raise Unsupported("too many ops follow before the values are small")
            if any(user.block is not first.block for user in x.users):
                raise Unsupported("a value is read inside a region")
            if x.size * _SHRINKING > first.size:
                end = max([end, *(user.position for user in x.users)])
    return along
