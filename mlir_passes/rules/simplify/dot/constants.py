"""Dots in which a constant can be rearranged to save work on the other operand."""

import math
from functools import reduce

import numpy as np

from mlir_passes.datatypes.elements import FLOAT, INT
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.movement import Concatenate, DynamicSlice, Reshape, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome, Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.sums import NARROW_SUM
from mlir_passes.rules.simplify.dot.sides import Side, in_order, rebuild, result_axes, result_shape, sides_of
from mlir_passes.shapes.permutation import argsort, moves_only_unit_dims, permute
from mlir_passes.shapes.reshape import reshape_groups

group("dot")

_NO_CONSTANT = Decline("the other operand is not a constant that only this dot uses")

# Each piece costs a dot and an add.
_MOST_PIECES = 4
_MOST_PRODUCTS = 1 << 20


def _is_own_constant(x: Value) -> bool:
    return isinstance(x, Constant) and x.use_count == 1


@rule("dot-of-concatenate", at=EITHER, any_operand=Constant, numerics=ROUNDING)
def dot_of_concatenate(op: DotGeneral, inner: Concatenate, b: Builder) -> Outcome:
    """dot(concatenate(x, y), c) -> dot(x, c1) + dot(y, c2), when a summed axis is joined; it saves the copy"""
    side, other = sides_of(op, inner)
    if not _is_own_constant(other.value):
        return _NO_CONSTANT
    if inner.dimension not in side.summed or not inner.has_one_user:
        return Decline("the joined axis is not summed, or the concatenation has other users")
    sizes = [x.shape[inner.dimension] for x in inner.operands]
    if len(sizes) > _MOST_PIECES or min(sizes) < 2:
        return Decline("the pieces are too many or too thin to pay for the added ops")
    if is_narrow(op.element):
        return NARROW_SUM
    axis = other.summed[side.summed.index(inner.dimension)]
    cuts = np.split(other.value.array, np.cumsum(sizes[:-1]), axis)
    parts = [
        rebuild(b, op, *in_order(side.reading(x), other.reading(b.constant(cut, other.value.element))))
        for x, cut in zip(inner.operands, cuts)
    ]
    return reduce(b.add, parts)


@rule("dot-of-sliced-constant", at=EITHER, any_operand=Constant, on=INT | FLOAT)
def dot_of_sliced_constant(op: DotGeneral, inner: DynamicSlice, b: Builder) -> Outcome:
    """dot(dynamic_slice(c1), c2) -> dynamic_slice(dot(c1, c2)), when only free axes are cut and the new dot is small"""
    side, other = sides_of(op, inner)
    table = inner.operand
    if not isinstance(table, Constant):
        return Decline("the sliced value is not a constant")
    if any(table.shape[axis] != inner.shape[axis] for axis in side.batch + side.summed):
        return Decline("a batch or summed axis is cut")
    sides = in_order(side.reading(table), other)
    size, terms = math.prod(result_shape(*sides)), math.prod(permute(table.shape, side.summed))
    if size > b.fold_limit or not 0 < size * terms <= _MOST_PRODUCTS:
        return Decline("the table of results would be too large")
    if not op.lhs.element is op.rhs.element is op.element or op.element.bits < 16 or is_narrow(op.element):
        return Decline("the element types differ, or are too narrow to sum in")
    results = b.constant(_summed_in_order(*sides), op.element)
    starts = [b.scalar(0, inner.starts[0].element)] * op.rank
    for axis, place in result_axes(op, side).items():
        starts[place] = inner.starts[axis]
    return b.dynamic_slice(results, starts, op.shape)


@np.errstate(all="ignore")
def _summed_in_order(lhs: Side, rhs: Side) -> np.ndarray:
    """The dot of two constants, rounded after each step as the reference interpreter does."""

    def rows(side: Side) -> np.ndarray:
        groups = side.batch, side.free, side.summed
        sizes = [math.prod(permute(side.value.shape, axes)) for axes in groups]
        return side.value.array.transpose(sum(groups, ())).reshape(sizes)

    products = rows(lhs)[:, :, None] * rows(rhs)[:, None]
    sums = np.add.accumulate(products, -1, products.dtype)[..., -1]
    return (np.zeros_like(sums) + sums).reshape(result_shape(lhs, rhs))


@rule("dot-reorder-constant", at=EITHER, any_operand=Constant, numerics=ROUNDING, traits=Trait.BEFORE_LAYOUTS)
def dot_reorder_constant(op: DotGeneral, inner: Reshape, b: Builder) -> Outcome:
    """dot(reshape(transpose(x)), c) -> dot(reshape(x), c reordered), when only parts of a summed axis move"""
    moved = inner.operand
    if not isinstance(moved, Transpose) or not inner.has_one_user or not inner.size:
        return Decline("the operand is not a reshaped transpose that only this dot uses")
    side, other = sides_of(op, inner)
    if not _is_own_constant(other.value):
        return _NO_CONSTANT
    if is_narrow(op.element):
        return NARROW_SUM
    for sources, targets in reshape_groups(moved.shape, inner.shape):
        merged = [axis for axis in targets if inner.shape[axis] != 1]
        parts = moved.permutation[sources.start : sources.stop]
        rest = moved.permutation[: sources.start] + tuple(sorted(parts)) + moved.permutation[sources.stop :]
        if len(merged) == 1 and merged[0] in side.summed and moves_only_unit_dims(moved.operand.shape, rest):
            sizes = permute(moved.shape, sources)
            order = np.arange(math.prod(sizes)).reshape(sizes).transpose(argsort(parts)).ravel()
            weights = other.value.array.take(order, other.summed[side.summed.index(merged[0])])
            x, constant = b.reshape(moved.operand, inner.shape), b.constant(weights, other.value.element)
            return rebuild(b, op, *in_order(side.reading(x), other.reading(constant)))
    return Decline("the transpose moves more than the parts of one summed axis")
