"""The estimated run time of a whole program."""

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.cost.subgraph import Estimate
from mlir_passes.ir.loading import Survey
from mlir_passes.ir.ops.control import Call


def estimated_seconds(survey: Survey, figures: Figures) -> float:
    """One run of each function that no other calls."""
    called = {op.callee for op in survey.live_ops() if isinstance(op, Call)}
    entries = [body for name, body in survey.function_bodies.items() if name not in called]
    estimate = Estimate(figures)
    return float(sum(map(estimate.of_block, entries if survey.root.name == "builtin.module" else survey.outermost)))
