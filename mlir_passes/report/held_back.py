"""Telling of a large gain that only the numerics level holds back."""

from dataclasses import replace
from typing import Any

from mlir_passes.ir.graph import Graph
from mlir_passes.numerics import FAST
from mlir_passes.passes.schedule import schedule_for
from mlir_passes.report.summary import duration
from mlir_passes.rewrite.commit import Committer
from mlir_passes.rewrite.options import Options

_LARGE_SHARE = 0.2


def held_back_gain(root: Any, options: Options, estimated_seconds: float) -> str | None:
    """A line for a simplified program with this estimate. Only rules that decide by cost are tried, on a copy."""
    if options.numerics is FAST:
        return None
    fast = replace(options, numerics=FAST, observer=None)
    savings: dict[str, float] = {}
    with root.context:
        graph = Graph(root.clone(False).operation, options.layout_sensitive)
        committer = Committer(graph, fast)
        for dispatch in schedule_for(fast).portable.leading:
            for op in reversed(graph.live_ops()):
                change = committer.propose(op, dispatch.candidates(op)) if op.is_alive else None
                if change and change.price:
                    savings[change.rule.name] = savings.get(change.rule.name, 0.0) + change.price.saving
                    committer.commit(change)
                else:
                    committer.take_back()
        graph.unpin()
        graph.close()
    saving = min(sum(savings.values()), estimated_seconds)
    if not saving or saving < _LARGE_SHARE * estimated_seconds:
        return None
    rules = ", ".join(sorted(savings, key=savings.__getitem__, reverse=True))
    return f"--fast-math would save about {duration(saving)} of the estimated {duration(estimated_seconds)}: {rules}"
