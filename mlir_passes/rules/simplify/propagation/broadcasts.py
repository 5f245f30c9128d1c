"""Elementwise work on repeated elements, done once before they are repeated."""

from math import prod

from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.propagation.arrangements import Ints
from mlir_passes.shapes.permutation import permute
from mlir_passes.shapes.reshape import without_unit_dims

group("propagation")

# One more op is a fair price for this many times less work.
_WORTH_AN_OP = 4


@rule("elementwise-before-broadcast", any_operand=BroadcastInDim, all_operands=BroadcastInDim | Constant)
def elementwise_before_broadcast(op: Elementwise, b: Builder) -> Outcome:
    """f(broadcast(x), broadcast(y)) -> broadcast(f(x, y)), when some axis repeats in all operands"""
    spread = [x for x in dict.fromkeys(op.operands) if x.splat is None and x.type.shape]
    if not spread or not op.size or not all(isinstance(x, BroadcastInDim) for x in spread):
        return Decline("an operand is a constant whose elements differ")
    repeated: list[BroadcastInDim] = spread  # type: ignore[assignment]
    shape, dims = common_source(repeated)
    if prod(shape) == op.size:
        return Decline("no axis repeats in all operands")
    added = 1 + sum((not fits(x, shape, dims)) - x.has_one_user for x in repeated if not x.is_constant)
    if added > (op.size >= _WORTH_AN_OP * prod(shape)):
        return Decline("it would add ops to save little work")
    operands = [x if x.shape != op.shape else narrowed(x, shape, dims, b) for x in op.operands]
    return b.broadcast(b.like(op, operands, shape), op.shape, dims)


def varying_axes(x: BroadcastInDim) -> Ints:
    """The axes of the result along which the elements differ, in the order of the operand's."""
    return tuple([axis for axis, size in zip(x.dims, x.operands[0].type.shape) if size != 1])


def common_source(broadcasts: list[BroadcastInDim]) -> tuple[Ints, Ints]:
    """The smallest shape from which all could be broadcast, and its dims. One of their operands has it if possible."""
    axes = {axis for x in broadcasts for axis in varying_axes(x)}
    for x in sorted(broadcasts, key=lambda x: (x.is_constant, x.operand.rank)):
        if len(varying_axes(x)) == len(axes):
            return x.operand.shape, x.dims
    dims = tuple(sorted(axes))
    return permute(broadcasts[0].shape, dims), dims


def fits(x: BroadcastInDim, shape: Ints, dims: Ints) -> bool:
    """Whether the operand of `x` is already what `narrowed` would make."""
    return x.operand.shape == shape and varying_axes(x) == tuple([a for a, size in zip(dims, shape) if size != 1])


def narrowed(x: Value, shape: Ints, dims: Ints, b: Builder) -> Value:
    """The tensor of `shape` whose broadcast along `dims` is `x`, a splat or a broadcast."""
    if x.splat is not None:
        return b.splat(x.array.flat[0], tensor_type(shape, x.element))
    assert isinstance(x, BroadcastInDim)
    source, places = x.operand, [dims.index(axis) for axis in varying_axes(x)]
    if source.size == prod(shape) and places == sorted(places):
        return b.reshape(source, shape)
    if set(x.dims) <= set(dims):
        return b.broadcast(source, shape, [dims.index(axis) for axis in x.dims])
    return b.broadcast(b.reshape(source, without_unit_dims(source.shape)), shape, places)
