"""Scatters. An update that lands outside the operand is dropped."""

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.datatypes.elements import I32, I64
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import is_uniform, place, scalar_of, take
from mlir_passes.rules.common.portability import may_be_less_portable
from mlir_passes.rules.simplify.indexing.addresses import (
    MaybeKnown,
    known_starts,
    last_starts,
    lone_index,
    scalar_starts,
    view_of_windows,
    window_sizes,
)

group("indexing")


@rule("scatter-nothing")
def scatter_nothing(op: Scatter, b: Builder) -> Outcome:
    """scatter(x, i, u) -> x, when u is empty or every index is out of bounds"""
    if op.several_results or op.operand.type is not op.type or op.has_effects:
        return Decline("it has several inputs, changes the type or has effects")
    if not op.updates.size:
        return op.operand
    index, sizes = op.indices.splat, window_sizes(op)
    axes = op.axes.scatter_dims_to_operand_dims
    if index is not None and any(not -sizes[axis] < index < op.shape[axis] for axis in axes):
        return op.operand
    return Decline("an update may land")


@rule("scatter-to-update", at=1)
def scatter_to_update(op: Scatter, indices: MaybeKnown, b: Builder) -> Outcome:
    """scatter(x, evenly spaced constants, u) -> u, pad(u) or dynamic_update_slice(x, u); may add a reshape"""
    x, combiner = op.operand, op.combiner
    if not (combiner or op.overwrites) or not op.updates.size or not op.size:
        return Decline("the body is not one arithmetic op, nor the update")
    starts = known_starts(op)
    if starts is None:
        return Decline("the indices are not known")
    if any(start.min() < 0 or start.max() > last for start, last in zip(starts, last_starts(op))):
        return Decline("a window is out of bounds")
    view = view_of_windows(op, starts)
    if view is None or view.repeats:
        return Decline("the windows overlap or are not evenly spaced")
    is_partial = view.box_shape != op.shape
    if view.op_count - is_partial > 1:
        return Decline("the updates would take several ops to arrange")
    # A pad of complex numbers can keep XLA from using vectors in the whole kernel.
    is_pad = is_uniform(x) and not op.element.is_complex
    # Gaps take a pad with interior padding, which Core ML lacks.
    may_leave_gaps = is_pad and may_be_less_portable("scatter-to-update", b)
    if not may_leave_gaps and any(taken.step > 1 and len(taken) > 1 for taken in view.box):
        return Decline("the windows leave gaps")
    if is_partial and combiner and not is_pad:
        return Decline("reading, combining and writing would take more ops")
    new = view.in_source_order(b, op.updates)
    if combiner:
        new = b.elementwise(combiner, take(b, x, view.box), new)
    if not is_partial:
        return new
    if is_pad:
        return place(b, new, scalar_of(b, x), view.box, op.shape)
    index_type = I32 if max(op.shape) <= I32.highest else I64
    return b.dynamic_update_slice(x, new, [b.scalar(taken.start, index_type) for taken in view.box])


@rule("scatter-to-dynamic-update")
def scatter_to_dynamic_update(op: Scatter, b: Builder) -> Outcome:
    """scatter(x, i, u) -> dynamic_update_slice(x, reshape(u), i), when it overwrites one window that is in bounds"""
    parts = lone_index(op) if op.several_results is None and op.size and op.updates.size else None
    if parts is None or not op.overwrites:
        return Decline("it does not overwrite one window")
    limits = last_starts(op)
    for axis, bounds in zip(op.axes.scatter_dims_to_operand_dims, map(range_of, parts)):
        if bounds.low < 0 or bounds.high > limits[axis]:
            return Decline("the window may be out of bounds")
    return b.dynamic_update_slice(op.operand, b.reshape(op.updates, window_sizes(op)), scalar_starts(op, parts, b))
