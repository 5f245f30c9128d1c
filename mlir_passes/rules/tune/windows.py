"""The window of a convolution, and the slices of its input that each point of the kernel meets."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.rewrite.base import Decline
from mlir_passes.rewrite.builder import Builder
from mlir_passes.shapes.permutation import argsort, permute

NOT_FASTER = Decline("the back end's convolution is as fast")
# Each tap is a few ops to compile.
MOST_TAPS = 128
TOO_MANY_TAPS = Decline("the kernel has too many taps")


class Passage(NamedTuple):
    """How the kernel moves along one spatial axis of the input."""

    axis: int
    taps: int
    stride: int
    dilation: int
    padding: tuple[int, int]
    # The size of the result along it.
    steps: int

    @property
    def tiles(self) -> bool:
        """Whether its windows lie side by side."""
        return self.taps == self.stride and self.dilation == 1

    @property
    def span(self) -> int:
        """From the first tap of a window to its last."""
        return (self.taps - 1) * self.dilation + 1

    @property
    def reach(self) -> int:
        """How much of the padded input the windows cover."""
        return (self.steps - 1) * self.stride + self.span

    def tap(self, x: Value, index: int, b: Builder) -> Value:
        """What one point of the kernel meets in `x`, which is padded."""
        starts, limits, strides = [0] * x.rank, list(x.shape), [1] * x.rank
        start = index * self.dilation
        starts[self.axis], limits[self.axis] = start, start + (self.steps - 1) * self.stride + 1
        strides[self.axis] = self.stride
        return b.slice(x, starts, limits, strides)


def sweeps_of(op: Convolution, b: Builder) -> list[Passage]:
    """Raises `Unsupported` unless the op can be spelled with slices."""
    if not (op.size and op.lhs.size and op.rhs.size):
        raise Unsupported("a tensor is empty")
    if not op.lhs.element is op.rhs.element is op.element or op.element.bits < 32:
        raise Unsupported("the element types differ, or are narrower than f32")
    axes, ones = op.axes, (1,) * (op.rank - 2)
    taps, steps = [op.rhs.shape[axis] for axis in axes.kernel_spatial], [op.shape[axis] for axis in axes.output_spatial]
    padding = op.padding or [(0, 0)] * len(ones)
    return list(map(Passage, axes.input_spatial, taps, op.strides or ones, op.rhs_dilation or ones, padding, steps))


def check_ungrouped_batch(op: Convolution) -> None:
    if op.batch_groups != 1:
        raise Unsupported("the batch is grouped")


def padded_input(op: Convolution, sweeps: list[Passage], b: Builder) -> Value:
    low, high, gaps = [0] * op.rank, [0] * op.rank, [0] * op.rank
    for sweep, dilation in zip(sweeps, op.lhs_dilation or [1] * len(sweeps)):
        (low[sweep.axis], high[sweep.axis]), gaps[sweep.axis] = sweep.padding, dilation - 1
    return b.pad(op.lhs, b.scalar(0, op.element), low, high, gaps)


def unreversed_kernel(op: Convolution, b: Builder) -> Value:
    """The kernel that gives the same result with no reversal of the window."""
    return b.reverse(
        op.rhs, [axis for axis, is_reversed in zip(op.axes.kernel_spatial, op.reversal or ()) if is_reversed]
    )


def in_output_order(op: Convolution, x: Value, places: Sequence[int], b: Builder) -> Value:
    """`places` are the axes of `x` that hold the batch, the features and each spatial axis."""
    axes = op.axes
    return b.transpose(x, permute(places, argsort((axes.output_batch, axes.output_feature, *axes.output_spatial))))


def operations(op: Convolution) -> int:
    """Its floating-point operations."""
    return 2 * op.size * op.rhs.size // op.rhs.shape[op.axes.kernel_output_feature]


def tap_count(sweeps: list[Passage]) -> int:
    return prod(sweep.taps for sweep in sweeps)
