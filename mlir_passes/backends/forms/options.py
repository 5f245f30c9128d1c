"""Forms that an optional attribute or a choice of result type gives to windows and products."""

from mlir_passes.backends.form import form
from mlir_passes.ir.ops.combining import ReduceWindow
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op


@form("window-dilations", ReduceWindow, way_out="pool without dilation")
def window_dilations(op: ReduceWindow) -> bool:
    """windows that state dilations, even of 1"""
    return op.window_dilations is not None or op.base_dilations is not None


@form("strided-dilated-input", Convolution)
def strided_dilated_input(op: Convolution) -> bool:
    """convolutions that dilate their input and state strides, even of 1"""
    return op.strides is not None and any(step > 1 for step in op.lhs_dilation or ())


@form("grouped-dilated-input", Convolution)
def grouped_dilated_input(op: Convolution) -> bool:
    """grouped convolutions that dilate their input"""
    return op.feature_groups > 1 and any(step > 1 for step in op.lhs_dilation or ())


@form("reversed-window", Convolution)
def reversed_window(op: Convolution) -> bool:
    """convolutions that reverse their window"""
    return any(op.reversal or ())


@form("batch-groups", Convolution)
def batch_groups(op: Convolution) -> bool:
    """convolutions that group the batch, as the gradient of a grouped convolution does"""
    return op.batch_groups != 1


@form("converting-product", DotGeneral, Convolution)
def converting_product(op: DotGeneral | Convolution) -> bool:
    """products whose result has another element type than an operand"""
    return any(x.element is not op.element for x in op.operands)


@form("dynamic-barrier", "stablehlo.optimization_barrier")
def dynamic_barrier(op: Op) -> bool:
    """barriers on dynamic shapes"""
    return not op.is_static
