"""Which elements pad, gather and scatter touch, on numpy arrays."""

from collections.abc import Sequence

import numpy as np

from mlir_passes.datatypes.attributes import GatherAxes, ScatterAxes
from mlir_passes.shapes.permutation import other_axes

# Beyond any axis that a constant can have, and far enough from overflow to add an offset to.
_FAR = 1 << 62


def padded(
    array: np.ndarray, fill: np.ndarray, shape: Sequence[int], low: Sequence[int], interior: Sequence[int]
) -> np.ndarray:
    """The array spread out and shifted within `shape`. What lands outside is dropped."""
    sources, targets = [], []
    for size, room, start, gap in zip(array.shape, shape, low, interior):
        step = gap + 1
        first = max(0, -(start // step))
        count = max(0, min(size, -((start - room) // step)) - first)
        sources.append(slice(first, first + count))
        targets.append(slice(start + first * step, start + (first + count) * step, step))
    result = np.full(shape, fill.reshape(()))
    result[tuple(targets)] = array[tuple(sources)]
    return result


def as_indices(array: np.ndarray) -> np.ndarray:
    """Integers of any type as i64. Those that are too large for any axis stay so."""
    if array.dtype == np.uint64:
        array = np.minimum(array, _FAR)
    return np.clip(array.astype(np.int64), -_FAR, _FAR)


def coordinates(
    indices: np.ndarray,
    axes: GatherAxes | ScatterAxes,
    shape: Sequence[int],
    operand_rank: int,
    last_starts: Sequence[int] | None = None,
) -> tuple[np.ndarray, ...]:
    """For each operand axis, the coordinate of each element of a gather's result or a scatter's updates.

    `shape` is the shape of those, to which the arrays broadcast. With `last_starts`, windows are moved into bounds.
    """
    window_axes, dropped, operand_batch, indices_batch, index_map, vector_axis = axes
    batch_axes, grid = other_axes(len(shape), window_axes), np.indices(shape, sparse=True)
    if vector_axis == indices.ndim:
        indices = indices[..., None]
    vectors = np.moveaxis(as_indices(indices), vector_axis, 0)
    result = [np.zeros((1,) * len(shape), np.int64)] * operand_rank
    for axis, starts in zip(index_map, vectors):
        starts = starts if last_starts is None else np.clip(starts, 0, last_starts[axis])
        result[axis] = np.expand_dims(starts, window_axes)
    for axis, source in zip(operand_batch, indices_batch):
        result[axis] = grid[batch_axes[source - (source > vector_axis)]]
    for axis, source in zip(other_axes(operand_rank, dropped + operand_batch), window_axes):
        result[axis] = result[axis] + grid[source]
    return tuple(result)
