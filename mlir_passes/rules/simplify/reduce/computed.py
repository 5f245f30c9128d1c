"""Reductions that merge with the arithmetic before them."""

from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import NUMBER
from mlir_passes.ir.combiners import is_idempotent, is_identity, is_narrow, is_order_free
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Add, Commutative, Divide, Multiply, Negate
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.sums import NARROW_SUM
from mlir_passes.rules.simplify.reduce.factors import NARROW, shared_factor, spread_over
from mlir_passes.rules.simplify.reduce.moved import may_reorder
from mlir_passes.shapes.permutation import other_axes, permute

group("reduce")

_SHARED = Decline("the operand has other users")
_NOT_A_SUM = Decline("it is not a sum from zero")

# Up to this many elements, starting a reduction costs more than writing its input.
_SMALL = 256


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
    if not (is_order_free(combiner, op.element) or is_identity(op.init, combiner)):
        return Decline("small terms would be lost one by one in a large init value")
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
    if is_narrow(op.element):
        return NARROW_SUM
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
    if inner.use_count != 1:
        return _SHARED
    # The factor may also be one product further in, as in the gradient of softmax.
    for scaled in (inner, *inner.operands) if isinstance(inner, Multiply) else (inner,):
        factor = shared_factor(scaled, op.dims)
        if factor is not None:
            break
    else:
        return Decline("no factor is the same along the summed axes")
    if not _is_sum(op):
        return _NOT_A_SUM
    if is_narrow(op.element):
        return NARROW
    assert isinstance(scaled, Multiply | Divide)
    terms = scaled.other(factor)
    if scaled is not inner:
        terms = b.multiply(terms, inner.other(scaled))
    new_axis = {axis: place for place, axis in enumerate(other_axes(inner.rank, op.dims))}
    return b.elementwise(type(scaled), b.like(op, (terms, op.init)), spread_over(op.type, factor, new_axis, b))


@rule("merge-reductions", all_operands=Reduce)
def merge_reductions(op: Commutative, b: Builder) -> Outcome:
    """sum(x) + sum(y) -> sum(x + y), and so for other combiners, when x and y are small; float sums need `fast`"""
    lhs, rhs = op.operands
    assert isinstance(lhs, Reduce) and isinstance(rhs, Reduce)
    if lhs.operand.type is not rhs.operand.type or lhs.dims != rhs.dims or lhs.operand.size > _SMALL:
        return Decline("the inputs differ in shape or axes, or are large")
    if lhs.use_count != 1 or rhs.use_count != 1:
        return _SHARED
    combiner = type(op)
    if lhs.combiner is not combiner or rhs.combiner is not combiner or not is_identity(rhs.init, combiner):
        return Decline("the reductions do not both combine with this op, from its identity")
    # Two finite sums may have terms that overflow when they meet.
    if not (may_reorder(lhs, b) and (is_order_free(combiner, op.element) or b.allows(FAST, op.element))):
        return Decline("it would regroup a sum or product of floats")
    return b.like(lhs, (b.elementwise(combiner, lhs.operand, rhs.operand), lhs.init))
