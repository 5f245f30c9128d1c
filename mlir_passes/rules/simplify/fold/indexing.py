"""Folding ops that read or write at indices."""

from collections.abc import Sequence

import numpy as np

from mlir_passes.datatypes.types import Shape
from mlir_passes.evaluate.addressing import coordinates
from mlir_passes.evaluate.reductions import combine_at
from mlir_passes.ir.combiners import is_order_free
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.movement import DynamicSlice, DynamicUpdateSlice, Gather
from mlir_passes.ir.values import Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome, Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import PRIORITY, TOO_LARGE, Known, elements, fits, folded, is_known
from mlir_passes.rules.simplify.fold.movement import fold_window

group("fold", traits=Trait.TIDIES)


@rule("fold-dynamic-slice", all_operands=Known, priority=PRIORITY)
def fold_dynamic_slice(op: DynamicSlice, b: Builder) -> Outcome:
    """dynamic_slice(constant, constants) -> constant"""
    return fold_window(op, _window(op.operand.shape, op.starts, op.shape), b) if is_known(op, b) else None


@rule("fold-dynamic-update-slice", all_operands=Known, priority=PRIORITY)
def fold_dynamic_update_slice(op: DynamicUpdateSlice, b: Builder) -> Outcome:
    """dynamic_update_slice(constant, constant, constants) -> constant"""
    if not is_known(op, b):
        return None
    if not fits(op, op.shape, b):
        return TOO_LARGE
    result = elements(op.operand).copy()
    result[_window(op.shape, op.starts, op.update.shape)] = elements(op.update)
    return folded(op, result, b)


@rule("fold-gather", all_operands=Known, priority=PRIORITY)
def fold_gather(op: Gather, b: Builder) -> Outcome:
    """gather(constant, constant) -> constant"""
    if not is_known(op, b):
        return None
    if 0 in op.sizes:
        return Decline("the slices are empty, so the result is not defined")
    if not fits(op, op.shape, b):
        return TOO_LARGE
    x = op.operand
    last_starts = [size - taken for size, taken in zip(x.shape, op.sizes)]
    return folded(
        op, np.asarray(elements(x)[coordinates(elements(op.indices), op.axes, op.shape, x.rank, last_starts)]), b
    )


@rule("fold-scatter", all_operands=Known, priority=PRIORITY)
def fold_scatter(op: Scatter, b: Builder) -> Outcome:
    """scatter(constant, constant, constant) -> constant, when the order of the updates does not matter"""
    if not is_known(op, b):
        return None
    combiner = op.combiner
    if not (combiner or op.overwrites) or not op.rank:
        return Decline("the body is not one arithmetic op, nor the update")
    if not fits(op, op.shape, b) or not fits(op, op.updates.shape, b):
        return TOO_LARGE
    shape = op.updates.shape
    places = [np.broadcast_to(axis, shape) for axis in coordinates(elements(op.indices), op.axes, shape, op.rank)]
    inside = np.logical_and.reduce([(axis >= 0) & (axis < size) for axis, size in zip(places, op.shape)])
    windows = op.axes.update_window_dims
    if (inside.any(axis=windows) != inside.all(axis=windows)).any():
        return Decline("back ends differ on a window that is partly out of bounds")
    targets = np.ravel_multi_index([axis[inside] for axis in places], op.shape)
    if len(np.unique(targets)) < len(targets):
        if not combiner or op.unique_indices:
            return Decline("two updates go to one element, and either may win")
        if not is_order_free(combiner, op.element) and not b.allows(ROUNDING, op.element):
            return Decline("two updates go to one element, and their order changes the rounding")
    result, updates = elements(op.operand).flatten(), elements(op.updates)[inside]
    if combiner:
        result = combine_at(combiner, op.element, result, targets, updates)
    else:
        result[targets] = updates
    return folded(op, result.reshape(op.shape), b)


def _window(shape: Shape, starts: Sequence[Value], sizes: Shape) -> tuple[slice, ...]:
    clamped = [min(max(int(elements(start)), 0), full - size) for start, full, size in zip(starts, shape, sizes)]
    return tuple(slice(start, start + size) for start, size in zip(clamped, sizes))
