"""The one place where rewrites can be watched."""

from mlir_passes.ir.values import Op
from mlir_passes.rewrite.base import Rule


class Observer:
    """Each method is called while `op` is still in the program."""

    def fired(self, rule: Rule, op: Op) -> None:
        pass

    def declined(self, rule: Rule, op: Op, reason: str) -> None:
        pass
