"""A small triangular solve with many right sides. Each row of those is a vector, so it need not be taken apart."""

from mlir_passes.analysis.structure.matrices import MATRIX_OPS, SOLVE, Routine, routine_of
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.values import Opaque, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import SPREAD
from mlir_passes.rewrite.rule import group, rule

group("tune-scalars", SPREAD)

# Each row reads all those before it. Fewer right sides fill no vector, and are spelled out with their neighbours.
_MOST_ROWS, _FEWEST_SIDES = 12, 5


@rule("solve-by-rows", named=MATRIX_OPS, on=FLOAT, numerics=ROUNDING, enabled=False, priority=2)
def solve_by_rows(op: Opaque, b: Builder) -> Outcome:
    """a triangular solve of a small matrix with many right sides -> substitution, a whole row at a time"""
    routine = routine_of(op)
    if not routine or routine.name != SOLVE:
        return None
    a, y = op.operands
    if a.shape[-1] > _MOST_ROWS or is_narrow(a.element):
        return Decline("the matrix is large, or of narrow floats")
    if y.shape[-2 + routine.is_left] < _FEWEST_SIDES:
        return Decline("it has few right sides")
    return Cheapest(lambda: _substituted(routine, a, y, b))


def _substituted(routine: Routine, a: Value, y: Value, b: Builder) -> Value:
    axis = y.rank - 1 - routine.is_left

    def entry(i: int, j: int) -> Value:
        row, column = (j, i) if routine.flips else (i, j)
        return b.slice_axis(b.slice_axis(a, a.rank - 2, row, row + 1), a.rank - 1, column, column + 1)

    def scaled(x: Value, factor: Value) -> Value:
        return b.multiply(x, b.broadcast(factor, x.shape, range(x.rank)))

    solved: dict[int, Value] = {}
    for i in routine.order_of_rows(a.shape[-1]):
        rest = b.slice_axis(y, axis, i, i + 1)
        for j, x in solved.items():
            rest = b.subtract(rest, scaled(x, entry(i, j)))
        pivot = entry(i, i)
        solved[i] = rest if routine.is_unit else scaled(rest, b.divide(b.splat(1, pivot.type), pivot))
    return b.concatenate([solved[i] for i in sorted(solved)], axis)
