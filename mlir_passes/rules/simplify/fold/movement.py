"""Folding ops that move elements."""

import numpy as np

from mlir_passes.datatypes.types import Shape
from mlir_passes.evaluate.addressing import padded
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.movement import (
    BroadcastInDim,
    Concatenate,
    DynamicSlice,
    Gather,
    Pad,
    Reshape,
    Reverse,
    Slice,
    Transpose,
)
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op
from mlir_passes.rewrite.base import Decline, Outcome, Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import (
    PRIORITY,
    TOO_LARGE,
    Known,
    cut_repeats,
    elements,
    fits,
    folded,
    is_known,
    one_element,
    splat_like,
    stored_elements,
    stored_shape,
)
from mlir_passes.shapes.permutation import permute
from mlir_passes.shapes.reshape import reshape_groups

group("fold", traits=Trait.TIDIES)

Picking = Reshape | Transpose | Reverse | Slice | DynamicSlice | Gather


@rule("fold-moved-splat", priority=PRIORITY + 1)
def fold_moved_splat(op: Picking, x: Constant | BroadcastInDim, b: Builder) -> Outcome:
    """move(splat) -> splat, for any op that only picks elements, wherever it picks them"""
    return splat_like(x, op.type, b) if x.splat is not None and op.size else None


@rule("fold-reshape", all_operands=Known, priority=PRIORITY)
def fold_reshape(op: Reshape, b: Builder) -> Outcome:
    """reshape(constant) -> constant"""
    if not is_known(op, b):
        return None
    source, target = list(op.operand.shape), list(op.shape)
    stored = stored_shape(op.operand)
    for before, after in reshape_groups(source, target):
        if all(stored[axis] == 1 for axis in before):
            source[before.start : before.stop], target[after.start : after.stop] = [1] * len(before), [1] * len(after)
    if not fits(op, target, b):
        return TOO_LARGE
    return folded(op, cut_repeats(elements(op.operand), source).reshape(target), b)


@rule("fold-transpose", all_operands=Known, priority=PRIORITY)
def fold_transpose(op: Transpose, b: Builder) -> Outcome:
    """transpose(constant) -> constant"""
    if not is_known(op, b):
        return None
    if op.size > b.fold_limit and op.rank == 2 and type(op.operand) is Constant and _only_dots_sum_over(op):
        return Decline("its dots can read the weights as they are stored")
    if not fits(op, permute(stored_shape(op.operand), op.permutation), b):
        return TOO_LARGE
    return folded(op, stored_elements(op.operand).transpose(op.permutation), b)


@rule("fold-reverse", all_operands=Known, priority=PRIORITY)
def fold_reverse(op: Reverse, b: Builder) -> Outcome:
    """reverse(constant) -> constant"""
    if not is_known(op, b):
        return None
    if not fits(op, stored_shape(op.operand), b):
        return TOO_LARGE
    return folded(op, np.flip(stored_elements(op.operand), op.dims), b)


@rule("fold-slice", all_operands=Known, priority=PRIORITY)
def fold_slice(op: Slice, b: Builder) -> Outcome:
    """slice(constant) -> constant"""
    return fold_window(op, tuple(map(slice, op.starts, op.limits, op.strides)), b) if is_known(op, b) else None


def fold_window(op: Op, window: tuple[slice, ...], b: Builder) -> Outcome:
    """Fold an op whose result is this window of its first operand."""
    x = op.operands[0]
    stored = tuple(1 if size == 1 else kept for size, kept in zip(stored_shape(x), op.shape))
    return folded(op, cut_repeats(np.asarray(elements(x)[window]), stored), b) if fits(op, stored, b) else TOO_LARGE


@rule("fold-concatenate", all_operands=Known, priority=PRIORITY)
def fold_concatenate(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(constants) -> constant"""
    if not is_known(op, b):
        return None
    parts = [x for x in op.operands if x.size]
    if _are_one_splat(parts):
        return splat_like(parts[0], op.type, b)
    stored = list(np.broadcast_shapes(*(_with_size(stored_shape(x), op.dimension, 1) for x in parts)))
    stored[op.dimension] = op.shape[op.dimension]
    if not fits(op, stored, b):
        return TOO_LARGE
    return folded(op, np.concatenate([cut_repeats(elements(x), stored) for x in parts], op.dimension), b)


@rule("fold-pad", all_operands=Known, priority=PRIORITY)
def fold_pad(op: Pad, b: Builder) -> Outcome:
    """pad(constant, constant) -> constant"""
    if not is_known(op, b):
        return None
    x, fill = op.operands
    if not x.size or _are_one_splat(op.operands):
        return b.dense(one_element(fill), op.type)
    is_padded = map(any, zip(op.low, op.high, op.interior))
    stored = [size if grows else kept for size, kept, grows in zip(op.shape, stored_shape(x), is_padded)]
    if not fits(op, stored, b):
        return TOO_LARGE
    return folded(op, padded(elements(x), one_element(fill), stored, op.low, op.interior), b)


def _only_dots_sum_over(matrix: Op) -> bool:
    """Such dots absorb a transpose. Which order is faster depends on the back end, so the exporter's stays."""
    return all(isinstance(user, DotGeneral) and user.axes.lhs_contracting_dimensions for user, _ in matrix.uses)


def _are_one_splat(values: list) -> bool:
    return all(x.splat is not None for x in values) and len({one_element(x).tobytes() for x in values}) == 1


def _with_size(shape: Shape, axis: int, size: int) -> Shape:
    return (*shape[:axis], size, *shape[axis + 1 :])
