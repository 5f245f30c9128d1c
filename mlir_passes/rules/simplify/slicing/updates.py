"""Updates of a window, and chains of them."""

import re

from mlir_passes.analysis.cost.ops import size_in_bytes
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.movement import (
    BroadcastInDim,
    Concatenate,
    DynamicSlice,
    DynamicUpdateSlice,
    Pad,
    Slice,
)
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import (
    EMPTY,
    SHARED,
    adds_nothing,
    is_uniform,
    only_extends,
    place,
    scalar_of,
    take,
)
from mlir_passes.rules.simplify.slicing.windows import MOVING, known_box, known_ranges
from mlir_passes.shapes.ranges import intersect, positions

group("slicing")

# How many updates a slice looks through, which keeps many reads of a long chain linear.
_LONGEST_SEARCH = 16
# A wider concatenate is not taken apart, or each further update would copy all its operands.
_MOST_LAYERS = 64
# A chain is traced with one byte for each index of the axis.
_LONGEST_AXIS = 1 << 24
_ZEROS = re.compile(b"\0+")


@rule("update-all-or-nothing")
def update_all_or_nothing(op: DynamicUpdateSlice, b: Builder) -> Outcome:
    """dynamic_update_slice(x, u) -> u if it is as large as x, and x if it is empty"""
    if op.update.type is op.type:
        return op.update
    return Decline("it updates a part") if op.update.size else op.operand


@rule("dynamic-slice-of-update")
def dynamic_slice_of_update(op: DynamicSlice, inner: DynamicUpdateSlice, b: Builder) -> Outcome:
    """dynamic_slice(dynamic_update_slice(x, u, i), i) -> u, when the windows are the same"""
    return inner.update if op.type is inner.update.type and op.starts == inner.starts else Decline("windows differ")


@rule("update-with-itself", at=1)
def update_with_itself(op: DynamicUpdateSlice, update: DynamicSlice | Slice, b: Builder) -> Outcome:
    """dynamic_update_slice(x, dynamic_slice(x, i), i) -> x"""
    if update.operand is not op.operand:
        return Decline("the update comes from another value")
    same = update.starts == op.starts if isinstance(update, DynamicSlice) else update.ranges == known_box(op)
    return op.operand if same else Decline("the windows differ")


@rule("update-overwritten")
def update_overwritten(op: DynamicUpdateSlice, inner: DynamicUpdateSlice, b: Builder) -> Outcome:
    """update(update(x, u), v) -> update(x, v), when v covers u"""
    if not inner.has_one_user:
        return SHARED
    for axis, (new, old) in enumerate(zip(known_ranges(op), known_ranges(inner))):
        same = op.starts[axis] is inner.starts[axis] and op.update.shape[axis] == inner.update.shape[axis]
        covers = new == range(op.shape[axis]) or (new and old and old[0] in new and old[-1] in new)
        if not same and not covers:
            return Decline("some of the first update may survive")
    return b.like(op, [inner.operand, *op.operands[1:]])


@rule("update-to-pad")
def update_to_pad(op: DynamicUpdateSlice, base: Constant | BroadcastInDim, b: Builder) -> Outcome:
    """dynamic_update_slice(broadcast(v), u) -> pad(u, v), when the starts are constant"""
    box = known_box(op)
    if box is None:
        return MOVING
    if not is_uniform(base):
        return Decline("the updated value is not one repeated scalar")
    return place(b, op.update, scalar_of(b, base), box, op.shape)


@rule("slice-of-update")
def slice_of_update(op: Slice, inner: DynamicUpdateSlice, b: Builder) -> Outcome:
    """slice(dynamic_update_slice(x, u)) -> slice(u) if it lies inside the window, and slice(x) if outside"""
    if not op.size:
        return EMPTY
    box, x = op.ranges, op.operand
    is_kept = not inner.has_one_user and _is_worth_keeping_in_place(inner, b)
    for _ in range(_LONGEST_SEARCH):
        if not isinstance(x, DynamicUpdateSlice):
            return take(b, x, box)
        axes = [(taken, written) for taken, written in zip(box, known_ranges(x)) if written is not None]
        if any(not intersect(taken, written) for taken, written in axes):
            if is_kept:
                return Decline("to read the old value would keep the update from being made in place")
            x = x.operand
        elif len(axes) == op.rank and all(taken[0] in written and taken[-1] in written for taken, written in axes):
            return take(b, x.update, [positions(taken, written) for taken, written in axes])
        else:
            return Decline("it may cross the edge of the window") if x is inner else take(b, x, box)
    return Decline("the chain of updates is too long")


@rule("updates-to-concatenate")
def updates_to_concatenate(op: DynamicUpdateSlice, base: DynamicUpdateSlice | Pad | Concatenate, b: Builder) -> Outcome:
    """update(update(x, u), v) -> concatenate(u, v, ...), for constant windows along one axis, when that saves ops"""
    axis = _cut_axis(op)
    if axis is None:
        return Decline("the window is not a constant range of one axis")
    if any(index == 0 and _may_continue(user, axis) for user, index in op.uses):
        return Decline("the last update of a chain absorbs all at once")
    is_written, layers = bytearray(op.shape[axis]), []
    x: Value = op
    while isinstance(x, DynamicUpdateSlice) and (x is op or x.use_count == 1) and _cut_axis(x) == axis:
        span = known_ranges(x)[axis]
        if not span or is_written.find(1, span.start, span.stop) >= 0:
            break
        is_written[span.start : span.stop] = b"\1" * len(span)
        layers.append((span, x.update))
        x = x.operand
    saved = len(layers) - 1
    if x.use_count == 1 and (parts := _layers_of(x, axis)):
        gaps = [(span, part) for span, part in parts if is_written.find(0, span.start, span.stop) >= 0]
        saved += 1
    else:
        gaps = [(range(op.shape[axis]), x)]
    cuts = [(run, span, part) for span, part in gaps for run in _unwritten(is_written, span)]
    if sum(run != span and not is_uniform(part) and part.rank > 0 for run, span, part in cuts) >= saved:
        return Decline("it would take as many ops")
    kept = sum(len(run) for run, _, part in cuts if part is x and not is_uniform(part))
    if _is_worth_keeping_in_place(op, b, kept / op.shape[axis]):
        return Decline("it would copy much that the updates leave in place")
    for run, span, part in cuts:
        shape = (*op.shape[:axis], len(run), *op.shape[axis + 1 :])
        offset = run.start - span.start
        piece = b.slice_axis(part, axis, offset, offset + len(run)) if part.rank else b.broadcast(part, shape)
        layers.append((run, piece))
    return b.concatenate([piece for _, piece in sorted(layers, key=lambda layer: layer[0].start)], axis)


def _is_worth_keeping_in_place(op: DynamicUpdateSlice, b: Builder, share: float = 1) -> bool:
    """Whether to copy this share of it takes longer than to start a kernel."""
    return b.figures.moving(2 * share * size_in_bytes(op)) > b.figures.kernel


def _cut_axis(op: DynamicUpdateSlice) -> int | None:
    """The one axis that a constant window does not span."""
    box = known_box(op) if op.is_static else None
    axes = [axis for axis, taken in enumerate(box or ()) if len(taken) != op.shape[axis]]
    return axes[0] if len(axes) == 1 and op.shape[axes[0]] <= _LONGEST_AXIS else None


def _may_continue(user: Op, axis: int) -> bool:
    if isinstance(user, Scatter):
        return user.indices.is_constant
    return isinstance(user, DynamicUpdateSlice) and _cut_axis(user) == axis


def _layers_of(x: Value, axis: int) -> list[tuple[range, Value]]:
    """The values that lie side by side in `x` along the axis. A scalar stands for its broadcast."""
    if isinstance(x, Concatenate) and x.dimension == axis and len(x.operands) <= _MOST_LAYERS:
        return list(zip(map(range, x.offsets, x.offsets[1:]), x.operands))
    if isinstance(x, Pad) and only_extends(x, axis):
        span = x.ranges[axis]
        return [(range(span.start), x.fill), (span, x.operand), (range(span.stop, x.shape[axis]), x.fill)]
    return []


def _unwritten(is_written: bytearray, span: range) -> list[range]:
    return [range(*gap.span()) for gap in _ZEROS.finditer(is_written, span.start, span.stop)]


@rule("add-of-update-into-zeros", at=EITHER)
def add_of_update_into_zeros(op: Add, sparse: DynamicUpdateSlice, b: Builder) -> Outcome:
    """x + dynamic_update_slice(0, u, i) -> dynamic_update_slice(x, dynamic_slice(x, i) + u, i); adds an op"""
    if not adds_nothing(b, sparse.operand):
        return Decline("adding the updated value would change x")
    if sparse.use_count > 1:
        return SHARED
    x, update, starts = op.other(sparse), sparse.update, sparse.starts
    return b.dynamic_update_slice(x, b.add(b.dynamic_slice(x, starts, update.shape), update), starts)
