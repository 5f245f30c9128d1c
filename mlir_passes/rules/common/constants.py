"""What a fold reads, and how much it may write.

A value's *stored shape* is its shape with each axis that only repeats cut to size 1. Folds work out that of their
result first, so that one which is too large declines before any data is decoded.
"""

from collections.abc import Sequence
from math import prod

import numpy as np

from mlir_passes.bindings.dense import compact
from mlir_passes.datatypes.types import Shape, Type
from mlir_passes.evaluate.conversion import convert
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim
from mlir_passes.ir.ops.movement import BroadcastInDim, Slice
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.base import Decline
from mlir_passes.rewrite.builder import Builder

# What may make an operand of a fold. For a broadcast, `is_known` has the last word.
Known = Constant | BroadcastInDim | Iota
# Folds are tried before other rules, which would only rearrange the constants.
PRIORITY = 100
_MOST_PARTS = 128

TOO_LARGE = Decline("the constant would exceed the fold limit, and the data that it replaces")


def source_of(x: Value) -> Value:
    return x.operands[0] if type(x) is BroadcastInDim else x


def is_known(op: Op, b: Builder) -> bool:
    """Whether the op has elements, and each operand is a constant or a small iota, or a broadcast of one."""
    for x in op.operands:
        if type(x) is BroadcastInDim:
            x = x.operands[0]
        if type(x) is not Constant and (type(x) is not Iota or x.shape[x.dimension] > b.fold_limit):
            return False
    return op.type.size != 0


def stored_shape(x: Value) -> Shape:
    if isinstance(x, BroadcastInDim):
        sizes = dict(zip(x.dims, stored_shape(x.operand)))
        return tuple(sizes.get(axis, 1) if size else 0 for axis, size in enumerate(x.shape))
    if isinstance(x, Iota):
        return tuple(size if axis == x.dimension or not size else 1 for axis, size in enumerate(x.shape))
    return x.shape if x.splat is None else (1,) * x.rank


def elements(x: Value) -> np.ndarray:
    """All the elements of a known value, as a view in which repeats take no memory."""
    if isinstance(x, BroadcastInDim):
        return x.applied_to(elements(x.operand))
    if not isinstance(x, Iota):
        return x.array
    count = x.shape[x.dimension]
    if x.element.is_int and count > x.element.highest + 1:
        raise Unsupported("the iota overflows its element type")
    ramp = convert(np.arange(count), x.element)
    return np.broadcast_to(ramp.reshape([count if axis == x.dimension else 1 for axis in range(x.rank)]), x.shape)


def stored_elements(x: Value) -> np.ndarray:
    return compact(elements(x))


def one_element(x: Value) -> np.ndarray:
    """The element of a splat as an array of one, which unlike a Python number keeps every bit."""
    return (x.operands[0] if isinstance(x, DynamicBroadcastInDim) else source_of(x)).array.flat[:1]


def splat_like(x: Value, type_: Type, b: Builder) -> Value:
    """The splat `x` in another shape. A NaN goes through an array, which keeps its payload."""
    value = x.splat
    return b.splat(value, type_) if value == value else b.dense(one_element(x), type_)


def fits(op: Op, stored: Sequence[int], b: Builder) -> bool:
    """Whether a result of this stored shape is small, or no larger than the constants that go with the op."""
    count = prod(stored)
    if count <= b.fold_limit:
        return True
    sources = {source_of(x) for x in op.operands if x.has_one_user}
    if isinstance(op, Slice) and _is_cut_into_parts(op.operand):
        return True
    dying = [x for x in sources if isinstance(x, Constant) and x.has_one_user]
    return count * op.element.bits <= sum(x.stored_size * x.element.bits for x in dying)


def _is_cut_into_parts(x: Value) -> bool:
    """Whether a constant is only sliced, into no more than it holds. It goes when the last slice folds."""
    if not isinstance(x, Constant) or x.use_count > _MOST_PARTS:
        return False
    return all(isinstance(user, Slice) for user in x.users) and sum(user.size for user in x.users) <= x.stored_size


def cut_repeats(array: np.ndarray, stored: Sequence[int]) -> np.ndarray:
    """The array with only its first element along each axis whose stored size is 1."""
    return array[(*(slice(1) if size == 1 else slice(None) for size in stored), ...)]


def folded(op: Op, stored: np.ndarray, b: Builder) -> Value:
    """The constant for the op's result, from its stored elements."""
    if stored.size == 1:
        return b.dense(stored, op.type)
    return b.constant(np.broadcast_to(stored, op.shape), op.element)
