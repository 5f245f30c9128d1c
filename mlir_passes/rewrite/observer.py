"""The one place where rewrites can be watched."""

from mlir_passes.analysis.cost.change import Price
from mlir_passes.ir.values import Op
from mlir_passes.rewrite.base import Rule


class Observer:
    """Each method is called while `op` is still in the program."""

    def fired(self, rule: Rule, op: Op) -> None:
        pass

    def priced(self, price: Price) -> None:
        """Follows `fired`, if the rewrite was chosen by cost."""

    def declined(self, rule: Rule, op: Op, reason: str) -> None:
        pass
