"""Sums of pads with zeros, which is how autodiff undoes a split."""

from collections.abc import Collection
from functools import reduce

from mlir_passes.analysis.shardings.values import may_be_split
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.movement import Pad
from mlir_passes.ir.values import Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import (
    only_user,
    place,
)
from mlir_passes.rules.common.sums import NARROW_SUM, SHARDED_SUM

group("pad")

Box = tuple[range, ...]


@rule("sum-of-pads", numerics=ROUNDING, any_operand=Pad)
def sum_of_pads(op: Add, b: Builder) -> Outcome:
    """pad(x, 0) + pad(y, 0) + ... -> concatenate(x, y) if they do not overlap, and pad(x + y, 0) if they coincide"""
    if _adds_a_pad(only_user(op)):
        return Decline("the last sum of a chain absorbs all at once")
    parts: dict[Box, list[Value]] = {}
    others: list[Value] = []
    waiting = op.operands[::-1]
    while waiting:
        x = waiting.pop()
        if x.use_count > 1 or x.block is not op.block:
            others.append(x)
        elif isinstance(x, Pad) and x.fill.splat == 0 and x.operand.size and min(x.low + x.high, default=-1) >= 0:
            parts.setdefault(tuple(x.ranges), []).append(x.operand)
        elif isinstance(x, Add) and _adds_a_pad(x):
            waiting += x.operands[::-1]
        else:
            others.append(x)
    rows = [(axis, find(parts, axis)) for find in (_longest_row, _interleaved) for axis in range(op.rank)]
    axis, row = max(rows, key=lambda found: len(found[1]), default=(0, []))
    if len(row) < 2 and all(len(same) == 1 for same in parts.values()):
        return Decline("no two unshared pads with zeros coincide, lie side by side or interleave")
    pads = sum(map(len, parts.values()))
    if is_narrow(op.element) and len(others) + pads - max(len(row) - 1, 0) > 2:
        return NARROW_SUM
    if may_be_split(op):
        return SHARDED_SUM
    sums, zero = {box: reduce(b.add, same) for box, same in parts.items()}, b.scalar(0, op.element)
    if len(row) > 1:
        box = (*row[0][:axis], range(row[0][axis].start, row[-1][axis][-1] + 1), *row[0][axis + 1 :])
        joined = _joined([(each[axis], sums.pop(each)) for each in row], axis, zero, b)
        others.append(place(b, joined, zero, box, op.shape))
    return reduce(b.add, others + [place(b, x, zero, box, op.shape) for box, x in sums.items()])


def _joined(parts: list[tuple[range, Value]], axis: int, zero: Value, b: Builder) -> Value:
    """The values at these indices of the axis, with zeros between them."""
    first, shape = parts[0][0], parts[0][1].shape
    if first[-1] > parts[1][0].start:
        # Side by side on the next axis, layers alternate in row-major order.
        layers = [x if axis + 1 < x.rank else b.reshape(x, (*shape, 1)) for _, x in parts]
        return b.reshape(b.concatenate(layers, axis + 1), (*shape[:axis], len(parts) * len(first), *shape[axis + 1 :]))
    pieces, end = [], first.start
    for span, x in parts:
        if span.start > end:
            pieces.append(b.broadcast(zero, (*shape[:axis], span.start - end, *shape[axis + 1 :])))
        pieces.append(x)
        end = span[-1] + 1
    return b.concatenate(pieces, axis)


def _interleaved(boxes: Collection[Box], axis: int) -> list[Box]:
    """Boxes that take turns along the axis and leave no gap, if joining them takes no more ops than adding them."""
    for box in boxes:
        span = box[axis]
        if len(span) > 1 and (2 if axis + 1 < len(box) else 3) <= span.step <= len(boxes):
            shifted = [range(span.start + i, span.stop + i, span.step) for i in range(span.step)]
            row = [(*box[:axis], taken, *box[axis + 1 :]) for taken in shifted]
            if row[-1] in boxes and all(each in boxes for each in row):
                return row
    return []


def _adds_a_pad(x: Value | None) -> bool:
    return isinstance(x, Add) and (isinstance(x.lhs, Pad) or isinstance(x.rhs, Pad))


def _longest_row(boxes: Collection[Box], axis: int) -> list[Box]:
    """The most boxes that follow each other along the axis without overlap, and agree on the other axes."""
    rows: dict[Box, list[Box]] = {}
    for box in sorted(boxes, key=lambda box: box[axis][-1]):
        row = rows.setdefault(box[:axis] + box[axis + 1 :], [])
        if (box[axis].step == 1 or len(box[axis]) == 1) and (not row or row[-1][axis][-1] < box[axis].start):
            row.append(box)
    return max(rows.values(), key=len, default=[])
