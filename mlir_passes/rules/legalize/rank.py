"""Ops on more axes than a back end takes, as ops on fewer between reshapes.

Each rule merges the neighbouring axes that its op treats alike. The reshapes of one op then meet those of the next, and
the tensors of high rank between them go. An op that still has too many axes works on a few at a time.
"""

import sys
from collections.abc import Hashable, Sequence
from itertools import groupby
from math import prod

from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.elementwise import BitcastConvert, Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Pad, Reshape, Reverse, Slice, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.shapes.permutation import argsort, permute

group("rank", LEGALIZE)

# The rules below pass through this many axes, and without a profile they aim at the second number.
_NEEDED, _USUAL = 4, 5


@rule("lower-rank-of-elementwise")
def lower_rank_of_elementwise(op: Elementwise, b: Builder) -> Outcome:
    """f(x) -> reshape(f(reshape(x))), on as many axes as keep broadcasts implicit"""
    if not _is_too_high(op, b) or (isinstance(op, BitcastConvert) and op.operand.rank != op.rank):
        return None
    spread = [x for x in op.operands if isinstance(x, BroadcastInDim) and x.rank]
    kinds = [tuple(axis in _varying(x) for x in spread) for axis in range(op.rank)]
    shape = _merged(op.shape, kinds)[0]
    shape = shape if len(shape) <= _limit(b) else [op.size]
    return b.reshape(b.like(op, [b.reshape(x, shape) if x.rank else x for x in op.operands], shape), op.shape)


@rule("lower-rank-of-constant")
def lower_rank_of_constant(op: Reshape, x: Constant, b: Builder) -> Outcome:
    """reshape(constant) -> constant, however large"""
    return b.constant(x.array.reshape(op.shape), op.element) if x.rank > _limit(b) >= op.rank else None


@rule("lower-rank-of-iota")
def lower_rank_of_iota(op: Iota, b: Builder) -> Outcome:
    """iota -> reshape(iota), on three axes"""
    if not _is_too_high(op, b):
        return None
    return b.reshape(b.iota(tensor_type(_around(op.shape, op.dimension), op.element), 1), op.shape)


@rule("lower-rank-of-broadcast")
def lower_rank_of_broadcast(op: BroadcastInDim, b: Builder) -> Outcome:
    """broadcast(x) -> reshape(broadcast(reshape(x))), or one such for each run of new axes"""
    if not _is_too_high(op, b):
        return None
    if isinstance(op.operand, Constant | Iota) and not all(isinstance(user, Reshape) for user in op.users):
        # Folding would undo this, for as long as a user needs the high rank.
        return None
    x, varying = b.transpose(op.operand, argsort(op.dims)), _varying(op)
    shape, are_old = _merged(op.shape, [axis in varying for axis in range(op.rank)])
    sizes = [size if is_old else 1 for size, is_old in zip(shape, are_old)]
    if len(shape) <= _limit(b):
        return b.reshape(b.broadcast(b.reshape(x, sizes), shape, range(len(shape))), op.shape)
    for axis in (axis for axis, is_old in enumerate(are_old) if not is_old):
        x = b.reshape(x, _around(sizes, axis))
        sizes[axis] = shape[axis]
        x = b.broadcast(x, _around(sizes, axis), range(3))
    return b.reshape(x, op.shape)


@rule("lower-rank-of-transpose")
def lower_rank_of_transpose(op: Transpose, b: Builder) -> Outcome:
    """transpose(x) -> reshape(transpose(reshape(x))), after transposes that bring axes together if need be"""
    if not _is_too_high(op, b):
        return None
    x, shape = op.operand, op.operand.shape
    wanted = [axis for axis in op.permutation if shape[axis] != 1]
    order = sorted(wanted)
    while True:
        moves = {axis: place - wanted.index(axis) for place, axis in enumerate(order)}
        runs = [list(run) for _, run in groupby(order, moves.get)]
        sizes = [prod(permute(shape, run)) for run in runs]
        places = argsort([wanted.index(run[0]) for run in runs])
        if len(runs) <= _limit(b):
            return b.reshape(b.transpose(b.reshape(x, sizes), places), op.shape)
        # The first run that is out of place moves forward, and so joins the one that it is to follow.
        place, run = next((place, run) for place, run in enumerate(places) if place != run)
        blocks = [prod(sizes[:place]), prod(sizes[place:run]), sizes[run], prod(sizes[run + 1 :])]
        x = b.transpose(b.reshape(x, blocks), (0, 2, 1, 3))
        runs.insert(place, runs.pop(run))
        order = [axis for each in runs for axis in each]


@rule("lower-rank-along-axes")
def lower_rank_along_axes(op: Slice | Pad | Reverse, b: Builder) -> Outcome:
    """slice(x) -> reshape(slice(reshape(x))), for one axis at a time, and so for a pad and a reverse"""
    if not _is_too_high(op, b):
        return None
    x, shape = op.operand, list(op.operand.shape)
    for axis in range(op.rank):
        x = _along(op, axis, b.reshape(x, _around(shape, axis)), b)
        shape[axis] = op.shape[axis]
    return b.reshape(x, op.shape)


@rule("lower-rank-of-concatenate")
def lower_rank_of_concatenate(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(xs) -> reshape(concatenate(reshape(xs))), on three axes"""
    if not _is_too_high(op, b):
        return None
    return b.reshape(b.concatenate([b.reshape(x, _around(x.shape, op.dimension)) for x in op.operands], 1), op.shape)


@rule("lower-rank-of-reduce", numerics=ROUNDING)
def lower_rank_of_reduce(op: Reduce, b: Builder) -> Outcome:
    """reduce(x) -> reshape(reduce(reshape(x))), after a transpose if too many axes are left"""
    if not _is_too_high(op, b):
        return None
    inputs, kinds = op.inputs, [axis in op.dims for axis in range(op.operand.rank)]
    if len(_merged(op.operand.shape, kinds)[0]) > _limit(b):
        inputs, kinds = [b.transpose(x, argsort(kinds)) for x in inputs], sorted(kinds)
    shape, are_reduced = _merged(inputs[0].shape, kinds)
    dims = tuple(axis for axis, is_reduced in enumerate(are_reduced) if is_reduced)
    kept = [size for size, is_reduced in zip(shape, are_reduced) if not is_reduced]
    operands, types = [b.reshape(x, shape) for x in inputs], [tensor_type(kept, x.element) for x in op.results]
    new = b.op(Reduce, operands + op.inits, types, dims, regions=[b.body_of(op.body)])
    return [b.reshape(x, op.shape) for x in new.results]


@rule("lower-rank-of-dot", numerics=ROUNDING)
def lower_rank_of_dot(op: DotGeneral, b: Builder) -> Outcome:
    """dot(x, y) -> reshape(dot(reshape(transpose(x)), reshape(transpose(y)))), a batch of matrix products"""
    if not _is_too_high(op, b):
        return None

    def matrices(x: Value, *groups: tuple[int, ...]) -> Value:
        return b.reshape(b.transpose(x, sum(groups, ())), [prod(permute(x.shape, axes)) for axes in groups])

    lhs_batch, rhs_batch, lhs_summed, rhs_summed = op.axes
    lhs, rhs = (
        matrices(op.lhs, lhs_batch, op.lhs_free, lhs_summed),
        matrices(op.rhs, rhs_batch, op.rhs_free, rhs_summed),
    )
    return b.reshape(b.dot_general(lhs, rhs, DotAxes((0,), (0,), (2,), (2,)), op.element, op.precision), op.shape)


def _limit(b: Builder) -> int:
    return _USUAL if b.profile is None else b.profile.max_rank or sys.maxsize


def _is_too_high(op: Op, b: Builder) -> bool:
    limit = _limit(b)
    return limit >= _NEEDED and any(x.rank > limit for x in (op, *op.operands))


def _merged(shape: Sequence[int], kinds: Sequence[Hashable]) -> tuple[list[int], list[Hashable]]:
    """The size and the kind of each run of axes of one kind. Axes of size 1 go."""
    axes = [(kind, size) for kind, size in zip(kinds, shape) if size != 1]
    runs = [(kind, prod(size for _, size in run)) for kind, run in groupby(axes, lambda axis: axis[0])]
    return [size for _, size in runs], [kind for kind, _ in runs]


def _around(shape: Sequence[int], axis: int) -> tuple[int, int, int]:
    return prod(shape[:axis]), shape[axis], prod(shape[axis + 1 :])


def _varying(op: BroadcastInDim) -> set[int]:
    return {dim for dim, size in zip(op.dims, op.operand.shape) if size != 1}


def _along(op: Slice | Pad | Reverse, axis: int, x: Value, b: Builder) -> Value:
    """What the op does to one of its axes, done to the middle axis of `x`."""
    if isinstance(op, Reverse):
        return b.reverse(x, [1] * (axis in op.dims))
    if isinstance(op, Pad):
        return b.pad(x, op.fill, *[(0, amounts[axis], 0) for amounts in (op.low, op.high, op.interior)])
    return b.slice(x, (0, op.starts[axis], 0), (x.shape[0], op.limits[axis], x.shape[2]), (1, op.strides[axis], 1))
