"""IREE transposes the operands of a convolution itself, and uses no vectors if it does so inside the product."""

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import behind_barrier
from mlir_passes.rules.tune.windows import operations

group("tune-operand-order", TUNE)

_IN_ORDER, _FEWEST_KERNELS = (0, 1, 2, 3), 8


@rule("transpose-before-convolution", on=FLOAT, enabled=False)
def transpose_before_convolution(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) -> convolution(barrier(x with its features last), barrier(w with its taps first))"""
    axes = op.axes
    if op.rank != 4 or shardings_of(b.graph):
        return Decline("it is not over an image, or the program is sharded")
    features = op.lhs.shape[axes.input_feature]
    if features == 1 or op.batch_groups > 1 or op.feature_groups not in (1, features):
        return Decline("it has one feature, or groups of several")
    if not op.size or operations(op) / b.figures.convolution_rate < _FEWEST_KERNELS * b.figures.kernel:
        return Decline("it has little work")

    def ordered(x: Value, order: tuple[int, ...]) -> Value:
        return behind_barrier(b, b.transpose(x, order))

    x, kernel = op.operands
    image = axes.input_batch, *axes.input_spatial, axes.input_feature
    taps = *axes.kernel_spatial, axes.kernel_input_feature, axes.kernel_output_feature
    # A padded image is stored in any case.
    is_padded = any(size > 0 for pair in op.padding or () for size in pair) or max(op.lhs_dilation or (1,)) > 1
    if image != _IN_ORDER and not is_padded and not x.is_constant:
        x, axes = ordered(x, image), axes._replace(input_batch=0, input_spatial=(1, 2), input_feature=3)
    if taps != _IN_ORDER and not kernel.is_constant:
        kernel = ordered(kernel, taps)
        axes = axes._replace(kernel_spatial=(0, 1), kernel_input_feature=2, kernel_output_feature=3)
    return (
        Decline("no operand would be transposed inside it") if axes == op.axes else b.like(op, (x, kernel), axes=axes)
    )
