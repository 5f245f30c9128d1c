"""Reading and writing elements at places that are known only at run time, as chains of selects."""

from collections.abc import Callable, Sequence
from functools import reduce

import numpy as np

from mlir_passes.datatypes.elements import I1
from mlir_passes.ir.axes import window_dims
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.values import Value
from mlir_passes.rules.tune.scalars.algebra import Algebra
from mlir_passes.shapes.permutation import other_axes

Place = tuple[int, ...]


def sliced(x: np.ndarray, starts: dict[int, Value], sizes: Sequence[int], s: Algebra) -> np.ndarray:
    """A window whose start is clamped, and is 0 on the axes that are not given."""
    select = np.frompyfunc(s.select, 3, 1)
    for axis, size in enumerate(sizes):
        windows = [x.take(range(first, first + size), axis) for first in range(x.shape[axis] - size + 1)]
        x = windows[0]
        for first, window in enumerate(windows[1:] if axis in starts else (), 1):
            if first <= starts[axis].element.highest:
                x = select(s.compare("GE", starts[axis], first), window, x)
    return x


def updated(x: np.ndarray, update: np.ndarray, starts: Sequence[Value], s: Algebra) -> np.ndarray:
    result, select = x.copy(), np.frompyfunc(s.select, 3, 1)
    lasts = [min(whole - size, start.element.highest) for whole, size, start in zip(x.shape, update.shape, starts)]
    for corner in np.ndindex(*(last + 1 for last in lasts)):
        tests = [s.compare("GE", start, first) for start, first in zip(starts, corner) if first]
        tests += [s.compare("LE", start, first) for start, first, last in zip(starts, corner, lasts) if first < last]
        box: tuple = (*(slice(first, first + size) for first, size in zip(corner, update.shape)), ...)
        result[box] = select(reduce(s.and_, tests, s.number(True, I1)), update, result[box])
    return result


def gathered(op: Gather, x: np.ndarray, indices: np.ndarray, shape: Sequence[int], s: Algebra) -> np.ndarray:
    result, dims = np.empty(shape, object), window_dims(op)
    sizes = [shape[dims[axis]] if axis in dims else 1 for axis in range(x.ndim)]
    for taken, batch, starts in _windows(op, indices, shape):
        window = sliced(x[batch], starts, sizes, s)
        result[taken] = window.reshape(result[taken].shape)
    return result


def scattered(
    op: Scatter, x: np.ndarray, indices: np.ndarray, updates: np.ndarray, combine: Callable[..., Value], s: Algebra
) -> np.ndarray:
    """Each window must have size 1 on the axes that are indexed, so that it is all inside or all outside."""
    result, dims = x.copy(), window_dims(op)
    sizes = [updates.shape[dims[axis]] if axis in dims else 1 for axis in range(x.ndim)]
    for taken, batch, starts in _windows(op, indices, updates.shape):
        part, window = result[batch], updates[taken].reshape(sizes)
        counts = [min(part.shape[axis], start.element.highest + 1) for axis, start in starts.items()]
        for corner in np.ndindex(*counts):
            tests = [s.compare("EQ", start, first) for start, first in zip(starts.values(), corner)]
            is_here, firsts = reduce(s.and_, tests, s.number(True, I1)), dict(zip(starts, corner))
            for offset, update in np.ndenumerate(window) if is_here.splat is not False else ():
                place = tuple(firsts.get(axis, at) for axis, at in enumerate(offset))
                part[place] = s.select(is_here, combine(part[place], update), part[place])
    return result


def _windows(op: Gather | Scatter, indices: np.ndarray, shape: Sequence[int]) -> list[tuple[tuple, tuple, dict]]:
    """For each index vector: its part of the result or the updates, its batch of the operand, and its starts."""
    window_axes, _, batches, index_batches, indexed, vector = op.axes
    listing = [axis for axis in range(indices.ndim) if axis != vector]
    vectors = np.moveaxis(indices, vector, -1) if vector < indices.ndim else indices[..., None]
    found = []
    for place in np.ndindex(*vectors.shape[:-1]):
        taken = dict(zip(other_axes(len(shape), window_axes), place))
        batch = {axis: place[listing.index(source)] for axis, source in zip(batches, index_batches)}
        found.append((_box(taken, len(shape)), _box(batch, op.operand.rank), dict(zip(indexed, vectors[place]))))
    return found


def _box(fixed: dict[int, int], rank: int) -> tuple:
    return (*(slice(fixed[axis], fixed[axis] + 1) if axis in fixed else slice(None) for axis in range(rank)), ...)
