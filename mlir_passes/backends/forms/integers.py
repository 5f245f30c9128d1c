"""Forms of integer arithmetic."""

from mlir_passes.backends.form import form
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.values import Op


@form("integer-bitwise", ew.And, ew.Or, ew.Xor, ew.Not, way_out="draw random numbers outside the program")
def integer_bitwise(op: ew.Elementwise) -> bool:
    """logic on the bits of integers"""
    return op.element.is_int


@form(
    "small-integer-arithmetic",
    *(ew.Add, ew.Subtract, ew.Multiply, ew.Divide, ew.Remainder, ew.Maximum, ew.Minimum, ew.Compare),
    *(ew.Negate, ew.Abs, ew.Sign, ew.Clamp, ew.Power, BroadcastInDim),
    way_out="convert to i32 first",
)
def small_integer_arithmetic(op: Op) -> bool:
    """arithmetic, comparisons and repeats of integers that are unsigned or have under 32 bits"""
    element = op.operands[0].element
    if isinstance(op, BroadcastInDim) and op.size == op.operand.size:
        return False
    return element.is_unsigned or (element.is_signed and element.bits < 32)
