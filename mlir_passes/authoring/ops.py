"""The views that a procedural rule matches, each named after its StableHLO op."""

# fmt: off
# isort: off
from mlir_passes.ir.ops.combining import Map
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.combining import ReduceWindow
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.combining import Sort
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.constant import Iota
from mlir_passes.ir.ops.elementwise import (
    Abs, Add, And, Atan2, BitcastConvert, Cbrt, Ceil, Clamp, Compare, Complex, Convert, Cosine, CountLeadingZeros,
    Divide, Exponential, ExponentialMinusOne, Floor, Imag, IsFinite, Log, LogPlusOne, Logistic, Maximum, Minimum,
    Multiply, Negate, Not, Or, Popcnt, Power, Real, ReducePrecision, Remainder, RoundNearestAfz, RoundNearestEven,
    Rsqrt, Select, ShiftLeft, ShiftRightArithmetic, ShiftRightLogical, Sign, Sine, Sqrt, Subtract, Tan, Tanh, Xor,
)
from mlir_passes.ir.ops.movement import (
    BroadcastInDim, Concatenate, DynamicSlice, DynamicUpdateSlice, Gather, Pad, Reshape, Reverse, Slice, Transpose,
)
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Opaque

__all__ = [
    "Abs", "Add", "And", "Atan2", "BitcastConvert", "BroadcastInDim", "Cbrt", "Ceil", "Clamp", "Compare", "Complex",
    "Concatenate", "Constant", "Convert", "Convolution", "Cosine", "CountLeadingZeros", "Divide", "DotGeneral",
    "DynamicSlice", "DynamicUpdateSlice", "Exponential", "ExponentialMinusOne", "Floor", "Gather", "Imag", "Iota",
    "IsFinite", "Log", "LogPlusOne", "Logistic", "Map", "Maximum", "Minimum", "Multiply", "Negate", "Not", "Opaque",
    "Or", "Pad", "Popcnt", "Power", "Real", "Reduce", "ReducePrecision", "ReduceWindow", "Remainder", "Reshape",
    "Reverse", "RoundNearestAfz", "RoundNearestEven", "Rsqrt", "Scatter", "Select", "ShiftLeft", "ShiftRightArithmetic",
    "ShiftRightLogical", "Sign", "Sine", "Slice", "Sort", "Sqrt", "Subtract", "Tan", "Tanh", "Transpose", "Xor",
]
