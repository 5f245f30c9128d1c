"""Cholesky and LU factors of structured matrices. Determinants are read from these, and so gain too."""

from collections.abc import Sequence
from math import nan

from mlir_passes.analysis.structure.compound import Kronecker, Multiple, kronecker_of, multiple_of, unsymmetrized
from mlir_passes.analysis.structure.lapack import factored_by_cholesky, real_call
from mlir_passes.analysis.structure.matrices import CHOLESKY, LU, SOLVE
from mlir_passes.analysis.structure.sparsity import nonzeros
from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.foreign import CUSTOM_CALL
from mlir_passes.ir.ops.elementwise import Minimum, Select, Sign, Sqrt
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Opaque, Value
from mlir_passes.numerics import FAST
from mlir_passes.planning.blocks import diagonal_blocks, is_diagonal, is_triangular
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lapack import cholesky, factorization, triangle_kept
from mlir_passes.rules.common.repeats import own_shape
from mlir_passes.rules.tune.linear_algebra import parts

group("tune-linear-algebra", OPTIMIZE)


@rule("factor-once", named=CUSTOM_CALL, enabled=False, priority=1)
def factor_once(op: Opaque, b: Builder) -> Outcome:
    """factors(broadcast(a)) -> broadcast(factors(a))"""
    routine = real_call(op, CHOLESKY, LU)
    if routine is None:
        return None
    parts.check_replaceable(op, b)
    (a,) = op.operands
    if own_shape(a)[:-2] == a.shape[:-2]:
        return Decline("no matrix repeats")

    def once() -> list[Value]:
        results = factorization(b, routine, parts.distinct(b, a))
        return [parts.repeated(b, new, old.shape) for new, old in zip(results, op.results)]

    return Cheapest(once)


@rule("factor-by-zeros", named=CUSTOM_CALL, numerics=FAST, enabled=False)
def factor_by_zeros(op: Opaque, b: Builder) -> Outcome:
    """factors(a) -> those of each block on its diagonal; roots, if a is diagonal; for LU, a itself if it is upper"""
    routine = real_call(op, CHOLESKY, LU)
    if routine is None:
        return None
    parts.check_replaceable(op, b)
    (a,) = op.operands
    flags = nonzeros(a)
    if routine.name == CHOLESKY and is_diagonal(flags):
        return Cheapest(lambda: _roots(b, a))
    if routine.name == LU and is_triangular(flags, is_lower=False):
        return Cheapest(lambda: _own_lu(b, a))
    blocks = diagonal_blocks(flags, parts.MOST_BLOCKS)
    if len(blocks) == 1:
        return Decline("its zeros save no work")
    return Cheapest(lambda: _joined(b, [factorization(b, routine, parts.block(b, a, at)) for at in blocks], blocks))


@rule("cholesky-by-structure", numerics=FAST, at=1, enabled=False)
def cholesky_by_structure(op: Select, _: Select, b: Builder) -> Outcome:
    """cholesky(s * a) -> sqrt(s) * cholesky(a); cholesky(kron(a, c)) -> kron(cholesky(a), cholesky(c))"""
    given = factored_by_cholesky(op)
    if given is None:
        return None
    parts.check_replaceable(op, b)
    a = unsymmetrized(given)
    if (product := kronecker_of(a)) and product.is_symmetric:
        return Cheapest(lambda: _in_place_of(b, op, _of_kronecker(b, product, op)))
    if multiple := multiple_of(a):
        return Cheapest(lambda: _in_place_of(b, op, _of_multiple(b, multiple, a is not given, op)))
    return Decline("the matrix is no multiple, nor a Kronecker product of matrices that are known to be symmetric")


def _roots(b: Builder, a: Value) -> list[Value]:
    d = parts.diagonal(b, a)
    factor = triangle_kept(b, parts.repeated(b, b.elementwise(Sqrt, d), a.shape), "EQ")
    return [factor, _first_marked(b, b.not_(b.compare("GT", d, b.splat(0, d.type))))]


def _own_lu(b: Builder, a: Value) -> list[Value]:
    d = parts.diagonal(b, a)
    return [a, _numbers(b, d), _first_marked(b, b.compare("EQ", d, b.splat(0, d.type)))]


def _numbers(b: Builder, x: Value) -> Value:
    """LAPACK counts from 1."""
    numbers = b.iota(tensor_type(x.shape, I32), x.rank - 1)
    return b.add(numbers, b.splat(1, numbers.type))


def _first_marked(b: Builder, marks: Value) -> Value:
    """A status: the number of the first mark in each row, or else 0."""
    numbers, beyond = _numbers(b, marks), marks.shape[-1] + 1
    marked = b.select(marks, numbers, b.splat(beyond, numbers.type))
    first = b.reduce(marked, b.scalar(beyond, I32), [marks.rank - 1], Minimum)
    return b.remainder(first, b.splat(beyond, first.type))


def _joined(b: Builder, results: list[Sequence[Value]], blocks: list[range]) -> list[Value]:
    """Pivots and statuses count rows, which for each block start further on."""
    factors, *pivots, statuses = zip(*results)
    status = zero = b.splat(0, statuses[0].type)
    for own, at in zip(statuses[::-1], blocks[::-1]):
        status = b.select(b.compare("EQ", own, zero), status, b.add(own, b.splat(at.start, own.type)))
    moved = [[b.add(x, b.splat(at.start, x.type)) for x, at in zip(each, blocks)] for each in pivots]
    return [parts.block_diagonal(b, factors, blocks), *(b.concatenate(each, status.rank) for each in moved), status]


def _sign_of(b: Builder, a: Value) -> Value:
    """A product of two negative definite things is positive definite. Their first elements tell."""
    return b.elementwise(Sign, parts.block(b, a, range(1)))


def _of_kronecker(b: Builder, product: Kronecker, op: Select) -> Value:
    outer, inner = parts.factors(b, product)
    sign = _sign_of(b, outer)
    outer, inner = (cholesky(b, b.multiply(x, parts.repeated(b, sign, x.shape))) for x in (outer, inner))
    return b.reshape(parts.kronecker(b, outer, inner), op.shape)


def _of_multiple(b: Builder, multiple: Multiple, is_symmetrized: bool, op: Select) -> Value:
    with parts.outside_loops(b, multiple.matrices):
        a = parts.distinct(b, multiple.matrices)
        a = b.multiply(b.add(a, parts.flipped(b, a)), b.splat(0.5, a.type)) if is_symmetrized else a
        sign = _sign_of(b, a)
        factor = cholesky(b, b.multiply(a, parts.repeated(b, sign, a.shape)))
    scale = parts.scale_of(b, multiple)
    scale = b.multiply(scale, parts.repeated(b, sign, scale.shape))
    is_positive = b.compare("GT", scale, b.splat(0, scale.type))
    root = b.select(is_positive, b.elementwise(Sqrt, scale), b.splat(nan, scale.type))
    return b.multiply(*(parts.repeated(b, x, op.shape) for x in (factor, root)))


def _in_place_of(b: Builder, op: Select, factor: Value) -> Value:
    """A failure leaves NaN above the diagonal too. A product or a solve would be NaN throughout in any case."""
    is_hidden = all(isinstance(user, DotGeneral) or real_call(user, SOLVE) for user in op.users)
    return factor if is_hidden else triangle_kept(b, factor, "GE")
