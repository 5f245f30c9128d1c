"""A value without the copies that a broadcast makes of it."""

from collections.abc import Container

from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.movement import spread, varying_axes


def own_shape(x: Value, kept: Container[int] = ()) -> tuple[int, ...]:
    """The shape of `x` with 1 on each axis along which it only repeats, but for those that are `kept`."""
    varying = varying_axes(x) if isinstance(x, BroadcastInDim) else range(x.rank if x.splat is None else 0)
    return tuple(size if axis in varying or axis in kept else 1 for axis, size in enumerate(x.shape))


def unrepeated(b: Builder, x: Value, kept: Container[int] = ()) -> Value:
    """`x` in its `own_shape`."""
    shape = own_shape(x, kept)
    if isinstance(x, BroadcastInDim) and shape != x.shape:
        return spread(b, x.operand, shape, {axis: dim for dim, axis in varying_axes(x).items()})
    return b.slice(x, [0] * x.rank, shape)
