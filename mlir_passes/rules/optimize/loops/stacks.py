"""A stack holds one value for each of several lanes, such as the trips of a loop, along a new first axis."""

from collections.abc import Mapping, Sequence

from mlir_passes.datatypes.attributes import GatherAxes
from mlir_passes.datatypes.types import Shape, tensor_type
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.values import Value
from mlir_passes.planning.sweeps import Sweep
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.labelled import with_axis_moved
from mlir_passes.rules.common.movement import take

# From this rank on, a stack takes the place of a first axis of size 1, since some back ends take no higher rank.
_FULL_RANK = 4


def is_folded(shape: Shape) -> bool:
    return len(shape) >= _FULL_RANK and shape[0] == 1


class Lanes:
    """There are at least two, so a stack never has the shape of one lane's value."""

    def __init__(self, b: Builder, count: int) -> None:
        self.b, self.count = b, count

    def shape(self, lane: Shape) -> Shape:
        return (self.count, *lane[is_folded(lane) :])

    def stack(self, x: Value, lane: Shape) -> Value:
        """`x` if it is a stack. If it is one value for all lanes, its repeats."""
        if x.shape != lane:
            return x
        shape = self.shape(lane)
        return self.b.broadcast(x, shape, range(len(shape) - x.rank, len(shape)))

    def joined(self, values: Sequence[Value]) -> Value:
        rest = self.shape(values[0].shape)[1:]
        return self.b.concatenate([self.b.reshape(x, (1, *rest)) for x in values], 0)

    def lane(self, stack: Value, index: int, lane: Shape) -> Value:
        return self.b.reshape(self.b.slice_axis(stack, 0, index, index + 1), lane)

    def swept(self, x: Value, sweep: Sweep, window: Shape) -> Value:
        """The stack of the windows of `x`, which they span on every other axis."""
        b, (axis, starts, is_backward) = self.b, sweep
        box = list(map(range, x.shape))
        box[axis] = starts if window[axis] == 1 else range(starts[0], starts[-1] + window[axis])
        x = take(b, x, box)
        if window[axis] != 1:
            x = b.reshape(x, (*window[:axis], self.count, *window[axis:]))
        return b.reshape(b.reverse(with_axis_moved(b, x, axis, 0), [0] * is_backward), self.shape(window))

    def side_by_side(self, stack: Value, axis: int, window: Shape) -> Value:
        """The lanes, concatenated along `axis`."""
        b, joined = self.b, (*window[:axis], self.count * window[axis], *window[axis + 1 :])
        before = [size for size in window[:axis] if size != 1]
        if before:
            rest = [size for size in window[axis:] if size != 1]
            stack = with_axis_moved(b, b.reshape(stack, (self.count, *before, *rest)), 0, len(before))
        return b.reshape(stack, joined)

    def gathered(self, x: Value, starts: Mapping[int, Value], window: Shape) -> Value:
        """The stack of the windows of `x` that start at these stacks of indices on some axes, and at 0 on the rest."""
        b, axes = self.b, sorted(starts)
        indices = b.concatenate([b.reshape(starts[axis], (self.count, 1)) for axis in axes], 1)
        collapsed = tuple(axis for axis in axes if window[axis] == 1)
        shape = (self.count, *(size for axis, size in enumerate(window) if axis not in collapsed))
        numbers = GatherAxes(tuple(range(1, len(shape))), collapsed, (), (), tuple(axes), 1)
        return b.op(Gather, (x, indices), tensor_type(shape, x.element), numbers, tuple(window), False)
