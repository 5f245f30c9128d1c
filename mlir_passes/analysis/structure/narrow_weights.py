"""Weights that are stored in a narrow type, and widened for a product."""

from math import prod

from mlir_passes.datatypes.elements import F32
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Convert
from mlir_passes.ir.ops.movement import Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Value

# Smaller weights stay in the cache when they are widened.
_FEWEST_ELEMENTS = 1 << 14


def is_narrow_matrix(x: Value) -> bool:
    """Whether it widens a large matrix of signed integers or floats to f32."""
    if not isinstance(x, Convert) or x.element is not F32 or x.rank != 2 or not x.is_static:
        return False
    source = x.operand.element
    return (source.is_signed or source.is_float) and 8 <= source.bits < 32 and x.size >= _FEWEST_ELEMENTS


def is_times_one_row(op: Value, matrix: Value) -> bool:
    if not isinstance(op, DotGeneral) or not op.is_static or op.axes[0] or len(op.axes[2]) != 1:
        return False
    row = op.other(matrix)
    return row.element is op.element is F32 and prod(row.shape) * op.size == matrix.size and row is not matrix


def is_widened_inside_dot(op: Transpose) -> bool:
    """XLA makes one kernel of `row @ transpose(convert(w))`. Without the transpose, it first writes out the floats."""
    if not is_narrow_matrix(op.operand) or isinstance(op.operand.operand, Constant) or op.permutation != (1, 0):  # type: ignore[attr-defined]
        return False
    return all(is_times_one_row(user, op) and user.rhs is op and user.axes[3] == (0,) for user in op.users)  # type: ignore[attr-defined]
