"""Reductions that keep their axes, for back ends that broadcast only between equal ranks."""

from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import splat_like
from mlir_passes.shapes.reshape import without_unit_dims

group("structure", TUNE)

_MOST_OPS = 24


@rule("statistic-keeps-axes", enabled=False)
def statistic_keeps_axes(op: BroadcastInDim | Reshape, x: Elementwise, b: Builder) -> Outcome:
    """broadcast(f(reduce(x))) -> broadcast(f(reshape(reduce(x)))), so that the reduced axes stay, with size 1"""
    shape = _kept_shape(op)
    if shape is None:
        return None
    ops, reductions = [x], set()
    for each in ops:
        for operand in each.operands:
            if isinstance(operand, Reduce) and _shape_with_axes(operand) == shape:
                reductions.add(operand)
            elif isinstance(operand, Elementwise) and operand.shape == x.shape and len(ops) < _MOST_OPS:
                ops += [operand] * (operand not in ops)
            elif operand.splat is None or operand.shape != x.shape:
                return Decline("it reads more than splats and reductions over the new axes")
    if not reductions:
        return None
    if not all(user in ops or _kept_shape(user) == shape for y in (*ops, *reductions) for user in y.users):
        return Decline("a value is also needed without those axes")
    new: dict[Value, Value] = {}

    def kept(y: Value) -> Value:
        if y not in new:
            if y.splat is not None:
                new[y] = splat_like(y, tensor_type(shape, y.element), b)
            else:
                new[y] = b.like(y, list(map(kept, y.operands))) if isinstance(y, Elementwise) else b.reshape(y, shape)
        return new[y]

    return b.broadcast(kept(x), op.shape, range(op.rank))


def _kept_shape(op: Value) -> tuple[int, ...] | None:
    """The shape of the operand in the rank of the result, if the op adds axes and keeps the others in order."""
    if not isinstance(op, BroadcastInDim | Reshape) or op.rank <= op.operand.rank:
        return None
    if isinstance(op, Reshape):
        return op.shape if without_unit_dims(op.shape) == without_unit_dims(op.operand.shape) else None
    sizes = dict(zip(op.dims, op.operand.shape))
    return tuple(sizes.get(axis, 1) for axis in range(op.rank)) if list(op.dims) == sorted(op.dims) else None


def _shape_with_axes(op: Reduce) -> tuple[int, ...]:
    return tuple(1 if axis in op.dims else size for axis, size in enumerate(op.operand.shape))
