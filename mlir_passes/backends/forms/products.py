"""Forms of dots and convolutions."""

from mlir_passes.backends.form import form
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops import tensor
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, DynamicReshape, RealDynamicSlice
from mlir_passes.ir.ops.elementwise import Convert
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Value

_PRODUCTS = frozenset({"stablehlo.dot", "stablehlo.dot_general", "stablehlo.convolution"})
# A back end may move a conversion past these.
_TRANSPARENT = (
    *(mv.Reshape, mv.Transpose, mv.BroadcastInDim, mv.Slice, DynamicBroadcastInDim, DynamicReshape, RealDynamicSlice),
    *(tensor.Cast, tensor.CollapseShape, tensor.ExpandShape, tensor.TensorReshape),
)


@form("dot-algorithm", "stablehlo.dot_general", way_out="one that splits its operands needs --numerics=rounding")
def dot_algorithm(op: Op) -> bool:
    """dots that name an algorithm"""
    return "algorithm" in op.operation.attributes


@form("dot-dynamic-axes", DotGeneral)
def dot_dynamic_axes(op: DotGeneral) -> bool:
    """dots with a dynamic size and no batch that take a vector, sum several axes, or keep several on the right"""
    batch, _, summed, _ = op.axes
    return not op.is_static and not batch and (len(summed) > 1 or len(op.rhs_free) > 1 or takes_vector(op))


def takes_vector(op: DotGeneral) -> bool:
    return any(all(x.shape[axis] == 1 for axis in free) for x, free in zip(op.operands, (op.lhs_free, op.rhs_free)))


@form("unsigned-product", DotGeneral, Convolution, is_refused=False)
def unsigned_product(op: DotGeneral | Convolution) -> bool:
    """products that widen unsigned or boolean operands"""
    return any(_is_zero_extended(x, op) for x in op.operands)


@form("unsigned-convert-into-product", Convert, is_refused=False)
def unsigned_convert_into_product(op: Convert) -> bool:
    """conversions that widen an unsigned or boolean operand of a product"""
    if not _is_zero_extended(op.operand, op):
        return False
    waiting: list[Value] = [op]
    while waiting:
        users = waiting.pop().users
        if any(user.name in _PRODUCTS for user in users):
            return True
        waiting += [user for user in users if isinstance(user, _TRANSPARENT)]
    return False


def _is_zero_extended(x: Value, result: Value) -> bool:
    source, target = x.element, result.element
    return (source.is_bool or source.is_unsigned) and (target.is_float or (target.is_int and target.bits > source.bits))


@form("convolution-dynamic-groups", Convolution, way_out="fix the sizes with --arg-shape")
def convolution_dynamic_groups(op: Convolution) -> bool:
    """grouped convolutions with a dynamic size"""
    return op.feature_groups > 1 and not op.is_static


@form("convolution-dynamic-image", Convolution, way_out="fix the sizes with --arg-shape")
def convolution_dynamic_image(op: Convolution) -> bool:
    """convolutions with a dynamic spatial size"""
    return any(op.shape[axis] is None for axis in op.axes.output_spatial)
