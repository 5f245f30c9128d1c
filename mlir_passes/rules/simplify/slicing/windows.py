"""Windows whose position is an operand. A start is clamped so that the window lies inside."""

from collections.abc import Sequence

from mlir_passes.ir.ops.elementwise import Clamp
from mlir_passes.ir.ops.movement import BroadcastInDim, DynamicSlice, DynamicUpdateSlice, Slice, Transpose
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import SHARED, absorbs_broadcast, take
from mlir_passes.shapes.permutation import inverse, permute

group("slicing")

MOVING = Decline("a start is not known")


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


@rule("dynamic-slice-to-slice")
def dynamic_slice_to_slice(op: DynamicSlice, b: Builder) -> Outcome:
    """dynamic_slice(x) -> slice(x) or x, when each start is constant or its axis is taken whole"""
    box = known_box(op)
    return MOVING if box is None else take(b, op.operand, box)


@rule("start-of-whole-axis")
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
    if sizes != x.shape and not (inner.has_one_user or inner.is_constant or absorbs_broadcast(op)):
        return SHARED
    return b.broadcast(b.dynamic_slice(x, permute(op.starts, inner.dims), sizes), op.shape, inner.dims)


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


@rule("start-of-clamp", any_operand=Clamp)
def start_of_clamp(op: DynamicSlice | DynamicUpdateSlice, b: Builder) -> Outcome:
    """dynamic_slice(x, clamp(lo, i, hi)) -> dynamic_slice(x, i), and so for an update, when the op clamps as much"""
    sizes = op.shape if isinstance(op, DynamicSlice) else op.update.shape
    starts = [unclamped(i, full - size) for i, size, full in zip(op.starts, sizes, op.operand.shape)]
    if starts == op.starts:
        return Decline("no clamp is idle")
    return b.like(op, [*op.operands[: -op.rank], *starts])


def unclamped(start: Value, last: int) -> Value:
    """A value that equals `start` once both are clamped to `0..last`."""
    if not isinstance(start, Clamp) or start.low.splat is None or start.high.splat is None:
        return start
    return start.operand if start.low.splat <= 0 and start.high.splat >= last else start


@rule("slice-of-dynamic-slice")
def slice_of_dynamic_slice(op: Slice, inner: DynamicSlice, b: Builder) -> Outcome:
    """slice(dynamic_slice(x)) -> dynamic_slice(x), when the slice cuts only axes whose start is known"""
    return _fused(op, inner, inner.operand, op.shape, b) if inner.has_one_user else SHARED


@rule("dynamic-slice-of-slice")
def dynamic_slice_of_slice(op: DynamicSlice, inner: Slice, b: Builder) -> Outcome:
    """dynamic_slice(slice(x)) -> dynamic_slice(x), when the slice cuts only axes whose start is known"""
    return _fused(inner, op, inner.operand, op.shape, b)


def _fused(fixed: Slice, moving: DynamicSlice, x: Value, shape: Sequence[int], b: Builder) -> Outcome:
    """One window of `x` for two in a row. In either order, their offsets add up."""
    starts, offsets = moving.starts, {}
    for axis, known in enumerate(known_ranges(moving)):
        if known is None and fixed.shape[axis] == fixed.operand.shape[axis]:
            continue
        if known is None or fixed.strides[axis] != 1:
            return Decline("the slice has a stride, or cuts an axis whose start is not known")
        offsets[axis] = known.start + fixed.starts[axis]
        if offsets[axis] > starts[axis].element.highest:
            return Decline("the start would overflow")
    starts = [b.splat(offsets[axis], i.type) if axis in offsets else i for axis, i in enumerate(starts)]
    return b.dynamic_slice(x, starts, shape)
