"""Pads that do less than they say, and pads next to slices and concatenates."""

from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Pad, Slice
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome, Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import (
    EMPTY,
    SHARED,
    is_uniform,
    only_extends,
    place,
    scalar_of,
    take,
    whole,
)
from mlir_passes.shapes.ranges import intersect, positions

group("pad")


@rule("pad-identity", dynamic=True)
def pad_identity(op: Pad, b: Builder) -> Outcome:
    """pad(x) -> x, when every amount is 0"""
    same = op.operand.type is op.type and not any(op.low + op.high + op.interior)
    return op.operand if same else Decline("it pads")


@rule("pad-of-empty")
def pad_of_empty(op: Pad, b: Builder) -> Outcome:
    """pad(empty, v) -> broadcast(v)"""
    return Decline("the operand has elements") if op.operand.size else b.broadcast(op.fill, op.shape)


@rule("pad-negative-edge")
def pad_negative_edge(op: Pad, b: Builder) -> Outcome:
    """pad(x) with a negative edge -> pad(slice(x)); adds an op unless nothing is left to pad"""
    if min(op.low + op.high, default=0) >= 0:
        return Decline("no edge is negative")
    return _part_of(op, whole(op), b)


@rule("pad-interior-of-unit-axis")
def pad_interior_of_unit_axis(op: Pad, b: Builder) -> Outcome:
    """pad(x) -> pad(x) without interior padding on the axes of size 1"""
    interior = tuple([gap if size != 1 else 0 for gap, size in zip(op.interior, op.operand.shape)])
    if interior == op.interior:
        return Decline("every gap lies between elements")
    return b.pad(op.operand, op.fill, op.low, op.high, interior)


@rule("pad-of-pad")
def pad_of_pad(op: Pad, inner: Pad, b: Builder) -> Outcome:
    """pad(pad(x, v), v) -> pad(x, v)"""
    if op.fill is not inner.fill:
        return Decline("the fills differ")
    if not inner.operand.size or min(inner.low + inner.high, default=0) < 0:
        return Decline("the first pad drops elements or has none")
    box = [outer[first.start : first.stop : first.step] for outer, first in zip(op.ranges, inner.ranges)]
    return place(b, inner.operand, op.fill, box, op.shape)


@rule("pad-with-own-value")
def pad_with_own_value(op: Pad, x: Constant | BroadcastInDim, b: Builder) -> Outcome:
    """pad(broadcast(v), v) -> broadcast(v)"""
    if not is_uniform(x) or scalar_of(b, x) is not op.fill:
        return Decline("the operand is not the fill repeated")
    return b.broadcast(op.fill, op.shape)


@rule("slice-of-pad")
def slice_of_pad(op: Slice, inner: Pad, b: Builder) -> Outcome:
    """slice(pad(x, v)) -> broadcast(v), slice(x) or pad(slice(x), v)"""
    return _part_of(inner, op.ranges, b, may_add_op=inner.has_one_user) if op.size else EMPTY


def _part_of(pad: Pad, box: list[range], b: Builder, may_add_op: bool = True) -> Outcome:
    """The elements of `pad` in `box`, made with no negative edge."""
    shape, placed = tuple(map(len, box)), pad.ranges
    kept = list(map(intersect, box, placed))
    if not all(kept):
        return b.broadcast(pad.fill, shape)
    if not may_add_op and shape != tuple(map(len, kept)) != pad.operand.shape:
        return SHARED
    part = take(b, pad.operand, list(map(positions, kept, placed)))
    return place(b, part, pad.fill, list(map(positions, kept, box)), shape)


@rule("concatenate-to-pad", any_operand=Constant | BroadcastInDim, traits=Trait.PROMISES_ITS_FORM)
def concatenate_to_pad(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(broadcast(v), x, broadcast(v)) -> pad(x, v), with v at either end or both"""
    inner = [index for index, x in enumerate(op.operands) if not is_uniform(x)]
    if len(inner) != 1 or not op.operands[inner[0]].size:
        return Decline("not all but one operand repeat a scalar")
    index, box = inner[0], whole(op)
    fills = {scalar_of(b, x) for x in op.operands if is_uniform(x)}
    if len(fills) != 1:
        return Decline("the scalars differ")
    box[op.dimension] = range(*op.offsets[index : index + 2])
    return place(b, op.operands[index], fills.pop(), box, op.shape)


@rule("concatenate-of-pad", any_operand=Pad)
def concatenate_of_pad(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(pad(x, c), y) -> concatenate(c, x, c, y), when only the ends of the joined axis are padded"""
    pieces: list[Value] = []
    for x in op.operands:
        if isinstance(x, Pad) and x.use_count == 1 and only_extends(x, op.dimension):
            pieces += _with_edges(x, [x.operand], op.dimension, b)
        else:
            pieces.append(x)
    return Decline("no unshared pad extends it") if pieces == op.operands else b.concatenate(pieces, op.dimension)


@rule("pad-of-concatenate")
def pad_of_concatenate(op: Pad, inner: Concatenate, b: Builder) -> Outcome:
    """pad(concatenate(x, y), c) -> concatenate(c, x, y, c), when only the ends of the joined axis are padded"""
    if not inner.has_one_user:
        return SHARED
    if not only_extends(op, inner.dimension):
        return Decline("it does more than extend the joined axis by a constant")
    if sum(not is_uniform(x) for x in inner.operands) < 2:
        return Decline("the concatenate is itself like a pad")
    return b.concatenate(_with_edges(op, inner.operands, inner.dimension, b), inner.dimension)


def _with_edges(pad: Pad, middle: list[Value], axis: int, b: Builder) -> list[Value]:
    def edge(size: int) -> list[Value]:
        return [b.broadcast(pad.fill, (*pad.shape[:axis], size, *pad.shape[axis + 1 :]))] if size else []

    return edge(pad.low[axis]) + middle + edge(pad.high[axis])
