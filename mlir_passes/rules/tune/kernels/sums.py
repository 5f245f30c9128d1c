"""Sums of a few terms. A library takes longer to start on each than to add it up, and nothing fuses with it."""

from functools import reduce
from itertools import product
from math import prod

from mlir_passes.analysis.cost.ops import dot_sizes
from mlir_passes.analysis.sizes.stand_ins import shape_of
from mlir_passes.datatypes.elements import NUMBER
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.combiners import is_identity, is_narrow, is_order_free
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Add, Elementwise, Exponential
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.numerics import EXACT
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import FUSE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import one_element
from mlir_passes.rules.common.sums import NARROW_SUM
from mlir_passes.shapes.permutation import other_axes

group("tune-short-sums", FUSE)

# Each term is a few ops to compile.
_MOST_TERMS, _DEEPEST_TERM = 16, 3
_MOST_IN_MATRIX, _MOST_IN_STACK = 8, 4
_LONG = Decline("the sum has too many terms, or none")


@rule("dot-as-terms", on=NUMBER, enabled=False)
def dot_as_terms(op: DotGeneral, b: Builder) -> Outcome:
    """dot(x, y) -> x[..., 0] * y[0] + x[..., 1] * y[1] + ..."""
    if not 0 < dot_sizes(op)[3] <= _MOST_TERMS or not op.size:
        return _LONG
    if not op.lhs.element is op.rhs.element is op.element:
        return Decline("the product changes the element type")

    def form() -> Value:
        sides = []
        for x, summed, own in zip(op.operands, op.axes[2:], op.factors(shape_of).operands):
            dims = [factor for factor in own if factor < op.rank]
            sides.append([b.broadcast(term, op.shape, dims) for term in _terms(x, summed, 0, b)])
        return _from_zero(reduce(b.add, map(b.multiply, *sides)), op, b)

    return _objection(op, b) or Cheapest(form)


@rule("reduce-as-terms", enabled=False)
def reduce_as_terms(op: Reduce, b: Builder) -> Outcome:
    """sum(x) -> x[..., 0] + x[..., 1] + ..., and so for other combiners"""
    combiner = op.combiner
    if not 0 < prod(op.operand.shape[axis] for axis in op.dims) <= _MOST_TERMS or not op.size:
        return _LONG
    if combiner is None:
        return Decline("the body is not one commutative op")
    if op.operand.rank - 1 in op.dims and op.operand.shape[-1] == _MOST_TERMS < op.size:
        return Decline("each row fills a vector")
    if _slows_exponentials(op, b):
        return Decline("exponentials of the same rows would no longer be vectorized")

    def form() -> Value:
        terms = _terms(op.operand, op.dims, _DEEPEST_TERM, b)
        if not is_identity(op.init, combiner):
            terms.insert(0, b.broadcast(op.init, op.shape))
        total = reduce(lambda x, y: b.elementwise(combiner, x, y), terms)
        return _from_zero(total, op, b) if combiner is Add else total

    return (None if is_order_free(combiner, op.element) else _objection(op, b)) or Cheapest(form)


def _slows_exponentials(op: Reduce, b: Builder) -> bool:
    """As in a softmax. With the sum they are one fast kernel; apart, they stay fast only on many very short rows."""
    x = op.operand
    most = _MOST_IN_MATRIX if sum(size != 1 for size in x.shape) <= 2 else _MOST_IN_STACK
    if x.size // op.size <= (most if x.size >= b.figures.library_sum else 2):
        return False
    near = {x}
    for _ in range(2):
        near |= {user for each in near if each.use_count <= _MOST_TERMS for user in each.users if user.type is x.type}
    return any(isinstance(each, Exponential) for each in near)


def _objection(op: Op, b: Builder) -> Decline | None:
    if is_narrow(op.element):
        return NARROW_SUM
    return None if b.may_respell(op) else Decline("the last bits of the sum must stay")


def _terms(x: Value, axes: tuple[int, ...], depth: int, b: Builder) -> list[Value]:
    places = product(*(range(x.shape[axis]) for axis in axes))
    return [_term(x, dict(zip(axes, place)), b, depth) for place in places]


def _term(x: Value, at: dict[int, int], b: Builder, depth: int) -> Value:
    """The part of `x` at one place on some axes. Work that only the sum reads is done for each term apart."""
    shape, kept = [size for axis, size in enumerate(x.shape) if axis not in at], other_axes(x.rank, at)
    if x.splat is not None:
        return b.dense(one_element(x), tensor_type(shape, x.element))
    if isinstance(x, BroadcastInDim):
        sources = {
            source: min(at[axis], x.operand.shape[source] - 1) for source, axis in enumerate(x.dims) if axis in at
        }
        return b.broadcast(
            _term(x.operand, sources, b, 0), shape, [kept.index(axis) for axis in x.dims if axis in kept]
        )
    if depth and isinstance(x, Elementwise) and x.has_one_user and x.block is b.anchor.block:
        parts = {each: _term(each, at, b, depth - 1) if each.rank else each for each in dict.fromkeys(x.operands)}
        return b.like(x, [parts[each] for each in x.operands], shape)
    starts = [at.get(axis, 0) for axis in range(x.rank)]
    limits = [at[axis] + 1 if axis in at else size for axis, size in enumerate(x.shape)]
    return b.reshape(b.slice(x, starts, limits), shape)


def _from_zero(total: Value, op: Op, b: Builder) -> Value:
    """A sum starts from +0, so it is never -0. XLA would drop an add of zero."""
    if not op.element.is_float or b.level_at(op) > EXACT:
        return total
    zero = b.splat(0, op.type)
    return b.select(b.compare("EQ", total, zero), zero, total)
