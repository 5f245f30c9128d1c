"""What ops do to axes, and building an op again on other axes."""

from mlir_passes.analysis.factors import factors_of
from mlir_passes.ir.axes import Factors, Role
from mlir_passes.rules.common.along import resized

__all__ = ["Factors", "Role", "factors_of", "resized"]
