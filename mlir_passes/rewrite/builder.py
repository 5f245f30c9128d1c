"""What a rule is given: the means to build, and the settings of the run."""

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.foreign import ForeignBuilder
from mlir_passes.ir.graph import Graph
from mlir_passes.numerics import Numerics
from mlir_passes.rewrite.options import Options


class Builder(ForeignBuilder):
    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__(graph)
        # For the op at hand, which may be held to a stricter level than the run.
        self.numerics = options.numerics
        self.fold_limit, self.batch_limit = options.fold_limit, options.batch_limit
        self.profile, self.target_version = options.backend, options.target_version
        self.figures = options.backend.figures if options.backend else Figures()
        self.named_rules = {*options.enable, *options.only}

    def allows(self, level: Numerics, element: Element) -> bool:
        """Whether a rewrite that needs `level` on floats may run on `element`, for rules whose level varies."""
        return level <= self.numerics or not element.is_inexact
