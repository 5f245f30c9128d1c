"""MLIR's own canonicalization, for the slices, pads and scalars of the tensor dialect that no rule of ours combines."""

from math import inf
from typing import Any

from mlir_passes.ir.graph import Graph
from mlir_passes.ir.native import canonicalize, canonicalized_names, has_foreign_attributes, op_names
from mlir_passes.ir.ops import tensor
from mlir_passes.ir.values import Opaque

_WORTH_IT = frozenset(
    (tensor.Cast, tensor.Extract, tensor.ExtractSlice, tensor.InsertSlice, tensor.TensorPad, tensor.Concat)
    + (tensor.TensorSplat, tensor.Empty)
)
# It would rewrite the ops of any dialect, and those that we do not know must stay.
_KNOWN_DIALECTS = ("builtin.", "func.", "stablehlo.", "tensor.", "shape.", "arith.")


class Canonicalizer:
    """It edits behind the graph's back, so it runs between graphs, and only where a trial on a copy shows a gain."""

    def __init__(self, is_enabled: bool) -> None:
        self._is_enabled, self._is_due = is_enabled, False
        self._fewest_ops = inf

    def inspect(self, graph: Graph) -> None:
        self._is_due = self._is_enabled and not _WORTH_IT.isdisjoint(map(type, graph.values.values()))
        if self._is_due:
            ops = graph.live_ops()
            opaque = [op for op in ops if isinstance(op, Opaque) and op.name != "func.func"]
            self._is_due = not _WORTH_IT.isdisjoint(map(type, ops)) and all(
                op.name.startswith(_KNOWN_DIALECTS) and not has_foreign_attributes(op.operation) for op in opaque
            )

    def run(self, root: Any) -> bool:
        """Returns whether it changed the program. Each run must end smaller than the last, so no rule can fight it."""
        if not self._is_due:
            return False
        names = canonicalized_names(root)
        is_smaller = len(names) < min(self._fewest_ops, len(op_names(root)))
        if not is_smaller or not all(name.startswith(_KNOWN_DIALECTS) for name in names):
            return False
        self._fewest_ops = len(names)
        canonicalize(root)
        return True
