"""Weights stored in the order that the back end's matrix kernel reads fastest."""

from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.movement import DynamicSlice, Gather
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.dot.sides import Side, in_order, rebuild, sides_of
from mlir_passes.shapes.permutation import inverse, moves_only_unit_dims, permute

group("tune-weights", TUNE)

_LEAST_ELEMENTS, _MOST_USERS = 64, 64
# A lookup across the rows of a table misses the cache for each element, so it may read only this share of them.
_LOOKUP_SHARE = 1 / 256


@rule("order-weights-for-dot", at=EITHER, on=FLOAT)
def order_weights_for_dot(op: DotGeneral, weights: Constant, b: Builder) -> Outcome:
    """dot(x, w) -> dot(x, w transposed), with the summed axes last or first as the back end likes"""
    if b.figures.dot_summed_last == 1:
        return Decline("the back end is as fast with either order")
    if weights.size < _LEAST_ELEMENTS or weights.splat is not None or weights.use_count > _MOST_USERS:
        return Decline("the weights are small, or have very many users")
    order = _best_order(op, weights, b)
    if moves_only_unit_dims(weights.shape, order):
        return Decline("the weights are in the faster order")
    users = weights.users
    if not all(_gains(user, weights, order, b) or _is_small_lookup(user, weights, order) for user in users):
        return Decline("another user needs the weights as they are")
    with b.before(weights):
        moved = b.constant(weights.array.transpose(order), weights.element)
    replacements: dict[Value, Value] = {}
    for user in sorted(users, key=lambda user: user is not op):
        with b.before(user):
            replacements[user] = _reading(user, weights, moved, order, b)
    return replacements


def _best_order(dot: DotGeneral, weights: Value, b: Builder) -> tuple[int, ...]:
    side, other = sides_of(dot, weights)
    summed = tuple(sorted(side.summed))
    # On the left of a product of matrices, the summed axis is last for every back end.
    if b.figures.dot_summed_last < 1 or not (side.is_rhs or _is_vector(other)):
        return side.batch + side.free + summed
    return side.batch + summed + side.free


def _is_vector(side: Side) -> bool:
    return all(side.value.shape[axis] == 1 for axis in side.free)


def _gains(user: Op, weights: Value, order: tuple[int, ...], b: Builder) -> bool:
    return isinstance(user, DotGeneral) and user.lhs is not user.rhs and _best_order(user, weights, b) == order


def _is_small_lookup(user: Op, table: Value, order: tuple[int, ...]) -> bool:
    """Language models look tokens up in the matrix that also gives their logits."""
    if not isinstance(user, DynamicSlice | Gather) or user.size > table.size * _LOOKUP_SHARE:
        return False
    if isinstance(user, DynamicSlice):
        return moves_only_unit_dims(user.shape, order)
    return table.rank == 2 and len(user.axes.collapsed_slice_dims) == 1 and not user.axes.operand_batching_dims


def _reading(user: Op, weights: Value, moved: Value, order: tuple[int, ...], b: Builder) -> Value:
    """What `user` gives, from the weights transposed by `order`."""
    new_axis = inverse(order)
    if isinstance(user, DotGeneral):
        side, other = sides_of(user, weights)
        return rebuild(b, user, *in_order(side.reading(moved, new_axis), other))
    if isinstance(user, DynamicSlice):
        return b.reshape(b.dynamic_slice(moved, permute(user.starts, order), permute(user.shape, order)), user.shape)
    assert isinstance(user, Gather)
    axes = user.axes._replace(
        collapsed_slice_dims=permute(new_axis, user.axes.collapsed_slice_dims),
        start_index_map=permute(new_axis, user.axes.start_index_map),
    )
    return b.like(user, (moved, user.indices), axes=axes, sizes=permute(user.sizes, order))
