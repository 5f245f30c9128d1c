"""What a rule is given: the means to build, and the settings of the run."""

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.steps import Steps
from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.foreign import ForeignBuilder
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.values import Op
from mlir_passes.numerics import EXACT, ROUNDING, Numerics
from mlir_passes.rewrite.options import Options


class Builder(ForeignBuilder):
    def __init__(self, graph: Graph, options: Options) -> None:
        super().__init__(graph)
        # For the op at hand, which may be held to a stricter level than the run.
        self.numerics = self._numerics_of_run = options.numerics
        self.steps = Steps(graph) if options.numerics is ROUNDING else None
        self.fold_limit, self.batch_limit = options.fold_limit, options.batch_limit
        self.profile, self.target_version = options.backend, options.target_version
        self.figures = options.backend.figures if options.backend else Figures()
        self.tally = options.tally
        self.named_rules = {*options.enable, *options.only}

    def allows(self, level: Numerics, element: Element) -> bool:
        """Whether a rewrite that needs `level` on floats may run on `element`, for rules whose level varies."""
        return level <= self.numerics or not element.is_inexact

    def level_at(self, op: Op) -> Numerics:
        """For a rule that rewrites other ops than the one at hand."""
        return EXACT if self.steps and op in self.steps.deciding else self._numerics_of_run

    def may_respell(self, op: Op) -> bool:
        """Whether a sum or a factorization may be made in a fixed order. No back end promises its last bits."""
        is_rounded = self.steps is not None and any(map(self.steps.is_rounded, op.results))
        return not op.element.is_inexact or (self._numerics_of_run >= ROUNDING and not is_rounded)
