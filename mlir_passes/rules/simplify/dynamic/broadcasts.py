"""Dynamic broadcasts, and the reshapes and transposes around them."""

from mlir_passes.analysis.sizes.scope import Scope, scope_at
from mlir_passes.analysis.sizes.symbolic import are_numbers
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, DynamicIota, DynamicReshape
from mlir_passes.ir.ops.movement import BroadcastInDim, Transpose
from mlir_passes.ir.ops.tensor import CollapseShape, ExpandShape
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rewrite.sizing import AnyReshape, Sizing, broadcast_dims
from mlir_passes.shapes.permutation import is_identity, moves_only_unit_dims
from mlir_passes.shapes.regrouping import places_among_units

group("dynamic")

Moving = Transpose | DynamicReshape | ExpandShape | CollapseShape


def _new_places(op: Moving, axes: tuple[int, ...], scope: Scope) -> list[int] | None:
    """Where these axes of its operand go, if `op` is a transpose or a reshape that only adds or drops unit axes."""
    if isinstance(op, Transpose):
        return [op.permutation.index(axis) for axis in axes]
    if not axes:
        return []
    before, after = scope.shape(op.operand), scope.shape(op)
    if (places := places_among_units(before, after)) is not None:
        return [places[axis] for axis in axes]
    kept = places_among_units(after, before)
    return [kept.index(axis) for axis in axes] if kept is not None and set(axes) <= set(kept) else None


@rule("dynamic-broadcast-already-known", dynamic=True)
def dynamic_broadcast_already_known(op: DynamicBroadcastInDim, b: Builder) -> Outcome:
    """dynamic_broadcast(x, sizes) -> x when it is proven to have these sizes, or broadcast(x) when they are known"""
    scope, x = scope_at(op), op.operands[0]
    sizes = scope.shape(op)
    if sizes == scope.shape(x) and is_identity(op.dims):
        return x if x.type is op.type else Sizing(op, b).result(x)
    if not are_numbers(sizes):
        return Decline("the operand is not known to have these sizes")
    sizing = Sizing(op, b)
    return sizing.broadcast(sizing.static(x), sizes, op.dims, op.type)


@rule("dynamic-broadcast-of-broadcast", dynamic=True)
def dynamic_broadcast_of_broadcast(
    op: DynamicBroadcastInDim, inner: DynamicBroadcastInDim | BroadcastInDim | AnyReshape, b: Builder
) -> Outcome:
    """dynamic_broadcast(broadcast(x)) -> dynamic_broadcast(x), also for a reshape that only adds axes of size 1"""
    scope = scope_at(op)
    dims = broadcast_dims(inner, scope)
    if dims is None:
        return Decline("the reshape does more than add axes of size 1")
    places = [op.dims[axis] for axis in dims]
    return Sizing(op, b).broadcast(inner.operand, scope.shape(op), places, op.type, op.target)


@rule("dynamic-broadcast-of-splat", dynamic=True)
def dynamic_broadcast_of_splat(op: DynamicBroadcastInDim, source: Constant, b: Builder) -> Outcome:
    """dynamic_broadcast(splat) -> dynamic_broadcast(scalar)"""
    if not source.rank or source.splat is None:
        return Decline("the constant is a scalar already, or its elements differ")
    scalar = b.constant(source.array[(0,) * source.rank + (...,)], source.element)
    return Sizing(op, b).broadcast(scalar, scope_at(op).shape(op), (), op.type, op.target)


@rule("dynamic-broadcast-of-iota", dynamic=True)
def dynamic_broadcast_of_iota(op: DynamicBroadcastInDim, iota: DynamicIota | Iota, b: Builder) -> Outcome:
    """dynamic_broadcast(iota) -> dynamic_iota, when the counting axis is proven not to be stretched"""
    scope, axis = scope_at(op), op.dims[iota.dimension]
    if scope.shape(op)[axis] != scope.shape(iota)[iota.dimension]:
        return Decline("the counting axis may be stretched")
    return Sizing(op, b).iota(scope.shape(op), axis, op.type, op.target)


@rule("move-of-dynamic-broadcast", dynamic=True)
def move_of_dynamic_broadcast(op: Moving, inner: DynamicBroadcastInDim | DynamicIota, b: Builder) -> Outcome:
    """transpose or reshape of dynamic_broadcast(x) -> dynamic_broadcast(x), when x stays whole and in order"""
    sizing, is_iota = Sizing(op, b, in_stablehlo=True), isinstance(inner, DynamicIota)
    places = _new_places(op, (inner.dimension,) if isinstance(inner, DynamicIota) else inner.dims, sizing.scope)
    if places is None or places != sorted(places):
        return Decline("it joins, splits or reorders axes that are not repeats")
    sizes = sizing.scope.shape(op)
    vector = op.target if isinstance(op, DynamicReshape) else sizing.known_vector(sizes)
    if vector is None and not inner.has_one_user:
        return Decline("the broadcast has other users, and the new shape would have to be computed")
    if is_iota:
        return sizing.iota(sizes, places[0], op.type, vector)
    return sizing.broadcast(inner.operand, sizes, places, op.type, vector)


@rule("dynamic-transpose-to-reshape", dynamic=True)
def dynamic_transpose_to_reshape(op: Transpose, b: Builder) -> Outcome:
    """transpose(x) -> dynamic_reshape(x), when only axes of size 1 move; it may add ops that compute the shape"""
    if op.is_static or not moves_only_unit_dims(op.operand.shape, op.permutation):
        return None
    sizing = Sizing(op, b)
    return sizing.reshape(op.operand, sizing.scope.shape(op), op.type)
