"""Reshapes around a dot, such as those that flatten a batch into the rows of a matrix and back."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from mlir_passes.datatypes.attributes import Ints
from mlir_passes.ir.ops.movement import Reshape
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.dot.sides import Side, rebuild, result_shape, sides_of
from mlir_passes.shapes.permutation import permute
from mlir_passes.shapes.reshape import reshape_groups

group("dot")


@rule("dot-of-reshape", any_operand=Reshape)
def dot_of_reshape(op: DotGeneral, b: Builder) -> Outcome:
    """dot(reshape(x), reshape(y)) -> dot(x, y), when the reshapes only merge axes that the dot can take apart"""
    for lhs, rhs in _without_reshapes(op):
        if result_shape(lhs, rhs) == op.shape:
            return rebuild(b, op, lhs, rhs)
    return Decline("the dot needs its operands in this shape")


@rule("reshape-of-dot")
def reshape_of_dot(op: Reshape, dot: DotGeneral, b: Builder) -> Outcome:
    """reshape(dot(reshape(x), y)) -> dot(x, y), when that has the shape of the result"""
    if not dot.has_one_user:
        return Decline("the dot has other users")
    for lhs, rhs in _without_reshapes(dot):
        if result_shape(lhs, rhs) == op.shape:
            return rebuild(b, dot, lhs, rhs)
    return Decline("no dot of the operands has this shape")


class _Source(NamedTuple):
    """A value that an operand is a reshape of, with the axes of it that make up each batch or summed axis."""

    value: Value
    parts: dict[int, Ints]


def _without_reshapes(dot: DotGeneral) -> Iterator[tuple[Side, Side]]:
    """The dots that skip a reshape of an operand, and give the same elements in the same order."""
    lhs, rhs = sides_of(dot)
    if not dot.lhs.size or not dot.rhs.size:
        return
    for left, right in product(_sources(lhs), _sources(rhs)):
        if left.value is lhs.value and right.value is rhs.value:
            continue
        batch = _paired(left, right, lhs.batch, rhs.batch)
        summed = _paired(left, right, lhs.summed, rhs.summed)
        if batch and summed:
            yield Side(left.value, batch[0], summed[0], False), Side(right.value, batch[1], summed[1], True)


def _sources(side: Side) -> list[_Source]:
    x, paired = side.value, side.batch + side.summed
    itself = _Source(x, {axis: (axis,) for axis in paired})
    if not isinstance(x, Reshape):
        return [itself]
    parts: dict[int, Ints] = dict.fromkeys(paired, ())
    for sources, targets in reshape_groups(x.operand.shape, x.shape):
        wide = [axis for axis in targets if x.shape[axis] != 1 or len(targets) == 1]
        if any(axis in parts for axis in wide):
            if len(wide) > 1:
                return [itself]
            parts[wide[0]] = tuple(sources)
    return [_Source(x.operand, parts), itself]


def _paired(left: _Source, right: _Source, left_axes: Ints, right_axes: Ints) -> tuple[Ints, Ints] | None:
    """The axes of the two sources that stand for these pairs. One of size 1 that loses its partner becomes free."""
    new_left: Ints = ()
    new_right: Ints = ()
    for left_axis, right_axis in zip(left_axes, right_axes):
        ours, theirs = left.parts[left_axis], right.parts[right_axis]
        if permute(left.value.shape, ours) != permute(right.value.shape, theirs):
            ours = tuple(axis for axis in ours if left.value.shape[axis] != 1)
            theirs = tuple(axis for axis in theirs if right.value.shape[axis] != 1)
            if permute(left.value.shape, ours) != permute(right.value.shape, theirs):
                return None
        new_left += ours
        new_right += theirs
    return new_left, new_right
