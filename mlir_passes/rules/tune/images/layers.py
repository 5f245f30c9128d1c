"""A convolution over an image or a signal, restated with its features last."""

from typing import NamedTuple

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.attributes import ConvAxes, DotAxes
from mlir_passes.datatypes.elements import F32
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.tune.windows import Passage, check_ungrouped_batch, in_output_order, operations, sweeps_of

_AXES = ConvAxes(0, 3, (1, 2), 2, 3, (0, 1), 0, 3, (1, 2))
_ONE_ROW = Passage(axis=1, taps=1, stride=1, dilation=1, padding=(0, 0), steps=1)


class Layer(NamedTuple):
    """Images are batch x rows x columns x features, and kernels rows x columns x features x outputs.

    A signal is an image of one row.
    """

    op: Convolution
    b: Builder
    down: Passage
    across: Passage
    # Of each group.
    features: int
    outputs: int

    @property
    def places(self) -> int:
        return self.op.shape[self.op.axes.output_batch] * self.down.steps * self.across.steps

    def outlasts(self, kernels: int) -> bool:
        """Whether it takes longer than to start so many kernels."""
        return operations(self.op) / self.b.figures.convolution_rate >= kernels * self.b.figures.kernel

    def image(self) -> Value:
        axes = self.op.axes
        x = self.b.transpose(self.op.lhs, (axes.input_batch, *axes.input_spatial, axes.input_feature))
        return x if x.rank == 4 else self.b.reshape(x, (x.shape[0], 1, *x.shape[1:]))

    def kernel(self) -> Value:
        axes = self.op.axes
        w = self.b.transpose(self.op.rhs, (*axes.kernel_spatial, axes.kernel_input_feature, axes.kernel_output_feature))
        return w if w.rank == 4 else self.b.reshape(w, (1, *w.shape))

    def convolve(self, x: Value, kernel: Value) -> Value:
        """With this layer's passages, and no groups."""
        down, across = self.down, self.across
        return self.b.like(
            self.op,
            (x, kernel),
            (x.shape[0], down.steps, across.steps, kernel.shape[-1]),
            axes=_AXES,
            strides=(down.stride, across.stride),
            padding=(down.padding, across.padding),
            rhs_dilation=(down.dilation, across.dilation),
            lhs_dilation=None,
            reversal=None,
            feature_groups=1,
        )

    def result(self, y: Value) -> Value:
        """An image, with the axes of the op."""
        rank = self.op.rank
        y = y if rank == 4 else self.b.reshape(y, (y.shape[0], *y.shape[2:]))
        return in_output_order(self.op, y, (0, rank - 1, *range(1, rank - 1)), self.b)


def layer_of(op: Convolution, b: Builder) -> Layer:
    """Raises `Unsupported` unless it is a plain layer."""
    if op.rank not in (3, 4) or op.element is not F32:
        raise Unsupported("it is not over an image or a signal in f32")
    sweeps = sweeps_of(op, b)
    check_ungrouped_batch(op)
    if any(op.reversal or ()) or max(op.lhs_dilation or (1,)) > 1 or any(min(each.padding) < 0 for each in sweeps):
        raise Unsupported("it has the window reversed or the input dilated, or the padding crops")
    if any(each.taps > each.steps for each in sweeps):
        raise Unsupported("the kernel is larger than the result")
    if shardings_of(b.graph) or b.layouts:
        raise Unsupported("the program is sharded, or has layouts of its own")
    down, across = [_ONE_ROW, *sweeps][-2:]
    features, outputs = op.rhs.shape[op.axes.kernel_input_feature], op.shape[op.axes.output_feature]
    return Layer(op, b, down._replace(axis=1), across._replace(axis=2), features, outputs // op.feature_groups)


def times_matrix(x: Value, matrix: Value, like: Convolution | DotGeneral, b: Builder) -> Value:
    """The features of each place of `x` times a matrix of outputs x features."""
    rows = b.reshape(x, (x.size // x.shape[-1], x.shape[-1]))
    product = b.dot_general(rows, matrix, DotAxes((), (), (1,), (1,)), like.element, like.precision)
    return b.reshape(product, (*x.shape[:-1], matrix.shape[0]))
