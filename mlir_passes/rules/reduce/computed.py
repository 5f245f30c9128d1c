"""Reductions that merge with the arithmetic before them."""

from mlir_passes.analysis.combiners import is_idempotent, is_identity
from mlir_passes.ir.attributes import DotAxes
from mlir_passes.ir.builder import Builder
from mlir_passes.ir.elements import NUMBER
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Add, Divide, Multiply, Negate
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.rule import rule
from mlir_passes.rules.reduce.moved import may_reorder
from mlir_passes.shapes.permutation import other_axes, permute

_SHARED = Decline("the operand has other users")
_NOT_A_SUM = Decline("it is not a sum from zero")


def _is_sum(op: Reduce) -> bool:
    return op.init.splat == 0 and op.combiner is Add


@rule("reduce-of-reduce", dynamic=True)
def reduce_of_reduce(op: Reduce, inner: Reduce, b: Builder) -> Outcome:
    """reduce(reduce(x)) -> reduce(x) over both sets of axes; float sums need `rounding`"""
    if not inner.has_one_user:
        return _SHARED
    combiner = op.combiner
    if combiner is None or inner.combiner is not combiner:
        return Decline("the bodies are not the same commutative op")
    if not is_identity(inner.init, combiner) and not (inner.init is op.init and is_idempotent(combiner, op.element)):
        return Decline("the inner init value counts")
    if not may_reorder(op, b):
        return Decline("it would reorder a sum or product of floats")
    dims = inner.dims + permute(other_axes(inner.operand.rank, inner.dims), op.dims)
    return b.like(op, (inner.operand, op.init), dims=tuple(sorted(dims)))


@rule("sum-of-dot", numerics=ROUNDING, dynamic=True)
def sum_of_dot(op: Reduce, dot: DotGeneral, b: Builder) -> Outcome:
    """sum(dot(x, y)) -> dot(x, y) with the summed batch axes contracted"""
    lhs_batch, rhs_batch, lhs_summed, rhs_summed = dot.axes
    if not op.dims or max(op.dims) >= len(lhs_batch):
        return Decline("it reduces an axis that is not a batch axis")
    if not dot.has_one_user:
        return _SHARED
    if not _is_sum(op):
        return _NOT_A_SUM
    kept, summed = other_axes(len(lhs_batch), op.dims), sorted(op.dims)
    axes = DotAxes(
        permute(lhs_batch, kept),
        permute(rhs_batch, kept),
        permute(lhs_batch, summed) + lhs_summed,
        permute(rhs_batch, summed) + rhs_summed,
    )
    return b.like(dot, dot.operands, op.shape, axes=axes)


@rule("sum-of-negate", numerics=ROUNDING, dynamic=True)
def sum_of_negate(op: Reduce, inner: Negate, b: Builder) -> Outcome:
    """sum(-x) -> -sum(x)"""
    if not inner.has_one_user:
        return _SHARED
    return b.negate(b.like(op, (inner.operand, op.init))) if _is_sum(op) else _NOT_A_SUM


@rule("sum-of-scaled", on=NUMBER, numerics=FAST)
def sum_of_scaled(op: Reduce, inner: Multiply | Divide, b: Builder) -> Outcome:
    """sum(x * s) -> sum(x) * s, and so for x / s, when s is the same along the summed axes"""
    if not inner.has_one_user:
        return _SHARED
    x, scale = inner.operands
    if not _is_same_along(scale, op.dims):
        if isinstance(inner, Divide) or not _is_same_along(x, op.dims):
            return Decline("no factor is the same along the summed axes")
        x, scale = scale, x
    element = op.element
    if not _is_sum(op) or (isinstance(inner, Divide) and element.is_int):
        return Decline("it is not a sum from zero, or the division truncates")
    if element.is_float and element.bits < 32:
        return Decline("a narrow float is scaled first to keep its sum in range")
    kept = other_axes(inner.rank, op.dims)
    if isinstance(scale, BroadcastInDim):
        source, places = scale.operand, scale.dims
        axes = [axis for axis, place in enumerate(places) if place in kept]
        source = b.reshape(source, permute(source.shape, axes))
        smaller = b.broadcast(source, op.shape, [kept.index(places[axis]) for axis in axes])
    else:
        smaller = b.splat(scale.splat, op.type)
    return b.elementwise(type(inner), b.like(op, (x, op.init)), smaller)


def _is_same_along(x: Value, dims: tuple[int, ...]) -> bool:
    if isinstance(x, BroadcastInDim):
        return all(size == 1 for size, place in zip(x.operand.shape, x.dims) if place in dims)
    return x.splat is not None
