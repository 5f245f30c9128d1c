"""Transposes and broadcasts that a dot's dimension numbers can express."""

from mlir_passes.analysis.structure.narrow_weights import is_widened_inside_dot
from mlir_passes.ir.ops.movement import BroadcastInDim, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.dot.sides import Side, in_order, rebuild, result_axes, sides_of
from mlir_passes.shapes.permutation import inverse, moves_only_unit_dims, other_axes, permute

group("dot")


@rule("dot-of-transpose", at=EITHER, dynamic=True)
def dot_of_transpose(op: DotGeneral, inner: Transpose, b: Builder) -> Outcome:
    """dot(transpose(x), y) -> dot(x, y) with other dimension numbers, when the free axes keep their order"""
    side, other = sides_of(op, inner)
    free = permute(inner.permutation, side.free)
    if list(free) != sorted(free):
        return Decline("the free axes change order")
    if b.profile is None and is_widened_inside_dot(inner):
        return Decline("XLA widens the weights inside the product only behind this transpose")
    return rebuild(b, op, *in_order(side.reading(inner.operand, inner.permutation), other), op.shape)


@rule("transpose-of-dot", dynamic=True)
def transpose_of_dot(op: Transpose, dot: DotGeneral, b: Builder) -> Outcome:
    """transpose(dot(x, y)) -> dot(y, x) or dot(x, y), when that and the order of the batch axes give the result"""
    if not dot.has_one_user:
        return Decline("the dot has other users")
    lhs, rhs = sides_of(dot)
    batch, rest = op.permutation[: len(lhs.batch)], op.permutation[len(lhs.batch) :]
    if batch and max(batch) >= len(batch):
        return Decline("a batch axis leaves the front")
    for first, second in ((lhs, rhs), (rhs, lhs)):
        split = len(first.free)
        new_first = _with_free_order(dot, first, rest[:split])
        new_second = new_first and _with_free_order(dot, second, rest[split:])
        if new_first and new_second:
            new_first, new_second = (s._replace(batch=permute(s.batch, batch)) for s in (new_first, new_second))
            return rebuild(b, dot, new_first, new_second, op.shape)
    return Decline("the free axes are shuffled")


def _with_free_order(dot: DotGeneral, side: Side, wanted: tuple[int, ...]) -> Side | None:
    """The side, or the side before its transpose, whose free axes are those at `wanted` in the result of `dot`."""
    places, x = result_axes(dot, side), side.value
    if tuple(places[axis] for axis in side.free) == wanted:
        return side
    if isinstance(x, Transpose):
        source, back = side.reading(x.operand, x.permutation), inverse(x.permutation)
        if tuple(places[back[axis]] for axis in source.free) == wanted:
            return source
    return None


@rule("dot-of-broadcast", at=EITHER)
def dot_of_broadcast(op: DotGeneral, inner: BroadcastInDim, b: Builder) -> Outcome:
    """dot(broadcast(x), y) -> broadcast(dot(x, y)), when no summed axis repeats"""
    side, other = sides_of(op, inner)
    x = inner.operand
    # The axes of the broadcast that x fills, in the order that x has them.
    filled = tuple(place for size, place in zip(x.shape, inner.dims) if size == inner.shape[place])
    if not inner.size or any(axis not in filled for axis in side.summed):
        return Decline("a summed axis repeats")
    if len(filled) < x.rank and not inner.has_one_user:
        return Decline("the broadcast has other users, and its operand would need a reshape")
    # A batch axis that repeats on this side becomes a free axis of the other.
    batch = [index for index, axis in enumerate(side.batch) if axis in filled]
    new_batch, new_summed = (tuple(map(filled.index, axes)) for axes in (permute(side.batch, batch), side.summed))
    new_other = other._replace(batch=permute(other.batch, batch))
    own_places, other_places = result_axes(op, side), result_axes(op, other)
    own = [own_places[filled[axis]] for axis in other_axes(len(filled), new_batch + new_summed)]
    others = [other_places[axis] for axis in new_other.free]
    for is_first in (not side.is_rhs, side.is_rhs):
        places = batch + (own + others if is_first else others + own)
        if moves_only_unit_dims(op.shape, places):
            new_side = Side(b.reshape(x, permute(inner.shape, filled)), new_batch, new_summed, side.is_rhs)
            smaller = rebuild(b, op, new_side, new_other) if is_first else rebuild(b, op, new_other, new_side)
            return b.broadcast(smaller, op.shape, places)
    return Decline("the result would need a transpose")
