"""Where a value is zero whatever the inputs are, if those are finite. Arrays have size 1 on axes that only repeat."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from mlir_passes.bindings.dense import compact
from mlir_passes.evaluate.addressing import padded
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.values import Op, Value

_DEEPEST, _MOST_ELEMENTS = 24, 1 << 25
_ON_INTEGERS: dict[Any, Callable[..., np.ndarray]] = {
    **{name: getattr(operator, name.lower()) for name in ("EQ", "NE", "LT", "LE", "GT", "GE")},
    **{ew.Add: operator.add, ew.Subtract: operator.sub, ew.And: operator.and_, ew.Or: operator.or_},
}


def known_elements(x: Value, depth: int = _DEEPEST) -> np.ndarray | None:
    """Those of a constant, or of a mask that iotas give."""
    if isinstance(x, Constant):
        return None if x.is_resource or x.size > _MOST_ELEMENTS else compact(x.array)
    if isinstance(x, Iota) and x.element.is_int:
        shape = [size if axis == x.dimension else 1 for axis, size in enumerate(x.shape)]
        return np.arange(x.shape[x.dimension]).astype(x.element.dtype).reshape(shape)
    if not depth or not isinstance(x, Op) or not x.operands:
        return None
    if isinstance(x, ew.Convert) and x.operand.element.is_bool:
        flags = known_elements(x.operand, depth - 1)
        return None if flags is None else flags.astype(x.element.dtype)
    function = _ON_INTEGERS.get(x.direction if isinstance(x, ew.Compare) else type(x))
    is_computed = function and not x.operands[0].element.is_inexact and x.size <= _MOST_ELEMENTS
    if not (is_computed or isinstance(x, mv.BroadcastInDim | mv.Transpose)):
        return None
    arrays: list[Any] = []
    for operand in x.operands:
        arrays.append(known_elements(operand, depth - 1))
        if arrays[-1] is None:
            return None
    return function(*arrays) if function else _moved(x, arrays)


def is_identity(matrices: Value) -> bool:
    """Whether its last two axes that are longer than 1 hold identity matrices."""
    source = matrices.operand if isinstance(matrices, mv.Reshape) else matrices
    known = known_elements(source) if source.size <= _MOST_ELEMENTS else None
    if known is None:
        return False
    long = np.broadcast_to(known, source.shape).reshape(matrices.shape).squeeze()
    return long.ndim >= 2 and bool((long == np.eye(long.shape[-2], long.shape[-1], dtype=bool)).all())


def nonzeros(matrices: Value) -> np.ndarray:
    """One square of flags for the whole batch: where some matrix may not be zero."""
    flags = _Flags().of(matrices, _DEEPEST)
    return np.broadcast_to(flags.any(tuple(range(flags.ndim - 2))), matrices.shape[-2:])


class _Flags(dict[Value, np.ndarray]):
    def of(self, x: Value, depth: int) -> np.ndarray:
        if x not in self:
            found = self._found(x, depth - 1) if depth and isinstance(x, Op) and x.is_static and x.size else None
            self[x] = np.ones([1] * x.rank, bool) if found is None or found.all() else found
        return self[x]

    def _found(self, op: Op, depth: int) -> np.ndarray | None:
        if (known := known_elements(op)) is not None:
            return known != 0
        if isinstance(op, ew.Select):
            sides = [self.of(x, depth) for x in op.operands[1:]]
            if (mask := known_elements(op.pred)) is not None:
                return np.where(mask, *sides)
            # A factorization that fails is NaN throughout, and its diagonal says so.
            is_whole = not op.pred.rank or isinstance(op.pred, mv.BroadcastInDim)
            return sides[0] if is_whole and op.on_false.splat != op.on_false.splat else sides[0] | sides[1]
        if isinstance(op, ew.Add | ew.Subtract | ew.Multiply):
            return reduce(
                np.logical_and if isinstance(op, ew.Multiply) else np.logical_or,
                (self.of(x, depth) for x in op.operands),
            )
        if isinstance(op, ew.Negate | ew.Convert | ew.Sqrt | ew.Divide):
            return self.of(op.operands[0], depth)
        if isinstance(op, mv.BroadcastInDim | mv.Transpose | mv.Reshape | mv.Slice | mv.Pad | mv.Concatenate):
            flags = [self.of(x, depth) for x in op.operands]
            return None if all(each.all() for each in flags) else _moved(op, flags)
        if isinstance(op, Scatter) and op.several_results is None and (marks := _entries_written(op)) is not None:
            return self.of(op.operand, depth) | marks
        return None


def _entries_written(op: Scatter) -> np.ndarray | None:
    """For a scatter of single entries of matrices, at known places within them."""
    last, axes, indices = (op.rank - 2, op.rank - 1), op.axes, op.indices
    is_by_entries = axes.scatter_dims_to_operand_dims == axes.inserted_window_dims == last
    known = known_elements(indices) if is_by_entries and axes.index_vector_dim == indices.rank - 1 else None
    if known is None or op.size > _MOST_ELEMENTS:
        return None
    places = np.broadcast_to(known, indices.shape).reshape(-1, 2)
    if ((places < 0) | (places >= op.shape[-2:])).any():
        return None
    marks = np.zeros([1] * (op.rank - 2) + list(op.shape[-2:]), bool)
    marks[..., places[:, 0], places[:, 1]] = True
    return marks


def _moved(op: Op, arrays: list[np.ndarray]) -> np.ndarray | None:
    if isinstance(op, mv.Transpose):
        return arrays[0].transpose(op.permutation)
    if isinstance(op, mv.BroadcastInDim):
        return compact(op.applied_to(arrays[0]))
    if max(x.size for x in (op, *op.operands)) > _MOST_ELEMENTS:
        return None
    whole = [np.broadcast_to(array, x.shape) for array, x in zip(arrays, op.operands)]
    if isinstance(op, mv.Concatenate):
        return np.concatenate(whole, op.dimension)
    if isinstance(op, mv.Pad):
        return padded(whole[0], whole[1], op.shape, op.low, op.interior)
    return whole[0][tuple(map(slice, *op.attrs))] if isinstance(op, mv.Slice) else whole[0].reshape(op.shape)
