"""Slices and concatenates next to elementwise ops."""

from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Pad, Slice
from mlir_passes.ir.ops.top_k import TopK
from mlir_passes.ir.values import Op, Value, producer_of
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import only_user
from mlir_passes.rules.simplify.propagation.broadcasts import varying_axes

group("propagation")

_LATE = -5
# Looking among more slices of one tensor than this would take time in the square of their number.
_MOST_PIECES = 16
_LOOK_AHEAD = 16


@rule("slice-before-elementwise", priority=_LATE)
def slice_before_elementwise(op: Slice, inner: Elementwise, b: Builder) -> Outcome:
    """slice(f(x, y)) -> f(slice(x), slice(y)), when all but one of the new slices fold away"""
    if inner.use_count != 1:
        return Decline("the whole result has other users")
    if _is_sliced_again(op):
        return Decline("a later slice will join this one first")
    costly = [x for x in dict.fromkeys(inner.operands) if x.shape == inner.shape and not _absorbs(x, op, b)]
    if len(costly) > 1:
        return Decline("it would add a slice")
    if costly and isinstance(producer_of(costly[0]), TopK) and op.starts[-1]:
        return Decline("XLA would sort whole rows for a slice of a top-k that starts past its first place")
    if costly and costly[0].element.bits * op.size > inner.element.bits * inner.size:
        return Decline("the slice of the wider operand would write more than is saved")
    pieces = [b.slice(x, op.starts, op.limits, op.strides) if x.shape == inner.shape else x for x in inner.operands]
    return b.like(inner, pieces, op.shape)


def _is_sliced_again(x: Value) -> bool:
    """Whether a slice is on its way up to `x`. If each climbed a chain alone, that would take quadratic time."""
    for _ in range(_LOOK_AHEAD):
        user = only_user(x)
        if not isinstance(user, Elementwise) or user.type is not x.type:
            return isinstance(user, Slice)
        if any(other is not x and other.splat is None for other in user.operands):
            return False
        x = user
    return False


def _absorbs(x: Value, piece: Slice, b: Builder) -> bool:
    """Whether slicing `x` takes no more ops than `x` itself."""
    if x.is_constant:
        return x.splat is not None or (x.operand if isinstance(x, BroadcastInDim) else x).size <= b.fold_limit
    if isinstance(x, BroadcastInDim):
        return x.has_one_user and all(piece.shape[axis] == x.shape[axis] for axis in varying_axes(x))
    return isinstance(x, Slice) and x.has_one_user


@rule("elementwise-before-slices", any_operand=Slice, all_operands=Slice | Constant, priority=_LATE)
def elementwise_before_slices(op: Elementwise, b: Builder) -> Outcome:
    """f(x[i], y[i]), f(x[j], y[j]), ... -> f(x, y)[i], f(x, y)[j], ..., when the slices add up to the whole"""
    first = next(x for x in op.operands if type(x) is Slice)
    whole = first.operands[0]
    if first.use_count > 2 or not 1 < whole.use_count <= _MOST_PIECES:
        return Decline("the slice has other users, or the tensor has no other slices or very many")
    wholes = _wholes(op, first)
    if wholes is None:
        return Decline("the operands are not splats and like slices without other users")
    siblings: list[tuple[Op, Slice]] = []
    for piece in whole.users:
        if type(piece) is Slice and piece.has_one_user:
            user = piece.uses[0][0]
            if _is_like(user, op) and user.block is op.block and _wholes(user, piece) == wholes:
                siblings.append((user, piece))
    if len(siblings) < 2 or sum(piece.size for _, piece in siblings) < whole.size:
        return Decline("the same is not done to the rest of the tensor")
    if isinstance(whole, Pad) and sum(piece.size for _, piece in siblings) > whole.size:
        return Decline("they are the shifts of a stencil, which would then be stored")
    if op.element.bits > sum(x.element.bits for x in dict.fromkeys(op.operands) if type(x) is Slice):
        return Decline("the slices of the wider result would write more")
    with b.before(min((user for user, _ in siblings), key=lambda user: user.position)):
        operands = [
            x.operand if type(x) is Slice else b.splat(x.array.flat[0], tensor_type(whole.shape, x.element))
            for x in op.operands
        ]
        result = b.like(op, operands, whole.shape)
    for user, piece in siblings:
        with b.before(user):
            b.replace_uses(user, b.slice(result, piece.starts, piece.limits, piece.strides))
    return DONE


def _wholes(op: Op, piece: Slice) -> list[Value | bytes] | None:
    """For each operand, the tensor of which it is the same part as `piece`, or the bytes of a splat."""
    found: list[Value | bytes] = []
    for x in op.operands:
        if type(x) is Slice and x.attrs == piece.attrs and x.operand.shape == piece.operand.shape and x.has_one_user:
            found.append(x.operand)
        elif x.splat is not None:
            found.append(_splat_bytes(x))
        else:
            return None
    return found


@rule("concatenate-before-elementwise", all_operands=Elementwise, priority=_LATE)
def concatenate_before_elementwise(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(f(x, c), f(y, c)) -> f(concatenate(x, y), c), when all but one operand of f are the same splats"""
    parts: list[Op] = op.operands  # type: ignore[assignment]
    first = parts[0]
    if len(parts) < 2 or not all(_is_like(part, first) and part.use_count == 1 for part in parts):
        return Decline("the operands are not like ops without other users")
    columns = list(zip(*[part.operands for part in parts]))
    varying = {column for column in columns if not _is_one_splat(column)}
    if len(varying) != 1:
        return Decline("it would add a concatenate")
    (joined,) = varying
    if joined[0].rank != op.rank or any(
        x.type is not tensor_type(p.shape, joined[0].element) for x, p in zip(joined, parts)
    ):
        return Decline("the operands differ in type")
    if joined[0].element.bits > op.element.bits:
        return Decline("the concatenate of the wider operands would write more")
    operands = [
        b.concatenate(column, op.dimension)
        if column == joined
        else b.splat(column[0].array.flat[0], tensor_type(op.shape, column[0].element))
        for column in columns
    ]
    return b.like(first, operands, op.shape)


def _is_like(op: Op, other: Op) -> bool:
    return type(op) is type(other) and op.attrs == other.attrs and op.element is other.element and not op.notes


def _is_one_splat(values: tuple[Value, ...]) -> bool:
    return all(x.splat is not None for x in values) and len({(x.element, _splat_bytes(x)) for x in values}) == 1


def _splat_bytes(x: Value) -> bytes:
    # Numbers would take -0.0 for 0.0.
    return x.array.flat[0].tobytes()
