"""A program that is to be written for an old version of StableHLO gains no op that is newer."""

from mlir_passes.formats.artifacts import COMPOSITES, numbers_of
from mlir_passes.ir.ops.combining import Combining, Scatter
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.values import Op
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change
from mlir_passes.rewrite.phases import LEGALIZE

# An artifact holds these ops of CHLO as composites.
_BY_NAME = {"stablehlo.tan": (1, 4, 0), "stablehlo.composite": COMPOSITES, "chlo.top_k": COMPOSITES}
_BATCHING_DIMS, _WIDER_TOTALS = (1, 1, 0), (0, 17, 0)


def check_version(change: Change, b: Builder) -> str | None:
    """What the program had already, or a back end needs, is spelled out when the artifact is written."""
    if b.target_version is None or change.rule.phase is LEGALIZE:
        return None
    allowed = max(numbers_of(b.target_version), _first_version(change.op))
    for op in b.built + b.journal.restated:
        if _first_version(op) > allowed:
            return f"StableHLO {b.target_version} lacks this form of {op.name}"
    return None


def _first_version(op: Op) -> tuple[int, ...]:
    if isinstance(op, Gather) and op.axes.operand_batching_dims:
        return _BATCHING_DIMS
    if isinstance(op, Scatter) and op.axes.input_batching_dims:
        return _BATCHING_DIMS
    if isinstance(op, Combining) and any(x.element != y.element for x, y in zip(op.operands, op.results)):
        return _WIDER_TOTALS
    return _BY_NAME.get(op.name, ())
