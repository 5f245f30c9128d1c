"""Differences of all pairs, `x[i] - y[j]`, whose sums become dots when they are multiplied out.

That loses digits near zero. So a squared distance is kept from going negative, and the difference of a point and
itself stays exactly zero, since its weight is often huge.
"""

from typing import NamedTuple

from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Multiply, Subtract
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.builder import Builder


class OffDiagonal(NamedTuple):
    """A square matrix of ones with zeros on its diagonal."""

    size: int


def squared_in(root: Op) -> Value | None:
    """The value whose squares `root` sums."""
    square = root.operand if isinstance(root, Reduce) else None
    return square.lhs if isinstance(square, Multiply) and square.lhs is square.rhs else None


def pair_axes(difference: Value) -> list[int]:
    """For a difference of two broadcasts of one tensor, the pairs of axes along which they differ, end to end."""
    if not isinstance(difference, Subtract):
        return []
    left, right = difference.operands
    if not (isinstance(left, BroadcastInDim) and isinstance(right, BroadcastInDim) and left.operand is right.operand):
        return []
    places = zip(left.operand.shape, left.dims, right.dims)
    return [axis for size, one, other in places if size > 1 and one != other for axis in (one, other)]


def is_plain_distance(root: Op, difference: Value) -> bool:
    """Whether `kept_in_range` can do all that the difference needs."""
    return (
        isinstance(root, Reduce) and squared_in(root) is difference and set(root.dims).isdisjoint(pair_axes(difference))
    )


def kept_in_range(root: Op, value: Value, b: Builder) -> Value:
    """`value`, which is `root` multiplied out, with what was certain of `root`."""
    difference = squared_in(root)
    if not isinstance(root, Reduce) or difference is None or not root.element.is_float:
        return value
    value, axes = b.maximum(value, b.splat(0, root.type)), pair_axes(difference)
    if len(axes) != 2 or not is_plain_distance(root, difference):
        return value
    return without_diagonal(value, [axis - sum(summed < axis for summed in root.dims) for axis in axes], b)


def without_diagonal(x: Value, axes: list[int], b: Builder) -> Value:
    rows, columns = (b.iota(tensor_type(x.shape, I32), axis) for axis in axes)
    return b.select(b.compare("EQ", rows, columns), b.splat(0, x.type), x)
