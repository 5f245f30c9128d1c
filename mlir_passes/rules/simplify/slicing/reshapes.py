"""Slices next to reshapes. A lone slice goes first, while several share one reshape before them."""

from itertools import islice
from math import prod

from mlir_passes.analysis.shardings.values import may_be_split
from mlir_passes.datatypes.types import Shape
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import Concatenate, Reshape, Slice
from mlir_passes.ir.values import Op
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import SHARED, is_private, only_user, take
from mlir_passes.shapes.ranges import before_reshape
from mlir_passes.shapes.reshape import without_unit_dims

group("slicing")

# How many users of a value are searched for a second slice, which keeps many slices of one value linear.
_MOST_SEARCHED = 8


@rule("slice-of-reshape")
def slice_of_reshape(op: Slice, inner: Reshape, b: Builder) -> Outcome:
    """slice(reshape(x)) -> reshape(slice(x)), when the elements form a box in x"""
    return _sliced_first(op, inner, op.shape, b) if is_private(inner) else SHARED


@rule("slice-between-reshapes")
def slice_between_reshapes(op: Reshape, middle: Slice, b: Builder) -> Outcome:
    """reshape(slice(reshape(x))) -> reshape(slice(x)), when the elements form a box in x"""
    inner = middle.operand
    if not isinstance(inner, Reshape) or op.type is middle.type:
        return Decline("the slice is not between two reshapes")
    return _sliced_first(middle, inner, op.shape, b) if middle.has_one_user else SHARED


def _sliced_first(op: Slice, inner: Reshape, shape: Shape, b: Builder) -> Outcome:
    box = before_reshape(inner.operand.shape, inner.shape, op.ranges) if op.size else None
    if box is None:
        return Decline("the elements form no box in the operand of the reshape")
    return b.reshape(take(b, inner.operand, box), shape)


@rule("slices-share-reshape", priority=-20)
def slices_share_reshape(op: Reshape, part: Slice, b: Builder) -> Outcome:
    """reshape(slice(x)), reshape(slice(x)), ... -> slices of one reshape(x)"""
    x = part.operand
    if x.use_count < 2 or part.use_count > 1 or not op.size or not op.use_count:
        return Decline("x has no other slice, or this one has other users")
    if may_be_split(x):
        return Decline("x is split between devices, which could have to gather all of it")
    is_squeeze = without_unit_dims(part.shape) == without_unit_dims(op.shape)
    if is_squeeze and isinstance(op.uses[0][0], Elementwise | Concatenate):
        return Decline("unit axes may yet cancel further on, which merged axes would prevent")
    nearby = [user for user, _ in islice(x.uses, _MOST_SEARCHED) if user is not part]
    for axis in reversed(range(op.rank)):
        length, rest = divmod(x.size, prod(op.shape) // op.shape[axis])
        wide = (*op.shape[:axis], length, *op.shape[axis + 1 :])
        own = None if rest else _box_in(wide, part, op)
        if own and any(_box_in(wide, other, op) for other in nearby):
            break
    else:
        return Decline("no reshape of x serves two slices")
    boxes = {user.users[0]: box for user in x.users if (box := _box_in(wide, user, op))}
    with b.before(min(boxes, key=lambda reshape: reshape.position)):
        shared = b.reshape(x, wide)
    for reshape, box in boxes.items():
        if reshape is not op:
            with b.before(reshape):
                b.replace_uses(reshape, take(b, shared, box))
    return take(b, shared, own)


def _box_in(wide: Shape, part: Op, like: Reshape) -> list[range] | None:
    """The slice of the `wide` reshape that equals the one reshape of `part`, in the block of `like`."""
    reshape = only_user(part) if isinstance(part, Slice) and part.size else None
    if not isinstance(part, Slice) or not isinstance(reshape, Reshape) or reshape.block is not like.block:
        return None
    if reshape.rank != len(wide) or reshape.notes or wide == part.operand.shape:
        return None
    box = before_reshape(wide, part.operand.shape, part.ranges)
    return box if box and tuple(map(len, box)) == reshape.shape else None
