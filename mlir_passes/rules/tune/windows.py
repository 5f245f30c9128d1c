"""The window of a convolution, and the slices of its input that each point of the kernel meets."""

from math import prod
from typing import NamedTuple

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.rewrite.builder import Builder


class Sweep(NamedTuple):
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

    def tap(self, x: Value, index: int, b: Builder) -> Value:
        """What one point of the kernel meets in `x`, which is padded."""
        starts, limits, strides = [0] * x.rank, list(x.shape), [1] * x.rank
        start = index * self.dilation
        starts[self.axis], limits[self.axis] = start, start + (self.steps - 1) * self.stride + 1
        strides[self.axis] = self.stride
        return b.slice(x, starts, limits, strides)


def sweeps_of(op: Convolution, b: Builder) -> list[Sweep]:
    """Raises `Unsupported` unless the op is a plain convolution that can be spelled with slices."""
    if op.batch_groups != 1 or any(op.reversal or ()) or max(op.lhs_dilation or (1,)) > 1:
        raise Unsupported("the batch is grouped, the window reversed or the input dilated")
    if not (op.size and op.lhs.size and op.rhs.size) or any(min(pair) < 0 for pair in op.padding or ()):
        raise Unsupported("a tensor is empty, or the padding crops")
    if not op.lhs.element is op.rhs.element is op.element or op.element.bits < 32:
        raise Unsupported("the element types differ, or are narrower than f32")
    if shardings_of(b.graph):
        raise Unsupported("the program is sharded, and slices would be sent between devices")
    axes, ones = op.axes, (1,) * (op.rank - 2)
    taps, steps = [op.rhs.shape[axis] for axis in axes.kernel_spatial], [op.shape[axis] for axis in axes.output_spatial]
    padding = op.padding or [(0, 0)] * len(ones)
    return list(map(Sweep, axes.input_spatial, taps, op.strides or ones, op.rhs_dilation or ones, padding, steps))


def padded_input(op: Convolution, sweeps: list[Sweep], b: Builder) -> Value:
    low, high = [0] * op.rank, [0] * op.rank
    for sweep in sweeps:
        low[sweep.axis], high[sweep.axis] = sweep.padding
    return b.pad(op.lhs, b.scalar(0, op.element), low, high)


def operations(op: Convolution) -> int:
    """Its floating-point operations."""
    return 2 * op.size * op.rhs.size // op.rhs.shape[op.axes.kernel_output_feature]


def tap_count(sweeps: list[Sweep]) -> int:
    return prod(sweep.taps for sweep in sweeps)
