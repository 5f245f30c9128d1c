"""The one place where choices can be made by something other than the cost model."""

from collections.abc import Mapping, Sequence

from mlir_passes.analysis.cost.change import Price
from mlir_passes.ir.values import Op
from mlir_passes.rewrite.base import Rule


class Chooser:
    """Each method is called while `op` is still in the program. As it stands, it leaves all to the model."""

    def form(self, rule: Rule, op: Op, prices: Mapping[int, Price], preferred: int | None) -> int | None:
        """Which of the forms that a rule offers to take, by position, if any. The model has `preferred` one or none."""
        return preferred

    def allows(self, rule: Rule, op: Op, built: Sequence[Op], price: Price | None) -> bool:
        """The last word on any rewrite, once it has passed the checks."""
        return True
