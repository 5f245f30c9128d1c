"""Products with an inverse, or with any solution that has more columns than the product needs."""

from math import prod

from mlir_passes.analysis.structure.lapack import real_call
from mlir_passes.analysis.structure.matrices import SOLVE
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Opaque, Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lapack import trsm
from mlir_passes.rules.tune.linear_algebra.parts import check_replaceable
from mlir_passes.shapes.permutation import argsort, other_axes

# This takes a solution apart, so it waits until the rules that read one whole have had their turn.
group("tune-inverses", TUNE)


@rule("dot-of-solve", at=EITHER, numerics=FAST, enabled=False)
def dot_of_solve(op: DotGeneral, solution: Opaque, b: Builder) -> Outcome:
    """solve(a, y) @ v -> solve(a, y @ v), and v @ solve(a, y) -> solve(a', v) @ y"""
    triangle, side = real_call(solution, SOLVE), op.operands.index(solution)
    if triangle is None or not triangle.is_left or op.lhs is op.rhs:
        return None
    check_replaceable(op, b)
    (a, y), v, rows = solution.operands, op.other(solution), solution.rank - 2
    batch, summed, v_batch, v_summed = op.axes[side], op.axes[2 + side], op.axes[1 - side], op.axes[3 - side]
    if batch != tuple(range(rows)) or len(summed) != 1 or not v.element is op.element is y.element:
        return Decline("it is no product of each matrix, in one element type")

    def solved(x: Value, order: tuple[int, ...], is_transposed: bool) -> Value:
        """`order` lists the batch axes of `x`, then its rows, and then those that become columns."""
        moved = b.transpose(x, order)
        columns = b.reshape(moved, (*a.shape[:-1], x.size // prod(a.shape[:-1])))
        result = trsm(b, a, columns, triangle._replace(is_transposed=is_transposed))
        return b.transpose(b.reshape(result, moved.shape), argsort(order))

    def product(left: Value, right: Value) -> Value:
        return b.like(op, [right, left] if side else [left, right])

    def reordered() -> Value:
        if summed == (rows,):
            order = (*v_batch, *v_summed, *other_axes(v.rank, v_batch + v_summed))
            return product(y, solved(v, order, not triangle.is_transposed))
        own = (*batch, op.rank - 1 if side else rows)
        return solved(product(y, v), (*own, *other_axes(op.rank, own)), triangle.is_transposed)

    return Cheapest(reordered)
