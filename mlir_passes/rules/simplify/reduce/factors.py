"""Factors that every term of a sum shares, and that can so be applied once to the sum."""

from mlir_passes.datatypes.types import Type
from mlir_passes.ir.ops.elementwise import Divide, Multiply
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline
from mlir_passes.rewrite.builder import Builder
from mlir_passes.shapes.permutation import permute

NARROW = Decline("a narrow float is scaled where it is to keep its sum in range")


def shared_factor(x: Value, summed: tuple[int, ...]) -> Value | None:
    """The factor or divisor of `x` that is the same along the summed axes, if `x` has no other use."""
    if not isinstance(x, Multiply | Divide) or x.use_count != 1:
        return None
    if isinstance(x, Divide):
        return x.rhs if x.element.is_inexact and _is_same_along(x.rhs, summed) else None
    return x.rhs if _is_same_along(x.rhs, summed) else x.lhs if _is_same_along(x.lhs, summed) else None


def spread_over(type_: Type, factor: Value, new_axis: dict[int, int], b: Builder) -> Value:
    """A shared factor in the shape of the sum, where `new_axis` places each axis that is not summed."""
    if not isinstance(factor, BroadcastInDim):
        return b.splat(factor.splat, type_)
    axes = [axis for axis, place in enumerate(factor.dims) if place in new_axis]
    source = b.reshape(factor.operand, permute(factor.operand.shape, axes))
    return b.broadcast(source, type_.shape, [new_axis[factor.dims[axis]] for axis in axes])


def _is_same_along(x: Value, dims: tuple[int, ...]) -> bool:
    if isinstance(x, BroadcastInDim):
        return all(size == 1 for size, place in zip(x.operand.shape, x.dims) if place in dims)
    return x.splat is not None
