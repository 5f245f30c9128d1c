"""A simplifier for StableHLO and tensor-dialect programs."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mlir_passes.errors import Error, InputError, OptionError, RuleError
from mlir_passes.version import VERSION as __version__

if TYPE_CHECKING:
    from mlir_passes.api import add_to, load_rules, simplify, simplify_text, simplify_verified
    from mlir_passes.passes.dim_names import infer_dim_names
    from mlir_passes.report.summary import Report
    from mlir_passes.rewrite.pdl.user_patterns import load_pdl
    from mlir_passes.verify import Comparison, compare
    from mlir_passes.verify.verdict import VerificationError

__all__ = [
    "Comparison",
    "Error",
    "InputError",
    "OptionError",
    "Report",
    "RuleError",
    "VerificationError",
    "__version__",
    "add_to",
    "compare",
    "infer_dim_names",
    "load_pdl",
    "load_rules",
    "simplify",
    "simplify_text",
    "simplify_verified",
]

# Imported on first use, so that `mlir_passes.shapes` and `opt-tool --help` load neither MLIR nor numpy.
_HOMES = {
    "Report": "report.summary",
    "add_to": "api",
    "infer_dim_names": "passes.dim_names",
    "load_pdl": "rewrite.pdl.user_patterns",
    "load_rules": "api",
    "simplify": "api",
    "simplify_text": "api",
    "Comparison": "verify",
    "compare": "verify",
    "simplify_verified": "api",
    "VerificationError": "verify.verdict",
}


def __getattr__(name: str) -> Any:
    if name == "jax":
        return import_module(f"{__name__}.jax")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
