"""The arithmetic of ops that a back end gives to a routine of its own, whose work is not in step with their size."""

from math import log2

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.structure.orders import plain_key
from mlir_passes.ir.ops.combining import Sort

# To start on a row takes about as long as this many comparisons of each of its elements.
_ROW_IN_COMPARISONS = 2


def sort_time(op: Sort, elements: int, figures: Figures) -> float:
    comparisons = log2(max(op.operands[0].shape[op.dimension] or 1, 1)) + _ROW_IN_COMPARISONS
    return elements * comparisons * (figures.plain_comparison if plain_key(op) else figures.sort_comparison)
