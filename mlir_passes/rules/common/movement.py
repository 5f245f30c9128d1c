"""What the rules that move data share: slices and pads in terms of ranges, and who reads a value."""

from collections.abc import Mapping, Sequence
from math import copysign

from mlir_passes.datatypes.elements import ELEMENTS, I1
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Pad, Reshape, Transpose
from mlir_passes.ir.values import Op, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline
from mlir_passes.rewrite.builder import Builder

SHARED = Decline("the operand has other users")
EMPTY = Decline("there are no elements")
# To rebuild a wider concatenate for each operand that it gains or loses would take quadratic time.
WIDE = 128
_MOST_SIBLINGS = 16

_MOST_INTERLEAVED, _LONG_PIECE = 8, 1024


def only_user(x: Value) -> Op | None:
    return x.uses[0][0] if x.use_count == 1 else None


def is_reshaped(x: Value) -> bool:
    """Whether all that reads `x` is a reshape, which would absorb another at no cost."""
    return isinstance(only_user(x), Reshape)


def absorbs_broadcast(x: Value) -> bool:
    """Whether all that reads `x` is an op that most broadcasts merge with."""
    return isinstance(only_user(x), Reshape | BroadcastInDim)


def is_private(op: Reshape | Transpose) -> bool:
    """Whether `op` has one user, and will gain no more by merging with an equal op that is yet to be visited."""
    x = op.operand
    if not op.has_one_user or x.use_count > _MOST_SIBLINGS:
        return False
    return x.use_count == 1 or all(other is op or other.identity() != op.identity() for other, _ in x.uses)


def whole(x: Value) -> list[range]:
    return list(map(range, x.type.shape))


def take(b: Builder, x: Value, box: Sequence[range]) -> Value:
    """The slice of `x` at these indices, of which each axis has some. Equal slices get one spelling."""
    strides = [taken.step if len(taken) > 1 else 1 for taken in box]
    return b.slice(x, [taken.start for taken in box], [taken[-1] + 1 for taken in box], strides)


def place(b: Builder, x: Value, fill: Value, box: Sequence[range], shape: Sequence[int]) -> Value:
    """The pad to `shape` that puts `x` at these indices."""
    high = [size - 1 - taken[-1] for size, taken in zip(shape, box)]
    interior = [taken.step - 1 if len(taken) > 1 else 0 for taken in box]
    return b.pad(x, fill, [taken.start for taken in box], high, interior)


def varying_axes(op: BroadcastInDim) -> dict[int, int]:
    """For each axis of the result that is no mere repeat, the axis of the operand."""
    shape = op.operands[0].type.shape
    return {dim: axis for axis, dim in enumerate(op.dims) if shape[axis] != 1}


def spread(b: Builder, x: Value, shape: Sequence[int], dims: Mapping[int, int]) -> Value:
    """The broadcast that puts each axis of `x` longer than 1 at `dims[axis]`. The rank of `x` must fit."""
    free = [dim for dim in range(len(shape)) if dim not in dims.values()]
    placed: list[int] = []
    for axis in range(x.rank):
        if axis in dims:
            placed.append(dims[axis])
        else:
            # A unit axis may go anywhere, but back ends prefer ascending dims.
            placed.append(next((dim for dim in free if not placed or dim > placed[-1]), free[-1]))
            free.remove(placed[-1])
    return b.broadcast(x, shape, placed)


def is_uniform(x: Value) -> bool:
    """Whether `x` is a splat or the broadcast of a scalar."""
    return x.splat is not None or (isinstance(x, BroadcastInDim) and not x.dims)


def scalar_of(b: Builder, x: Value) -> Value:
    """The scalar that a uniform value repeats."""
    if isinstance(x, BroadcastInDim) and not x.dims:
        return x.operand
    return b.constant(x.array[(0,) * x.rank + (...,)], x.element)


def adds_nothing(b: Builder, x: Value) -> bool:
    """Whether `y + x` may become `y`. That is exact for -0.0, while +0.0 changes the sign of a -0.0."""
    if x.splat != 0:
        return False
    return b.allows(ROUNDING, x.element) or (x.element.is_float and copysign(1, x.splat) < 0)


def only_extends(pad: Pad, axis: int) -> bool:
    """Whether it only adds a constant at the ends of this axis."""
    edges = pad.low + pad.high
    on_axis = pad.low[axis] + pad.high[axis]
    return pad.fill.is_constant and not any(pad.interior) and min(edges) >= 0 and sum(edges) == on_axis


def is_few_long_pieces(op: Concatenate) -> bool:
    """XLA interleaves these with vectors if a transpose follows the join, and not if they are joined as columns."""
    count = len(op.operands)
    is_thin = op.is_static and all(x.shape[op.dimension] == 1 for x in op.operands)
    return is_thin and 1 < count <= _MOST_INTERLEAVED and op.size >= count * _LONG_PIECE


def hides_its_pieces(op: Concatenate, length: int) -> bool:
    """Whether a join of this length in place of `op` has a transposing kernel find out each element's piece."""
    moves_last = any(isinstance(user, Transpose) and user.permutation[-1] == op.dimension for user in op.users)
    return moves_last and length != op.shape[op.dimension]


def behind_barrier(b: Builder, x: Value) -> Value:
    """`x`, such that neither we nor a back end merge what makes it with what reads it."""
    return b.foreign("stablehlo.optimization_barrier", [x], x.type)


def stored(b: Builder, x: Value, apart: bool = False) -> Value:
    return all_stored(b, [x], apart)[0]


def all_stored(b: Builder, values: Sequence[Value], apart: bool = False) -> Sequence[Value]:
    """They pass through a loop that makes no trip, which XLA cannot know. Older releases fuse across a barrier.

    A kernel of small ops that held the loop alone would copy them. No such kernel holds an f16, so that is the type
    of the loop's flag if a value is too large for one, or is wanted `apart`.
    """
    if not (apart or b.figures.fusion_break):
        return [behind_barrier(b, x) for x in values]
    apart = apart or any(x.size * x.element.bits / 8 > b.figures.one_kernel_bytes for x in values)
    never = b.scalar(0, ELEMENTS["f16"]) if apart else b.scalar(False, I1)
    types = [never.type, *(x.type for x in values)]
    regions = [
        (types, lambda state: [b.convert(state[0], I1)]),
        (types, lambda _: [never, *(b.splat(0, x.type) for x in values)]),
    ]
    results: Sequence[Value] = b.op(While, [behind_barrier(b, never), *values], types, regions=regions).results[1:]
    return results
