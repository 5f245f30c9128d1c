"""Running two programs on the same inputs, and finding the rule at fault when they differ."""

from mlir_passes.verify.program_comparison import compare, compare_functions
from mlir_passes.verify.verdict import Comparison, Outcome

__all__ = ["Comparison", "Outcome", "compare", "compare_functions"]
