"""Systems whose matrices are diagonal, tridiagonal, triangular, in blocks, Kronecker products, or multiples of one."""

from collections.abc import Callable, Iterator
from functools import partial
from math import prod

import numpy as np

from mlir_passes.analysis.structure.compound import Kronecker, Multiple, kronecker_of, multiple_of
from mlir_passes.analysis.structure.lapack import LOWER, PIVOTED_LU, UNIT_LOWER, UPPER, real_call
from mlir_passes.analysis.structure.matrices import SOLVE, Routine
from mlir_passes.analysis.structure.pivoting import system_solved_by
from mlir_passes.analysis.structure.sparsity import is_identity, nonzeros
from mlir_passes.ir.foreign import CUSTOM_CALL
from mlir_passes.ir.values import Opaque, Value
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.planning.blocks import diagonal_blocks, is_diagonal, is_triangular, is_tridiagonal
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.labelled import laid_out
from mlir_passes.rules.common.lapack import factorization, gtsv, has_gtsv, row_order, triangle_kept, trsm
from mlir_passes.rules.common.lookups import rows_in_order
from mlir_passes.rules.common.repeats import own_shape
from mlir_passes.rules.tune.linear_algebra import parts
from mlir_passes.shapes.permutation import argsort, other_axes

group("tune-linear-algebra", OPTIMIZE)

# From the matrices and the right-hand sides to the solutions.
Solve = Callable[[Value, Value], Value]
# The same for matrices that it knows.
Form = Callable[[Value], Value]
_NO_STRUCTURE = Decline("nothing is known of the matrix")


@rule("solve-by-structure", named=CUSTOM_CALL, numerics=FAST, enabled=False, priority=2)
def solve_by_structure(op: Opaque, b: Builder) -> Outcome:
    """solve(a, y) -> a division, one triangular solve or smaller solves, by the structure of a"""
    system = system_solved_by(op)
    if system is None:
        return None
    parts.check_replaceable(op, b)
    a, flags, dense = system.matrices, nonzeros(system.matrices), partial(_by_lu, b)
    forms = list(_in_parts(b, a, flags, dense))
    forms += [partial(trsm, b, a, triangle=side) for side in (LOWER, UPPER) if is_triangular(flags, side.is_lower)]
    if len(flags) > 2 and is_tridiagonal(flags) and has_gtsv(b, a):
        forms.append(lambda y: gtsv(b, parts.bands(b, a), y))
    if product := kronecker_of(a):
        forms.append(partial(_by_factors, b, product, dense))
    if multiple := multiple_of(a):
        forms.append(partial(_by_multiple, b, multiple, dense))
    if not forms:
        return _NO_STRUCTURE
    if op.shape == a.shape and sorted(system.places[-2:]) == [op.rank - 2, op.rank - 1] and is_identity(system.sides):
        forms += _inverses(b, a, flags, dense)
    long = b.reshape(system.sides, [op.shape[place] for place in system.places])
    y = laid_out(b, long, system.places, dict(enumerate(op.shape)))
    return Cheapest(*(partial(form, y) for form in forms))


@rule("triangular-solve-by-structure", named=CUSTOM_CALL, numerics=FAST, enabled=False, priority=1)
def triangular_solve_by_structure(op: Opaque, b: Builder) -> Outcome:
    """triangular_solve(a, y) -> a division or smaller solves, by the structure of a"""
    triangle = real_call(op, SOLVE)
    if triangle is None:
        return None
    parts.check_replaceable(op, b)
    a, dense = op.operands[0], _from_left(b, triangle)
    flags = nonzeros(a)
    forms = list(_in_parts(b, a, flags, dense, triangle.is_unit))
    if not triangle.is_unit:
        if (product := kronecker_of(a)) and is_triangular(flags, triangle.is_lower):
            forms.append(partial(_by_factors, b, product, dense))
        if multiple := multiple_of(a):
            forms.append(partial(_by_multiple, b, multiple, dense))
    return Cheapest(*(partial(_in_place_of, b, op, triangle, form) for form in forms)) if forms else _NO_STRUCTURE


@rule("solve-with-shared-matrix", named=CUSTOM_CALL, numerics=ROUNDING, enabled=False)
def solve_with_shared_matrix(op: Opaque, b: Builder) -> Outcome:
    """triangular_solve(broadcast(a), y) -> triangular_solve(a, the batch of y as more columns)"""
    triangle = real_call(op, SOLVE)
    if triangle is None:
        return None
    parts.check_replaceable(op, b)
    a = op.operands[0]
    if own_shape(a)[:-2] == a.shape[:-2]:
        return Decline("no matrix repeats")
    form = partial(_as_columns, b, parts.distinct(b, a), solve=_from_left(b, triangle))
    return Cheapest(lambda: _in_place_of(b, op, triangle, form))


def _from_left(b: Builder, triangle: Routine) -> Solve:
    """`x a = y` is the same as `a' x' = y'`."""
    is_transposed = triangle.flips
    return partial(trsm, b, triangle=triangle._replace(is_left=True, is_transposed=is_transposed))


def _in_place_of(b: Builder, op: Opaque, triangle: Routine, form: Form) -> Value:
    y = op.operands[1]
    return form(y) if triangle.is_left else parts.flipped(b, form(parts.flipped(b, y)))


def _inverses(b: Builder, a: Value, flags: np.ndarray, solve: Solve) -> Iterator[Form]:
    """The inverse has the structure of the matrix, of which the products with it can then make use."""

    def inverse(x: Value) -> Value:
        return solve(x, triangle_kept(b, b.splat(1, x.type), "EQ"))

    if product := kronecker_of(a):
        yield lambda _: b.reshape(parts.kronecker(b, *map(inverse, parts.factors(b, product))), a.shape)
    if not is_diagonal(flags) and len(blocks := diagonal_blocks(flags, parts.MOST_BLOCKS)) > 1:
        yield lambda _: parts.block_diagonal(b, [inverse(parts.block(b, a, at)) for at in blocks], blocks)


def _in_parts(b: Builder, a: Value, flags: np.ndarray, solve: Solve, is_unit: bool = False) -> Iterator[Form]:
    """The solver of a diagonal matrix, or of one with blocks on its diagonal."""
    rows = a.rank - 2
    if is_diagonal(flags):
        yield lambda y: y if is_unit else b.divide(y, parts.repeated(b, parts.diagonal(b, a), y.shape))
    elif len(blocks := diagonal_blocks(flags, parts.MOST_BLOCKS)) > 1:
        yield lambda y: b.concatenate(
            [solve(parts.block(b, a, at), b.slice_axis(y, rows, at.start, at.stop)) for at in blocks], rows
        )
        if len(set(map(len, smallest := diagonal_blocks(flags, parts.MOST_LIKE_BLOCKS)))) == 1:
            yield partial(_as_batch, b, a, smallest, solve)


def _as_batch(b: Builder, a: Value, blocks: list[range], solve: Solve, y: Value) -> Value:
    batch, side = a.shape[:-2], len(blocks[0])
    stack = b.concatenate([b.reshape(parts.block(b, a, at), (*batch, 1, side, side)) for at in blocks], len(batch))
    return b.reshape(solve(stack, b.reshape(y, (*batch, len(blocks), side, y.shape[-1]))), y.shape)


def _by_factors(b: Builder, product: Kronecker, solve: Solve, y: Value) -> Value:
    """With the rows of `y` as a grid, each factor acts along one of its two axes."""
    *batch, _, columns = y.shape
    exchange, x = (*range(len(batch)), len(batch) + 1, len(batch), len(batch) + 2), y
    for factor in parts.factors(b, product):
        size = factor.shape[-1]
        x = solve(factor, b.reshape(x, (*batch, size, y.shape[-2] // size * columns)))
        x = b.transpose(b.reshape(x, (*batch, size, y.shape[-2] // size, columns)), exchange)
    return b.reshape(x, y.shape)


def _by_multiple(b: Builder, multiple: Multiple, solve: Solve, y: Value) -> Value:
    with parts.outside_loops(b, multiple.matrices):
        a = parts.distinct(b, multiple.matrices)
    return b.divide(_as_columns(b, a, y, solve), parts.repeated(b, parts.scale_of(b, multiple), y.shape))


def _as_columns(b: Builder, a: Value, y: Value, solve: Solve) -> Value:
    """On each axis of the batch, `a` has one matrix or as many as `y`."""
    shared = [axis for axis in range(a.rank - 2) if a.shape[axis] != y.shape[axis]]
    order = (*other_axes(a.rank - 1, shared), *shared, a.rank - 1)
    moved = b.transpose(y, order)
    x = solve(a, b.reshape(moved, (*a.shape[:-1], y.size // prod(a.shape[:-1]))))
    return b.transpose(b.reshape(x, moved.shape), argsort(order))


def _by_lu(b: Builder, a: Value, y: Value) -> Value:
    with parts.outside_loops(b, a):
        factors, pivots, _ = factorization(b, PIVOTED_LU, a)
        order = row_order(b, pivots)
    lower = trsm(b, factors, rows_in_order(b, y, order), UNIT_LOWER)
    return trsm(b, factors, lower, UPPER)
