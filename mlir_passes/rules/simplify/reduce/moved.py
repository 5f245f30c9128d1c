"""Reductions of elements that were only moved, repeated or padded on the way."""

import math
from functools import reduce

import numpy as np

from mlir_passes.ir.combiners import is_idempotent, is_identity, may_repeat, same_scalar
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Pad, Reshape, Reverse, Transpose
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.sums import may_regroup
from mlir_passes.rules.simplify.reduce.trivial import combine_with_init
from mlir_passes.shapes.permutation import argsort, inverse, moves_only_unit_dims, other_axes, permute
from mlir_passes.shapes.reshape import reshape_groups, unit_dim_changes

group("reduce")

_OTHER_BODY = Decline("the body is not one commutative op")
_REORDERS = Decline("it would reorder a sum or product of floats")

# A reduction for each piece of a concatenation pays only for a few pieces of some size.
_MOST_PIECES, _LEAST_PIECE_SIZE = 4, 64


def may_reorder(op: Reduce, b: Builder) -> bool:
    return may_regroup(op.combiner, op.element, b)


@rule("reduce-of-transpose", dynamic=True)
def reduce_of_transpose(op: Reduce, inner: Transpose, b: Builder) -> Outcome:
    """reduce(transpose(x)) -> transpose(reduce(x)); float sums need `rounding` if their axes change order"""
    if op.several_results:
        return Decline("it has several inputs")
    x = inner.operand
    dims = permute(inner.permutation, sorted(op.dims))
    kept = permute(inner.permutation, other_axes(x.rank, op.dims))
    if not moves_only_unit_dims(x.shape, dims) and not may_reorder(op, b):
        return Decline("the order of the elements matters")
    if list(kept) != sorted(kept) and not inner.has_one_user:
        return Decline("the transpose has other users, and the result would need one too")
    order = argsort(kept)
    return b.transpose(b.like(op, (x, op.init), permute(op.shape, order), dims=tuple(sorted(dims))), inverse(order))


@rule("reduce-of-reshape")
def reduce_of_reshape(op: Reduce, inner: Reshape, b: Builder) -> Outcome:
    """reduce(reshape(x)) -> reshape(reduce(x)), when the reshape does not mix reduced axes with others"""
    x = inner.operand
    if op.several_results or not x.size:
        return Decline("it has several inputs, or no elements")
    dims: list[int] = []
    for sources, targets in reshape_groups(x.shape, inner.shape):
        is_reduced = {axis in op.dims for axis in targets if inner.shape[axis] != 1 or len(targets) == 1}
        if len(is_reduced) == 2:
            return Decline("the reshape mixes reduced axes with others")
        if False not in is_reduced:
            dims += sources
    shape = permute(x.shape, other_axes(x.rank, dims))
    if shape != op.shape and not inner.has_one_user:
        return Decline("the reshape has other users, and the result would need one too")
    return b.reshape(b.like(op, (x, op.init), shape, dims=tuple(dims)), op.shape)


@rule("reshape-of-reduce")
def reshape_of_reduce(op: Reshape, inner: Reduce, b: Builder) -> Outcome:
    """reshape(reduce(x)) -> reduce(x) over more axes, when the reshape only drops axes of size 1"""
    if op.rank >= inner.rank or not inner.has_one_user:
        return Decline("the reshape drops no axis, or the reduction has other users")
    changes = unit_dim_changes(inner.shape, op.shape)
    if changes is None or changes.inserted:
        return Decline("the reshape does more than drop axes of size 1")
    dropped = permute(other_axes(inner.operand.rank, inner.dims), changes.deleted)
    return b.like(inner, inner.operands, op.shape, dims=tuple(sorted(inner.dims + dropped)))


@rule("reduce-of-broadcast")
def reduce_of_broadcast(op: Reduce, inner: BroadcastInDim, b: Builder) -> Outcome:
    """reduce(broadcast(x)) -> broadcast(reduce(x)), times the number of repeats for a sum; floats need `rounding`"""
    return _reduce_repeated(op, inner.operand, inner.dims, b)


@rule("reduce-of-splat")
def reduce_of_splat(op: Reduce, inner: Constant, b: Builder) -> Outcome:
    """reduce(splat) -> splat, times the number of elements for a sum; floats need `rounding`"""
    if inner.splat is None or not inner.rank:
        return Decline("the elements differ")
    return _reduce_repeated(op, b.scalar(inner.splat, inner.element), (), b)


def _reduce_repeated(op: Reduce, x: Value, places: tuple[int, ...], b: Builder) -> Outcome:
    """`op` on the broadcast of `x` whose axes are at `places`."""
    combiner, element, shape = op.combiner, op.element, op.operand.shape
    if combiner is None:
        return _OTHER_BODY
    if not op.operand.size:
        return Decline("the input has no elements")
    dims = [axis for axis, place in enumerate(places) if place in op.dims]
    repeats = math.prod(permute(shape, op.dims)) // math.prod(permute(x.shape, dims))
    is_scaled = repeats > 1 and not is_idempotent(combiner, element)
    if is_scaled and not (combiner is Add and is_identity(op.init, Add)):
        return Decline("repeats matter, and it is not a sum from zero")
    keeps_order = moves_only_unit_dims(x.shape, sorted(dims, key=places.__getitem__))
    if (is_scaled or not keeps_order) and not may_reorder(op, b):
        return _REORDERS
    if is_scaled and element.is_inexact and repeats > float(element.finfo.max):
        return Decline("the number of repeats does not fit the element type")
    reduced = b.reduce(x, op.init, dims, combiner) if dims else combine_with_init(b, combiner, x, op.init)
    if is_scaled:
        count = np.broadcast_to(np.array(repeats).astype(element.dtype), reduced.shape)
        reduced = b.multiply(reduced, b.constant(count, element))
    kept = other_axes(len(shape), op.dims)
    return b.broadcast(reduced, op.shape, [kept.index(place) for place in places if place in kept])


@rule("reduce-of-reverse")
def reduce_of_reverse(op: Reduce, inner: Reverse, b: Builder) -> Outcome:
    """reduce(reverse(x)) -> reduce(x), when only reduced axes are reversed; float sums need `rounding`"""
    if not set(inner.dims) <= set(op.dims):
        return Decline("an axis of the result is reversed")
    return b.like(op, (inner.operand, op.init)) if may_reorder(op, b) else Decline("the order of the elements matters")


@rule("reduce-of-pad")
def reduce_of_pad(op: Reduce, inner: Pad, b: Builder) -> Outcome:
    """reduce(pad(x, init), init) -> reduce(x, init), when only reduced axes are padded and init changes nothing"""
    combiner = op.combiner
    if combiner is None:
        return _OTHER_BODY
    if not same_scalar(inner.fill, op.init) or not may_repeat(op.init, combiner):
        return Decline("the padding counts")
    for axis, amounts in enumerate(zip(inner.low, inner.high, inner.interior)):
        if min(amounts) < 0 or (any(amounts) and axis not in op.dims):
            return Decline("the pad crops, or pads an axis of the result")
    return b.like(op, (inner.operand, op.init))


@rule("reduce-of-concatenate")
def reduce_of_concatenate(op: Reduce, inner: Concatenate, b: Builder) -> Outcome:
    """reduce(concatenate(x, y)) -> reduce(x) combined with reduce(y), to save the copy; float sums need `rounding`"""
    if inner.dimension not in op.dims or not inner.has_one_user:
        return Decline("the joined axis is kept, or the concatenation has other users")
    pieces, combiner = inner.operands, op.combiner
    if len(pieces) > _MOST_PIECES or any(x.size < _LEAST_PIECE_SIZE for x in pieces):
        return Decline("the pieces are too many or too small to pay for the added ops")
    if combiner is None or not may_repeat(op.init, combiner):
        return Decline("the init value would count once for each piece")
    if not may_reorder(op, b):
        return _REORDERS
    parts = [b.reduce(x, op.init, op.dims, combiner) for x in pieces]
    return reduce(lambda total, part: b.elementwise(combiner, total, part), parts)
