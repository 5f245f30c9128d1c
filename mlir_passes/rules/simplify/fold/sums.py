"""Folding reductions and dots."""

from math import prod

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mlir_passes.datatypes.types import Shape
from mlir_passes.evaluate.addressing import padded
from mlir_passes.evaluate.conversion import narrowed, widened
from mlir_passes.evaluate.reductions import combine_along, finite
from mlir_passes.ir.combiners import is_idempotent, is_order_free, may_repeat
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow
from mlir_passes.ir.ops.elementwise import Multiply
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.numerics import ROUNDING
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
    stored_shape,
)

group("fold", traits=Trait.TIDIES)

# A fold may take this many scalar steps, which is a few milliseconds, or as many as it has stored elements to read.
_MAX_STEPS = 1 << 22
# A matrix kernel is far faster, so a dot may also take this many steps for each element of the fold limit.
_DOT_STEPS_PER_ELEMENT = 1 << 12
_TOO_SLOW = Decline("it would take too long to compute")


@rule("fold-reduce", all_operands=Known, priority=PRIORITY)
def fold_reduce(op: Reduce, b: Builder) -> Outcome:
    """reduce(constant) -> constant; a sum or product of floats only at `rounding`"""
    if not is_known(op, b):
        return None
    x, combiner, element = op.operand, op.combiner, op.element
    if combiner is None:
        return Decline("the body is not one arithmetic op")
    if not is_order_free(combiner, element) and not b.allows(ROUNDING, element):
        return Decline("the order of the terms changes the rounding")
    read = stored = stored_shape(x)
    if not is_idempotent(combiner, element):
        if op.init.splat != (combiner is Multiply):
            return Decline("the initial value is not neutral, and a back end may apply it many times")
        read = _expanded(x, op.dims)
    kept = [size for axis, size in enumerate(stored) if axis not in op.dims]
    if prod(read) > max(_MAX_STEPS, prod(stored)):
        return _TOO_SLOW
    if not fits(op, kept, b):
        return TOO_LARGE
    result = combine_along(combiner, element, cut_repeats(elements(x), read), op.dims, elements(op.init))
    return folded(op, result.reshape(kept), b)


@rule("fold-reduce-window", all_operands=Known, priority=PRIORITY)
def fold_reduce_window(op: ReduceWindow, b: Builder) -> Outcome:
    """reduce_window(constant) -> constant, such as a cumulative sum; of floats only at `rounding`"""
    if not is_known(op, b) or not op.rank:
        return None
    x, combiner, element, ones = op.operand, op.combiner, op.element, (1,) * op.rank
    if combiner is None or not may_repeat(op.init, combiner):
        return Decline("the body is not one arithmetic op, or the initial value is not neutral")
    if not is_order_free(combiner, element) and not b.allows(ROUNDING, element):
        return Decline("the order of the terms changes the rounding")
    strides, dilations = op.strides or ones, op.window_dilations or ones
    spans = [(size - 1) * dilation + 1 for size, dilation in zip(op.window, dilations)]
    room = [(count - 1) * stride + span for count, stride, span in zip(op.shape, strides, spans)]
    if max(op.size * prod(op.window), prod(room)) > 4 * _MAX_STEPS:
        return _TOO_SLOW
    if not fits(op, op.shape, b):
        return TOO_LARGE
    low, gaps = [low for low, _ in op.padding or [(0, 0)] * op.rank], [step - 1 for step in op.base_dilations or ones]
    whole = padded(elements(x), elements(op.init), room, low, gaps)
    # NumPy makes these views by a name of the type, which some narrow floats lack.
    windows = sliding_window_view(whole.view(f"V{whole.itemsize}"), spans).view(whole.dtype)
    windows = windows[tuple(slice(None, None, step) for step in (*strides, *dilations))]
    result = combine_along(combiner, element, windows, tuple(range(op.rank, 2 * op.rank)), elements(op.init))
    return folded(op, result.reshape(op.shape), b)


@rule("fold-dot", numerics=ROUNDING, all_operands=Known, priority=PRIORITY)
def fold_dot(op: DotGeneral, b: Builder) -> Outcome:
    """dot_general(constant, constant) -> constant"""
    if not is_known(op, b):
        return None
    if not all(op.element.holds_all_of(x.element) for x in op.operands):
        return Decline("the result type does not hold the operands")
    lhs_batch, rhs_batch, lhs_summed, rhs_summed = op.axes
    lhs_stored, rhs_stored = stored_shape(op.lhs), stored_shape(op.rhs)
    batch = [max(lhs_stored[i], rhs_stored[j]) for i, j in zip(lhs_batch, rhs_batch)]
    rows, columns = [lhs_stored[axis] for axis in op.lhs_free], [rhs_stored[axis] for axis in op.rhs_free]
    stored, summed = batch + rows + columns, [op.lhs.shape[axis] for axis in lhs_summed]
    if prod(stored) * prod(summed) > max(_MAX_STEPS, _DOT_STEPS_PER_ELEMENT * b.fold_limit):
        return _TOO_SLOW
    if not fits(op, stored, b):
        return TOO_LARGE

    def matrices(x: Value, order: Shape, first: list[int], second: list[int]) -> np.ndarray:
        array = cut_repeats(elements(x).transpose(order), batch + first + second)
        array = widened(widened(array, x.element).astype(op.element.dtype), op.element)
        return array.reshape(prod(batch), prod(first), prod(second))

    with np.errstate(all="ignore"):
        lhs = matrices(op.lhs, lhs_batch + op.lhs_free + lhs_summed, rows, summed)
        rhs = matrices(op.rhs, rhs_batch + rhs_summed + op.rhs_free, summed, columns)
        result = narrowed(lhs @ rhs, op.element)
    return folded(op, finite(result).reshape(stored), b)


def _expanded(x: Value, axes: Shape) -> Shape:
    return tuple(x.shape[axis] if axis in axes else size for axis, size in enumerate(stored_shape(x)))
