"""Where the indices of a gather or scatter point."""

import numpy as np

from mlir_passes.datatypes.types import Shape
from mlir_passes.evaluate.addressing import coordinates
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Gather, Pad, Reshape
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.constants import elements, source_of
from mlir_passes.rules.common.strided_views import View, find_view
from mlir_passes.shapes.permutation import other_axes
from mlir_passes.shapes.strided import Run, axes_of, merged, runs_of_indices

# What may make indices that are known. The folder leaves a large reshape or concatenate of iotas.
MaybeKnown = Constant | Iota | BroadcastInDim | Reshape | Concatenate
_MOST_INDICES = 1 << 18


def window_axes(op: Gather | Scatter) -> dict[int, int]:
    """For each axis of the operand that windows have, its axis in the result of a gather or in the updates."""
    windows, dropped, batching, *_ = op.axes
    return dict(zip(other_axes(op.operand.rank, dropped + batching), windows))


def window_sizes(op: Gather | Scatter) -> Shape:
    """The size of a window on each axis of the operand."""
    if isinstance(op, Gather):
        return op.sizes
    axes = window_axes(op)
    return tuple([op.updates.shape[axes[axis]] if axis in axes else 1 for axis in range(op.rank)])


def last_starts(op: Gather | Scatter) -> list[int]:
    return [full - size for full, size in zip(op.operand.shape, window_sizes(op))]


def known_starts(op: Gather | Scatter) -> tuple[np.ndarray, ...] | None:
    """For each axis of the operand, where each window starts, after the clamping of a gather."""
    indices = op.indices
    parts = indices.operands if isinstance(indices, Reshape | Concatenate) else [indices]
    if not 0 < indices.size <= _MOST_INDICES or not all(isinstance(source_of(x), Constant | Iota) for x in parts):
        return None
    if isinstance(indices, Concatenate):
        array = np.concatenate([elements(x) for x in parts], indices.dimension)
    else:
        array = elements(parts[0]).reshape(indices.shape)
    limits = last_starts(op) if isinstance(op, Gather) else None
    return coordinates(array, op.axes, _one_per_window(op), op.operand.rank, limits)


def _one_per_window(op: Gather | Scatter) -> list[int]:
    shape = op.shape if isinstance(op, Gather) else op.updates.shape
    return [1 if axis in op.axes[0] else size for axis, size in enumerate(shape)]


def view_of_windows(op: Gather | Scatter, starts: tuple[np.ndarray, ...]) -> View | None:
    """The windows as a view of the operand, if they are evenly spaced. They are in bounds and have elements."""
    source, sizes = axes_of(op.operand.shape), window_sizes(op)
    addresses = np.zeros(_one_per_window(op), np.int64)
    for start, (_, stride) in zip(starts, source):
        addresses += start * stride
    first, axes = int(addresses.flat[0]), []
    rest = addresses - first
    for dim in range(addresses.ndim):
        line = rest[tuple(slice(None) if other == dim else slice(1) for other in range(rest.ndim))]
        runs = runs_of_indices(line.ravel().tolist())
        if runs is None:
            return None
        axes.append(runs)
        rest = rest - line
    if rest.any():
        return None
    for axis, dim in window_axes(op).items():
        axes[dim] = merged([Run(sizes[axis], source[axis].stride)])
    return find_view(op.operand.shape, first, axes)


def lone_index(op: Gather | Scatter) -> list[Value] | None:
    """One value of one element for each part of the index, if there is one window and no slice is needed."""
    indices, count = op.indices, len(op.axes[4])
    if indices.size != count:
        return None
    if count > 1 and isinstance(indices, Reshape):
        indices = indices.operand
    if isinstance(indices, Pad) and indices.operand.size == 1 and min(indices.low + indices.high, default=0) >= 0:
        before, after = sum(indices.low), sum(indices.high)
        return [indices.fill] * before + [indices.operand] + [indices.fill] * after
    parts = indices.operands if isinstance(indices, Concatenate) else [indices]
    return parts if len(parts) == count and all(x.size == 1 for x in parts) else None


def scalar_starts(op: Gather | Scatter, parts: list[Value], b: Builder) -> list[Value]:
    starts = {axis: b.reshape(x, ()) for axis, x in zip(op.axes[4], parts)}
    return [starts.get(axis) or b.scalar(0, op.indices.element) for axis in range(op.operand.rank)]
