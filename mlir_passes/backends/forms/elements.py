"""Forms that an element type gives to an op."""

from mlir_passes.backends.form import form
from mlir_passes.datatypes.elements import ELEMENTS
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.combining import ReduceWindow
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op

_F16, _UI32 = ELEMENTS["f16"], ELEMENTS["ui32"]


@form(
    "half-expansion",
    *(ew.ExponentialMinusOne, ew.Cbrt, ew.RoundNearestAfz, ReduceWindow),
    *("chlo.asinh", "chlo.acosh", "chlo.atanh"),
)
def half_expansion(op: Op) -> bool:
    """`expm1`, `cbrt`, rounding away from zero, inverse hyperbolic functions and minimum pools in f16"""
    return op.element is _F16 and (not isinstance(op, ReduceWindow) or op.combiner is ew.Minimum)


@form("boolean-sum", DotGeneral, Convolution, ReduceWindow)
def boolean_sum(op: Op) -> bool:
    """dots, convolutions and windows of booleans"""
    return op.element.is_bool


@form("integer-convolution", Convolution, way_out="convert to f32 first")
def integer_convolution(op: Convolution) -> bool:
    """convolutions of integers"""
    return op.element.is_int


@form("unsigned-32-convert", ew.Convert, way_out="use i32")
def unsigned_32_convert(op: ew.Convert) -> bool:
    """conversions from or to ui32"""
    return _UI32 in (op.element, op.operand.element)
