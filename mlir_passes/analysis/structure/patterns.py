"""The recognizer of each pattern that a profile can name."""

from collections.abc import Callable, Collection

from mlir_passes.analysis.structure.attention import attention_at
from mlir_passes.analysis.structure.gates import gated_at
from mlir_passes.analysis.structure.match import Match
from mlir_passes.analysis.structure.norms import norm_at
from mlir_passes.analysis.structure.softmax import log_softmax_at, softmax_at
from mlir_passes.ir.values import Op

RECOGNIZERS: dict[Callable[[Op], Match | None], tuple[str, ...]] = {
    softmax_at: ("softmax",),
    log_softmax_at: ("log-softmax",),
    norm_at: ("layer-norm", "rms-norm"),
    gated_at: ("gelu-erf", "gelu-tanh", "silu"),
    attention_at: ("attention",),
}


def pattern_at(op: Op, wanted: Collection[str]) -> Match | None:
    """The one of these patterns whose last op this is. The op has a static shape and a float type."""
    for recognize, patterns in RECOGNIZERS.items():
        match = recognize(op) if any(pattern in wanted for pattern in patterns) and op.size else None
        if match and match.pattern in wanted:
            return match
    return None
