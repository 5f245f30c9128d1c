"""The sharding of an op's result from those of its operands. Dimensions that share a factor share a split."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from mlir_passes.datatypes.sharding import Mesh, Sharding, Split
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op
from mlir_passes.shapes.permutation import other_axes


class Derived(NamedTuple):
    """`sharding` is None if the operands do not decide it. `sent` counts the elements in collectives."""

    sharding: Sharding | None
    sent: int = 0


class _Conflict(Exception):
    """An operand must be gathered or split anew."""


def derive(op: Op, operands: Sequence[Sharding], mesh: Mesh) -> Derived:
    try:
        result, summed = _factors(op, operands, mesh)
        axes = [axis for split in (*result, *summed) for axis in split or ()]
        if len(set(axes)) < len(axes):
            raise _Conflict
    except _Conflict:
        return Derived(None, sum(x.size or 0 for x, sharding in zip(op.operands, operands) if any(sharding)))
    return Derived(tuple(result), (op.size or 0) * len(op.results) if any(summed) else 0)


def _factors(op: Op, operands: Sequence[Sharding], mesh: Mesh) -> tuple[Sequence[Split], Sequence[Split]]:
    """The splits of the result's dimensions, and those of the dimensions that it sums over."""
    if not operands:
        return [None] * op.rank, ()
    first = operands[0]
    if isinstance(op, Elementwise):
        return _joined(each for each in operands if len(each) == op.rank), ()
    if isinstance(op, mv.BroadcastInDim):
        kept = {dim: split for dim, split, size in zip(op.dims, first, op.operand.shape) if size != 1}
        return [() if size == 1 else kept.get(dim) for dim, size in enumerate(op.shape)], ()
    if isinstance(op, mv.Transpose):
        return [first[axis] for axis in op.permutation], ()
    if isinstance(op, mv.Reshape) and op.is_static and op.size:
        return _reshaped(op.operand.shape, first, op.shape, mesh), ()
    if isinstance(op, Reduce):
        joined = _joined(operands[: len(op.inputs)])
        return [joined[axis] for axis in other_axes(len(joined), op.dims)], [joined[axis] for axis in op.dims]
    if isinstance(op, DotGeneral):
        lhs_batch, rhs_batch, lhs_summed, rhs_summed = op.axes
        batch = [_agreed([first[i], operands[1][j]]) for i, j in zip(lhs_batch, rhs_batch)]
        summed = [_agreed([first[i], operands[1][j]]) for i, j in zip(lhs_summed, rhs_summed)]
        return [*batch, *(first[i] for i in op.lhs_free), *(operands[1][j] for j in op.rhs_free)], summed
    if (moved := _moved_axes(op)) is not None:
        joined = _joined(each for each in operands if len(each) == op.rank)
        if any(joined[axis] for axis in moved):
            raise _Conflict
        return joined, ()
    if isinstance(op, mv.Gather) and not any(first) and not op.axes.operand_batching_dims:
        batch_splits = (split for axis, split in enumerate(operands[1]) if axis != op.axes.index_vector_dim)
        return [() if axis in op.axes.offset_dims else next(batch_splits) for axis in range(op.rank)], ()
    if any(map(any, operands)):
        raise _Conflict
    return [()] * op.rank, ()


def _moved_axes(op: Op) -> Sequence[int] | None:
    """For an op that keeps the rank, the axes along which elements change place."""
    if isinstance(op, mv.Slice | mv.DynamicSlice):
        return [axis for axis in range(op.rank) if op.shape[axis] != op.operand.shape[axis]]
    if isinstance(op, mv.DynamicUpdateSlice):
        return [axis for axis in range(op.rank) if op.shape[axis] != op.update.shape[axis]]
    if isinstance(op, mv.Pad):
        return [axis for axis, amounts in enumerate(zip(op.low, op.high, op.interior)) if any(amounts)]
    if isinstance(op, mv.Concatenate):
        return [op.dimension]
    return op.dims if isinstance(op, mv.Reverse) else None


def _joined(shardings: Iterable[Sharding]) -> list[Split]:
    return [_agreed(splits) for splits in zip(*shardings)]


def _agreed(splits: Sequence[Split]) -> Split:
    """A device takes its part of a dimension that it holds whole, and needs nothing sent."""
    wanted = set(filter(None, splits))
    if len(wanted) > 1:
        raise _Conflict
    return wanted.pop() if wanted else () if () in splits else None


def _reshaped(old: Sequence[int], sharding: Sharding, new: Sequence[int], mesh: Mesh) -> list[Split]:
    """A split passes to the new dimension that starts where the old one does, if it divides that."""
    starts = {prod(old[:axis]): axis for axis, size in enumerate(old) if size != 1}
    result: list[Split] = []
    for axis, size in enumerate(new):
        source = starts.pop(prod(new[:axis]), None) if size != 1 else None
        split = () if source is None else sharding[source]
        if size % mesh.parts(split) or (source is not None and old[source] % mesh.parts(split)):
            raise _Conflict
        result.append(split)
    if any(sharding[axis] for axis in starts.values()):
        raise _Conflict
    return result
