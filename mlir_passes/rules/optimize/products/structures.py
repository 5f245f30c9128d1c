"""Recognizing identity matrices, one-hot rows, diagonals and lookups of rows in the ops that frameworks emit."""

from typing import NamedTuple

import numpy as np

from mlir_passes.ir.ops.combining import Reduce, ReduceWindow, Scatter
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.elementwise import Add, Compare
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Gather
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Value


class Ramp(NamedTuple):
    """Integers that count up from `start` along one axis, and repeat along the others."""

    axis: int
    start: int


class Band(NamedTuple):
    """True where the position on `columns` is that on `rows` plus `offset`."""

    rows: int
    columns: int
    offset: int


class OneHot(NamedTuple):
    """True where the position on `axis` equals `indices`, whose own axes lie at `dims`."""

    indices: Value
    dims: tuple[int, ...]
    axis: int


def ramp_of(x: Value) -> Ramp | None:
    found = None
    if not x.element.is_int or not x.size:
        return None
    if isinstance(x, Iota):
        found = Ramp(x.dimension, 0)
    elif isinstance(x, BroadcastInDim) and isinstance(x.operand, Iota | Constant | Add):
        inner = ramp_of(x.operand)
        if inner and x.operand.shape[inner.axis] == x.shape[x.dims[inner.axis]]:
            found = Ramp(x.dims[inner.axis], inner.start)
    elif isinstance(x, Add) and isinstance(x.lhs, Iota) and x.rhs.splat is not None:
        found = Ramp(x.lhs.dimension, x.rhs.splat)
    elif isinstance(x, Constant) and x.size in x.shape and (start := _first_if_counting(x.array.ravel())) is not None:
        found = Ramp(x.shape.index(x.size), start)
    return found if found and found.start + x.shape[found.axis] - 1 <= x.element.highest else None


def _first_if_counting(numbers: np.ndarray) -> int | None:
    return int(numbers[0]) if (np.diff(numbers.astype(np.int64)) == 1).all() else None


def mask_of(x: Value) -> Band | OneHot | None:
    if isinstance(x, Constant):
        return _constant_band(x)
    if not isinstance(x, Compare) or x.direction != "EQ":
        return None
    left, right = ramp_of(x.lhs), ramp_of(x.rhs)
    if left and right:
        return Band(left.axis, right.axis, left.start - right.start) if left.axis != right.axis else None
    ramp, other = (left, x.rhs) if left else (right, x.lhs)
    if ramp and ramp.start == 0 and isinstance(other, BroadcastInDim) and list(other.dims) == sorted(other.dims):
        dims = tuple([axis for axis, size in zip(other.dims, other.operand.shape) if size != 1])
        return None if ramp.axis in dims else OneHot(other.operand, dims, ramp.axis)
    return None


def _constant_band(x: Constant) -> Band | None:
    """The first row and column tell weights apart, so that those are not read whole."""
    if x.rank != 2 or x.splat is not None or x.is_resource or not x.size:
        return None
    array = x.array
    (columns,), (rows,) = array[0].nonzero(), array[1:, 0].nonzero()
    if len(columns) + len(rows) != 1:
        return None
    offset = int(columns[0]) if len(columns) else -1 - int(rows[0])
    band = array.diagonal(offset)
    return Band(0, 1, offset) if (band == 1).all() and np.count_nonzero(array) == band.size else None


def _takes_whole_slices(op: Gather) -> bool:
    """Whether it takes one position on each indexed axis, and all of the others."""
    axes = op.axes
    return (
        not axes.operand_batching_dims
        and sorted(axes.start_index_map) == sorted(axes.collapsed_slice_dims)
        and all(
            op.sizes[axis] == size for axis, size in enumerate(op.operand.shape) if axis not in axes.start_index_map
        )
    )


def row_axis(op: Gather) -> int | None:
    """The axis in which it looks up whole rows."""
    return op.axes.start_index_map[0] if len(op.axes.start_index_map) == 1 and _takes_whole_slices(op) else None


def diagonal_starts(op: Gather) -> dict[int, int] | None:
    """Where a gather of a diagonal starts on each of its axes."""
    indices, indexed = op.indices, op.axes.start_index_map
    if len(indexed) < 2 or indices.rank != 2 or op.axes.index_vector_dim != 1 or not _takes_whole_slices(op):
        return None
    starts: list[int | None]
    if indices.is_constant and indices.size:
        starts = [_first_if_counting(column) for column in indices.array.T]
    else:
        starts = []
        for part in indices.operands if isinstance(indices, Concatenate) and indices.dimension == 1 else [indices]:
            ramp = ramp_of(part)
            starts += [ramp.start if ramp and ramp.axis == 0 else None] * part.shape[1]
    room = [op.operand.shape[axis] - indices.shape[0] for axis in indexed]
    found = {
        axis: start for axis, start, most in zip(indexed, starts, room) if start is not None and 0 <= start <= most
    }
    return found if len(found) == len(indexed) else None


def is_sum(op: Reduce | ReduceWindow) -> bool:
    return op.init.splat == 0 and op.combiner is Add and op.operand.element is op.element


def segment_axis(op: Scatter) -> int | None:
    """The axis along which it adds whole rows into zeros."""
    axes = op.axes
    if op.operand.splat != 0 or op.combiner is not Add or axes.input_batching_dims:
        return None
    if len(axes.inserted_window_dims) != 1 or axes.inserted_window_dims != axes.scatter_dims_to_operand_dims:
        return None
    (axis,) = axes.inserted_window_dims
    row = op.shape[:axis] + op.shape[axis + 1 :]
    return axis if row == tuple([op.updates.shape[each] for each in axes.update_window_dims]) else None


def is_pointwise(op: Convolution) -> bool:
    """Whether it is a dot over the features."""
    return (
        op.feature_groups == op.batch_groups == 1
        and all(op.rhs.shape[axis] == 1 for axis in op.axes.kernel_spatial)
        and all(step == 1 for step in (op.strides or ()) + (op.lhs_dilation or ()))
        and not any(low or high for low, high in op.padding or ())
    )
