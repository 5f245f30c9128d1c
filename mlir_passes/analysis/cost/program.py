"""The estimated run time of a whole program."""

from typing import Any

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.cost.subgraph import Estimate
from mlir_passes.ir.loading import Survey
from mlir_passes.ir.ops.control import Call


def estimated_seconds(root: Any, figures: Figures) -> float:
    """One run of each function that no other calls. `root` is a module or a function."""
    survey = Survey(root)
    called = {op.callee for op in survey.live_ops() if isinstance(op, Call)}
    entries = [body for name, body in survey.function_bodies.items() if name not in called]
    estimate = Estimate(figures)
    return sum(map(estimate.of_block, entries if root.name == "builtin.module" else survey.outermost))
