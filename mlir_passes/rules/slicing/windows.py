"""Slices and updates whose position is an operand. A start is clamped so that the window lies inside."""

from mlir_passes.ir.builder import Builder
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.movement import BroadcastInDim, DynamicSlice, DynamicUpdateSlice, Slice, Transpose
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import rule
from mlir_passes.rules._movement import EMPTY, SHARED, adds_nothing, is_reshaped, is_uniform, place, scalar_of, take
from mlir_passes.shapes.permutation import inverse, permute
from mlir_passes.shapes.ranges import intersect, positions

_MOVING = Decline("a start is not known")


def known_ranges(op: DynamicSlice | DynamicUpdateSlice) -> list[range | None]:
    """The indices of the window on each axis, where they do not depend on a run-time value."""
    sizes = op.shape if isinstance(op, DynamicSlice) else op.update.shape
    found: list[range | None] = []
    for start, size, full in zip(op.starts, sizes, op.operand.shape):
        first = 0 if size == full else start.splat
        if first is not None:
            first = min(max(first, 0), full - size)
        found.append(None if first is None else range(first, first + size))
    return found


def known_box(op: DynamicSlice | DynamicUpdateSlice) -> list[range] | None:
    """The window, if it is known and has elements."""
    box = [taken for taken in known_ranges(op) if taken]
    return box if len(box) == op.rank else None


@rule("dynamic-slice-to-slice", priority=2)
def dynamic_slice_to_slice(op: DynamicSlice, b: Builder) -> Outcome:
    """dynamic_slice(x) -> slice(x) or x, when each start is constant or its axis is taken whole"""
    box = known_box(op)
    return _MOVING if box is None else take(b, op.operand, box)


@rule("update-all-or-nothing", priority=2)
def update_all_or_nothing(op: DynamicUpdateSlice, b: Builder) -> Outcome:
    """dynamic_update_slice(x, u) -> u if it is as large as x, and x if it is empty"""
    if op.update.type is op.type:
        return op.update
    return Decline("it updates a part") if op.update.size else op.operand


@rule("start-of-whole-axis", priority=1)
def start_of_whole_axis(op: DynamicSlice | DynamicUpdateSlice, b: Builder) -> Outcome:
    """dynamic_slice(x, i) -> dynamic_slice(x, 0), and so for an update, on an axis that the window spans"""
    starts = op.starts
    idle = [taken is not None and not start.is_constant for start, taken in zip(starts, known_ranges(op))]
    if not any(idle):
        return Decline("every run-time start matters")
    zero = b.splat(0, starts[0].type)
    return b.like(op, [*op.operands[: -op.rank], *(zero if is_idle else i for i, is_idle in zip(starts, idle))])


@rule("dynamic-slice-of-broadcast")
def dynamic_slice_of_broadcast(op: DynamicSlice, inner: BroadcastInDim, b: Builder) -> Outcome:
    """dynamic_slice(broadcast(x)) -> broadcast(dynamic_slice(x))"""
    x = inner.operand
    sizes = tuple([min(size, op.shape[dim]) for size, dim in zip(x.shape, inner.dims)])
    if sizes != x.shape and not (inner.has_one_user or inner.is_constant or is_reshaped(op)):
        return SHARED
    return b.broadcast(b.dynamic_slice(x, permute(op.starts, inner.dims), sizes), op.shape, inner.dims)


@rule("dynamic-slice-of-splat")
def dynamic_slice_of_splat(op: DynamicSlice, x: Constant, b: Builder) -> Outcome:
    """dynamic_slice(splat) -> splat"""
    return Decline("the elements differ") if x.splat is None else b.splat(x.splat, op.type)


@rule("dynamic-slice-of-transpose")
def dynamic_slice_of_transpose(op: DynamicSlice, inner: Transpose, b: Builder) -> Outcome:
    """dynamic_slice(transpose(x)) -> transpose(dynamic_slice(x))"""
    if not inner.has_one_user:
        return SHARED
    if inner.block is not op.block:
        return Decline("the transpose would move into a region")
    back = inverse(inner.permutation)
    window = b.dynamic_slice(inner.operand, permute(op.starts, back), permute(op.shape, back))
    return b.transpose(window, inner.permutation)


@rule("dynamic-slice-of-update")
def dynamic_slice_of_update(op: DynamicSlice, inner: DynamicUpdateSlice, b: Builder) -> Outcome:
    """dynamic_slice(dynamic_update_slice(x, u, i), i) -> u, when the windows are the same"""
    return inner.update if op.type is inner.update.type and op.starts == inner.starts else Decline("windows differ")


@rule("slice-of-update")
def slice_of_update(op: Slice, inner: DynamicUpdateSlice, b: Builder) -> Outcome:
    """slice(dynamic_update_slice(x, u)) -> slice(u) if it lies inside the window, and slice(x) if outside"""
    if not op.size:
        return EMPTY
    box, window = op.ranges, known_ranges(inner)
    if any(written is not None and not intersect(taken, written) for taken, written in zip(box, window)):
        # A reader of the old value forces a back end to copy it, unless the update then goes.
        return take(b, inner.operand, box) if inner.has_one_user else SHARED
    inside = [
        positions(taken, written)
        for taken, written in zip(box, window)
        if written is not None and taken[0] in written and taken[-1] in written
    ]
    return take(b, inner.update, inside) if len(inside) == op.rank else Decline("it may cross the window's edge")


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
        return _MOVING
    if not is_uniform(base):
        return Decline("the updated value is not one repeated scalar")
    return place(b, op.update, scalar_of(b, base), box, op.shape)


@rule("add-of-update-into-zeros", at=EITHER)
def add_of_update_into_zeros(op: Add, sparse: DynamicUpdateSlice, b: Builder) -> Outcome:
    """x + dynamic_update_slice(0, u, i) -> dynamic_update_slice(x, dynamic_slice(x, i) + u, i); adds an op"""
    if not adds_nothing(b, sparse.operand):
        return Decline("adding the updated value would change x")
    if sparse.use_count > 1:
        return SHARED
    x, update, starts = op.other(sparse), sparse.update, sparse.starts
    return b.dynamic_update_slice(x, b.add(b.dynamic_slice(x, starts, update.shape), update), starts)
