"""Short windows that slide over a signal, as a median filter or a rolling statistic gathers them.

A gather is written to memory with each window side by side, so the kernel that reads it uses no vectors.
"""

from typing import Any

import numpy as np

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.ir.ops.combining import Reduce, Sort
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.elementwise import Add, Elementwise, Multiply
from mlir_passes.ir.ops.movement import Concatenate, Gather, Pad
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import elements, source_of
from mlir_passes.rules.simplify.indexing.addresses import known_starts, view_of_windows, window_axes
from mlir_passes.rules.simplify.indexing.fusion import is_costly_to_fuse
from mlir_passes.shapes.permutation import other_axes

group("tune-sliding-windows", OPTIMIZE)

_LONGEST_WINDOW, _FEWEST_WINDOWS, _MOST_INDICES, _MOST_FUSED, _DEEPEST = 16, 1024, 1 << 22, 32, 3


@rule("windows-as-slices", enabled=False)
def windows_as_slices(op: Gather, b: Builder) -> Outcome:
    """gather(x, short sliding windows) -> concatenate(slice(x), ...), when each window is sorted or reduced"""
    readers = _readers_of(op)
    axes = set(map(_axis_of, readers))
    axis = axes.pop() if len(axes) == 1 else None
    if axis is None:
        return Decline("not all that reads it sorts or reduces one axis")
    length = op.shape[axis]
    if not 1 < length <= _LONGEST_WINDOW or op.size < _FEWEST_WINDOWS * length:
        return Decline("the windows are long or few")
    if any(size > 1 for size in op.shape[axis + 1 :]):
        return Decline("vectors run along a later axis")
    if axis not in op.axes.offset_dims and not any(isinstance(each, Sort) for each in readers):
        return Decline("XLA reduces elements that are gathered one by one as fast")
    if op.indices.size > _MOST_INDICES or is_costly_to_fuse(op.operand) or shardings_of(b.graph):
        return Decline("the indices are very many, the operand is costly to compute again, or the program is sharded")
    indices = _counted(op.indices, _DEEPEST)
    return b.concatenate([_as_slice(_one_place(op, indices, axis, place, b), b) for place in range(length)], axis)


def _readers_of(op: Op) -> list[Op]:
    """What reads it, past elementwise ops."""
    fused, readers = [op], list[Op]()
    for x in fused:
        for user in x.users:
            if not isinstance(user, Elementwise) or len(fused) >= _MOST_FUSED:
                readers.append(user)
            elif user not in fused:
                fused.append(user)
    return readers


def _axis_of(reader: Op) -> int | None:
    if isinstance(reader, Sort):
        return reader.dimension % reader.operands[0].rank
    return reader.dims[0] if isinstance(reader, Reduce) and len(reader.dims) == 1 else None


def _counted(x: Value, depth: int) -> np.ndarray:
    if isinstance(source_of(x), Constant | Iota):
        return elements(x)
    if depth and isinstance(x, Pad) and min(x.low + x.high) >= 0 and not any(x.interior):
        return np.pad(_counted(x.operand, depth - 1), list(zip(x.low, x.high)), constant_values=_counted(x.fill, 0))
    if depth and isinstance(x, Concatenate):
        return np.concatenate([_counted(y, depth - 1) for y in x.operands], x.dimension)
    if not depth or not isinstance(x, Add | Multiply):
        raise Unsupported("the indices are not known")
    counted: np.ndarray = (np.add if isinstance(x, Add) else np.multiply)(*(_counted(y, depth - 1) for y in x.operands))
    return counted


def _one_place(op: Gather, indices: np.ndarray, axis: int, place: int, b: Builder) -> Value:
    """The gather of one place of each window. A start is clamped as it was."""
    x, sizes, shape = op.operand, list(op.sizes), (*op.shape[:axis], 1, *op.shape[axis + 1 :])
    if axis in op.axes.offset_dims:
        (source,) = (each for each, dim in window_axes(op).items() if dim == axis)
        x = b.slice_axis(x, source, place, place + x.shape[source] - sizes[source] + 1)
        sizes[source] = 1
    else:
        listed = other_axes(indices.ndim, [op.axes.index_vector_dim])
        source = listed[other_axes(op.rank, op.axes.offset_dims).index(axis)]
        if source in op.axes.start_indices_batching_dims:
            raise Unsupported("the axis is one of the gather's batch")
        indices = indices.take([place], source)
    return b.like(op, (x, b.constant(indices, op.indices.element)), shape, sizes=tuple(sizes))


def _as_slice(op: Any, b: Builder) -> Value:
    starts = known_starts(op)
    view = None if starts is None else view_of_windows(op, starts)
    if view is None:
        raise Unsupported("the windows are not evenly spaced")
    return view.read(b, op.operand)
