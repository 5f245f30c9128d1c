"""MLIR's own canonicalization, for the tensor, shape and arith ops that no rule of ours folds or combines."""

from math import inf
from typing import Any

from mlir_passes.bindings.native import canonicalize, canonicalized_names, has_foreign_attributes, operations_in
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.ops import tensor
from mlir_passes.ir.ops.arith import Upstream
from mlir_passes.ir.values import Op, Opaque

_LEFT_TO_MLIR = tensor.Cast | tensor.Extract | tensor.Window | tensor.TensorPad | tensor.Concat | tensor.Filled
_UPSTREAM_DIALECTS = ("tensor.", "shape.", "arith.")
# It would rewrite the ops of any dialect, and those that we do not know must stay.
_KNOWN_DIALECTS = ("builtin.", "func.", "stablehlo.", *_UPSTREAM_DIALECTS)


class Canonicalizer:
    """It edits behind the graph's back, so it runs between graphs, and only where a trial on a copy shows a gain."""

    def __init__(self, is_enabled: bool) -> None:
        self._is_enabled, self._is_due = is_enabled, False
        self._fewest_ops = inf

    def inspect(self, graph: Graph) -> None:
        self._is_due = False
        if graph.has_binding_notes:  # MLIR's patterns would drop them.
            return
        if self._is_enabled and any(issubclass(view, Upstream) for view in set(map(type, graph.values.values()))):
            ops = graph.live_ops()
            opaque = [op for op in ops if isinstance(op, Opaque) and op.name != "func.func"]
            self._is_due = any(map(_is_left_to_mlir, ops)) and all(
                op.name.startswith(_KNOWN_DIALECTS) and not has_foreign_attributes(op.operation) for op in opaque
            )

    def run(self, root: Any) -> bool:
        """Returns whether it changed the program. Each run must end smaller than the last, so no rule can fight it."""
        if not self._is_due:
            return False
        names = canonicalized_names(root)
        is_smaller = len(names) < min(self._fewest_ops, len(operations_in(root)))
        if not is_smaller or not all(name.startswith(_KNOWN_DIALECTS) for name in names):
            return False
        self._fewest_ops = len(names)
        canonicalize(root)
        return True


def _is_left_to_mlir(op: Op) -> bool:
    has_no_view = isinstance(op, Opaque) and bool(op.results)
    return isinstance(op, _LEFT_TO_MLIR) or (has_no_view and op.name.startswith(_UPSTREAM_DIALECTS))
