"""The sharding of an op's result from those of its operands. Dimensions that share a factor share a split."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from mlir_passes.datatypes.sharding import Mesh, Sharding, Split
from mlir_passes.ir.axes import Factors, Role, differing
from mlir_passes.ir.ops.movement import DynamicSlice, DynamicUpdateSlice
from mlir_passes.ir.values import Op, Opaque
from mlir_passes.shapes import ShapeError


class Derived(NamedTuple):
    """`sharding` is None if the operands do not decide it. `sent` counts the elements in collectives."""

    sharding: Sharding | None
    sent: int = 0


class Conflict(Exception):
    """An operand must be gathered or split anew."""


def split_factors(op: Op) -> Factors | None:
    """XLA gathers the whole operand of a transform or a custom call, whatever that does to axes."""
    if isinstance(op, Opaque) or not all(x.type.is_plain for x in (*op.results, *op.operands)):
        return None
    try:
        return op.factors(attrgetter("shape"))
    except ShapeError:
        return None


def derive(op: Op, operands: Sequence[Sharding], mesh: Mesh) -> Derived:
    if isinstance(op, DynamicSlice) and op.is_static:
        cut = differing(op.shape, op.operand.shape)
        if any(operands[0][axis] for axis in cut):
            # XLA gathers the operand along these axes.
            return Derived(
                tuple([() if axis in cut else split for axis, split in enumerate(operands[0])]), op.operand.size
            )
    if isinstance(op, DynamicUpdateSlice) and op.is_static:
        # Each device writes a row if it holds it.
        rows = [axis for axis in differing(op.shape, op.update.shape) if op.update.shape[axis] == 1]
        if any(operands[0][axis] for axis in rows):
            whole = tuple([() if axis in rows else split for axis, split in enumerate(operands[0])])
            rest, sent = derive(op, [whole, *operands[1:]], mesh)
            is_kept = rest is not None and all(axis in rows or each == whole[axis] for axis, each in enumerate(rest))
            return Derived(operands[0] if is_kept else None, sent)
    try:
        result, summed = _splits(op, operands, mesh)
        axes = [axis for split in (*result, *summed) for axis in split or ()]
        if len(set(axes)) < len(axes):
            raise Conflict
    except Conflict:
        return Derived(None, sum(x.size or 0 for x, sharding in zip(op.operands, operands) if any(sharding)))
    return Derived(tuple(result), (op.size or 0) * len(op.results) if any(summed) else 0)


def _splits(op: Op, operands: Sequence[Sharding], mesh: Mesh) -> tuple[Sequence[Split], Sequence[Split]]:
    """The splits of the result's dimensions, and those of the dimensions that it sums over."""
    factors, shape = split_factors(op), op.results[0].shape
    if factors is None:
        if any(map(any, operands)):
            raise Conflict
        return [() if operands else None] * len(shape), ()
    met: dict[int, list[Split]] = {}
    for x, own, sharding in zip(op.operands, factors.operands, operands):
        for factor, size, split in zip(own, x.shape, sharding):
            role = factors.role(factor)
            if split and role is Role.REGROUPED and factor < factors.rank:
                if None in (size, shape[factor]) or size % mesh.parts(split) or shape[factor] % mesh.parts(split):
                    raise Conflict
            elif split and role not in (Role.PASSED, Role.SUMMED):
                raise Conflict
            met.setdefault(factor, []).append(split)
    result = [
        agreed(met[factor]) if factor in met else () if size == 1 or factors.role(factor) is Role.REGROUPED else None
        for factor, size in enumerate(shape)
    ]
    return result, [agreed(splits) for factor, splits in met.items() if factor >= factors.rank]


def joined(shardings: Iterable[Sharding]) -> Sharding:
    return tuple([agreed(splits) for splits in zip(*shardings)])


def agreed(splits: Sequence[Split]) -> Split:
    """A device takes its part of a dimension that it holds whole, and needs nothing sent."""
    wanted = set(filter(None, splits))
    if len(wanted) > 1:
        raise Conflict
    return wanted.pop() if wanted else () if () in splits else None
