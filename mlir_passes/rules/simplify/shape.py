"""Reshapes and broadcasts."""

import numpy as np

from mlir_passes.datatypes.elements import FLOAT, I64
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.control import Rng
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome, Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import EMPTY, SHARED, absorbs_broadcast, only_user, spread, varying_axes
from mlir_passes.shapes.permutation import inverse, is_identity
from mlir_passes.shapes.reshape import reshape_groups, without_unit_dims

group("shape")


@rule("broadcast-of-splat", traits=Trait.TIDIES)
def broadcast_of_splat(op: BroadcastInDim, source: Constant, b: Builder) -> Outcome:
    """broadcast(splat) -> splat"""
    value = source.splat
    if value is None:
        return Decline("the elements differ")
    # A NaN goes through the array, which keeps its payload.
    return b.splat(value, op.type) if value == value else b.constant(op.array, op.element)


@rule("reshape-identity", traits=Trait.TIDIES)
def reshape_identity(op: Reshape, b: Builder) -> Outcome:
    """reshape(x) -> x, when the shape stays"""
    return op.operands[0] if op.operands[0].type is op.type else Decline("the shape changes")


@rule("reshape-of-reshape", traits=Trait.TIDIES)
def reshape_of_reshape(op: Reshape, inner: Reshape, b: Builder) -> Outcome:
    """reshape(reshape(x)) -> reshape(x)"""
    return b.reshape(inner.operand, op.shape)


@rule("broadcast-of-broadcast", traits=Trait.TIDIES)
def broadcast_of_broadcast(op: BroadcastInDim, inner: BroadcastInDim, b: Builder) -> Outcome:
    """broadcast(broadcast(x)) -> broadcast(x)"""
    return b.broadcast(inner.operand, op.shape, [op.dims[axis] for axis in inner.dims])


@rule("broadcast-to-reshape", traits=Trait.TIDIES)
def broadcast_to_reshape(op: BroadcastInDim, b: Builder) -> Outcome:
    """broadcast(x) -> reshape(x) or transpose(x), when it repeats nothing"""
    x = op.operands[0]
    if x.type.size != op.type.size or not x.type.size:
        return Decline("it repeats elements")
    if x.type is op.type and is_identity(op.dims):
        return x
    if isinstance(x, Constant):
        return Decline("a broadcast of a constant already counts as a constant")
    if isinstance(only_user(op), BroadcastInDim):
        return Decline("the broadcast that follows absorbs it")
    dims = list(varying_axes(op))
    if dims == sorted(dims):
        return b.reshape(x, op.shape)
    return b.transpose(x, inverse(op.dims)) if x.rank == op.rank else Decline("it both adds and reorders axes")


@rule("broadcast-of-reshape")
def broadcast_of_reshape(op: BroadcastInDim, inner: Reshape, b: Builder) -> Outcome:
    """broadcast(reshape(x)) -> broadcast(x), when the reshape only adds or drops axes of size 1"""
    x = inner.operand
    if without_unit_dims(x.shape) != without_unit_dims(inner.shape):
        return Decline("the reshape splits or merges axes")
    if x.rank > op.rank:
        return Decline("a broadcast cannot lower the rank")
    long_axes = [axis for axis, size in enumerate(x.shape) if size != 1]
    return spread(b, x, op.shape, dict(zip(long_axes, varying_axes(op))))


@rule("reshape-of-broadcast")
def reshape_of_broadcast(op: Reshape, inner: BroadcastInDim, b: Builder) -> Outcome:
    """reshape(broadcast(x)) -> broadcast(x) or broadcast(reshape(x)), when no repeat is merged with an axis of x"""
    x, varying = inner.operand, varying_axes(inner)
    if not op.size:
        return EMPTY
    # Pairs of neighbouring axes of x and the axes of the result that they become.
    moves: list[tuple[list[int], list[int]]] = []
    for old, new in reshape_groups(inner.shape, op.shape):
        axes = [varying[dim] for dim in old if dim in varying]
        if not axes:
            continue
        if len(axes) != len(without_unit_dims(inner.shape[old.start : old.stop])):
            return Decline("it merges a repeat with an axis of the operand")
        if axes != [axis for axis in range(axes[0], axes[-1] + 1) if x.shape[axis] != 1]:
            return Decline("it merges axes that the broadcast reorders")
        moves.append((axes, [dim for dim in new if op.shape[dim] != 1]))
    if x.rank <= op.rank and all(len(axes) == 1 == len(dims) for axes, dims in moves):
        return spread(b, x, op.shape, {axes[0]: dims[0] for axes, dims in moves})
    if isinstance(x, Constant):
        return Decline("the constant would have to be reshaped")
    if not inner.has_one_user and not isinstance(x, Reshape) and not absorbs_broadcast(op):
        return SHARED
    dims = [dim for _, new_dims in sorted(moves) for dim in new_dims]
    return b.broadcast(b.reshape(x, [op.shape[dim] for dim in dims]), op.shape, dims)


@rule("reshape-of-rng", on=FLOAT, numerics=ROUNDING)
def reshape_of_rng(op: Reshape | Transpose, draw: Rng, b: Builder) -> Outcome:
    """reshape(rng) or transpose(rng) -> rng of the final shape, which has the same distribution"""
    if draw.use_count > 1:
        return SHARED
    with b.before(draw):
        shape = b.constant(np.array(op.shape, np.int64), I64)
        redrawn = b.op(Rng, (*draw.operands[:2], shape), op.type, draw.distribution)
    # A draw is an effect, which stays even when unused unless it is erased.
    b.discard(draw)
    return redrawn
