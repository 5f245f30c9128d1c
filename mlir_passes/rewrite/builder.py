"""What a rule is given: the means to build, and the settings of the run."""

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.builder import OpBuilder
from mlir_passes.ir.graph import Graph
from mlir_passes.numerics import EXACT, Numerics
from mlir_passes.rewrite.options import Options


class Builder(OpBuilder):
    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__(graph)
        self.numerics, self.fold_limit, self.batch_limit = options.numerics, options.fold_limit, options.batch_limit
        self.profile = options.backend
        self.figures = options.backend.figures if options.backend else Figures()
        self.named_rules = {*options.enable, *options.only}
        # The loosest level that the rule under way has been allowed.
        self.level_used = EXACT

    def allows(self, level: Numerics, element: Element) -> bool:
        """Whether a rewrite that needs `level` on floats may run on `element`, for rules whose level varies."""
        if not element.is_inexact:
            return True
        if level > self.numerics:
            return False
        self.level_used = max(self.level_used, level)
        return True
