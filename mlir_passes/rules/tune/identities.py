"""Functions of the differences of all pairs, as products of functions of each side."""

from itertools import permutations
from operator import le

from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Add, Cosine, Exponential, Maximum, Multiply, Negate, Sine, Subtract, Unary
from mlir_passes.ir.ops.movement import BroadcastInDim, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.repeats import unrepeated
from mlir_passes.shapes.permutation import other_axes

group("tune-identities", OPTIMIZE)

_LINEAR = Add | Subtract | Multiply | Negate | Transpose | BroadcastInDim | DotGeneral
_DEEPEST = 8


@rule("wave-of-differences", on=FLOAT, numerics=FAST, enabled=False)
def wave_of_differences(op: Cosine | Sine, b: Builder) -> Outcome:
    """sum(cos(x[i] + y[j])) -> sum(cos(x)[i] * cos(y)[j] - sin(x)[i] * sin(y)[j]), and so for sin and differences"""
    _summed_axes(op)

    def products() -> Value:
        sides = _two_sides(op, b)
        (cos_x, cos_y), (sin_x, sin_y) = ([_like(b, b.elementwise(f, x), op) for x in sides] for f in (Cosine, Sine))
        if isinstance(op, Cosine):
            return b.subtract(b.multiply(cos_x, cos_y), b.multiply(sin_x, sin_y))
        return b.add(b.multiply(sin_x, cos_y), b.multiply(cos_x, sin_y))

    return Cheapest(products)


@rule("exp-of-differences", on=FLOAT, numerics=FAST, enabled=False)
def exp_of_differences(op: Exponential, b: Builder) -> Outcome:
    """sum(exp(x[i] + y[j]), j) -> sum(exp(x + max(y))[i] * exp(y - max(y))[j], j), and so for differences"""
    summed = _summed_axes(op)

    def product() -> Value | Decline:
        """The first factor is the largest term of its sum, and the second at most 1, so nothing new overflows."""
        for x, y in permutations(_two_sides(op, b)):
            own = [axis for axis, size in enumerate(y.shape) if size != x.shape[axis] == 1]
            if summed.issuperset(own):
                largest = b.reduce(y, b.scalar(float(op.element.finfo.min), op.element), own, Maximum)
                kept = other_axes(op.rank, own)
                sides = (f(side, b.broadcast(largest, side.shape, kept)) for f, side in ((b.add, x), (b.subtract, y)))
                return b.multiply(*(_like(b, b.elementwise(Exponential, side), op) for side in sides))
        return Decline("neither side is summed over, so a factor could vanish where its sum does not")

    return Cheapest(product)


def _summed_axes(op: Unary) -> set[int]:
    """Those of all its sums. Alone, the products are no faster than the function: it is a sum that becomes a dot."""
    if op.rank < 2 or not op.size or is_narrow(op.element) or not isinstance(op.operand, _LINEAR):
        raise Unsupported("it is not over pairs, or is narrower than f32")
    summed, terms = set(range(op.rank)), list[Value]([op])
    for x in terms:
        for user, index in x.uses:
            if isinstance(user, Multiply | Negate) and user not in terms and len(terms) < _DEEPEST:
                terms.append(user)
            elif isinstance(user, Reduce) and user.combiner is Add:
                summed &= set(user.dims)
            elif isinstance(user, DotGeneral):
                summed &= set(user.axes[2 + index])
            else:
                raise Unsupported("more than a weighted sum of it is read")
    return summed


def _two_sides(op: Unary, b: Builder) -> list[Value]:
    sides = _terms(op.operand, b, _DEEPEST)
    if len(sides) != 2:
        raise Unsupported("its operand is not the sum of two smaller values")
    return sides


def _terms(x: Value, b: Builder, depth: int) -> list[Value]:
    """Values of the same rank that add up to `x`, with size 1 on each axis along which they repeat."""
    if not depth or not isinstance(x, _LINEAR) or any(each.element is not x.element for each in x.operands):
        return [unrepeated(b, x)]
    first, *rest = (_terms(each, b, depth - 1) for each in x.operands)
    if isinstance(x, Add | Subtract):
        return _merged(b, first + (rest[0] if isinstance(x, Add) else list(map(b.negate, rest[0]))))
    if isinstance(x, Multiply | DotGeneral):
        is_linear = min(len(first), len(rest[0])) == 1
        return [_product(b, x, lhs, rhs) for lhs in first for rhs in rest[0]] if is_linear else [x]
    if isinstance(x, BroadcastInDim):
        return [unrepeated(b, b.broadcast(term, x.shape, x.dims)) for term in first]
    return [b.transpose(term, x.permutation) if isinstance(x, Transpose) else b.negate(term) for term in first]


def _merged(b: Builder, terms: list[Value]) -> list[Value]:
    """Each term is added to one that varies wherever it does, if there is one."""
    sums: list[Value] = []
    for term in sorted(terms, key=lambda x: -x.size):
        fits = (at for at, x in enumerate(sums) if all(map(le, term.shape, x.shape)))
        if (at := next(fits, None)) is None:
            sums.append(term)
        else:
            sums[at] = b.add(sums[at], _like(b, term, sums[at]))
    return sums


def _product(b: Builder, op: Multiply | DotGeneral, lhs: Value, rhs: Value) -> Value:
    if isinstance(lhs, Negate):
        # Both sides of a difference may then share their work.
        return b.negate(_product(b, op, lhs.operand, rhs))
    if isinstance(op, Multiply):
        shape = list(map(max, lhs.shape, rhs.shape))
        return b.multiply(*(b.broadcast(x, shape, range(op.rank)) for x in (lhs, rhs)))
    operands = []
    for x, old, free in (lhs, op.lhs, op.lhs_free), (rhs, op.rhs, op.rhs_free):
        shape = [x.shape[axis] if axis in free else size for axis, size in enumerate(old.shape)]
        operands.append(b.broadcast(x, shape, range(x.rank)))
    return b.dot_general(operands[0], operands[1], op.axes, op.element, op.precision)


def _like(b: Builder, x: Value, other: Value) -> Value:
    return b.broadcast(x, other.shape, range(x.rank))
