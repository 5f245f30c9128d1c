"""A back end's profile."""

from dataclasses import dataclass, field

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.ir.values import Op


@dataclass(frozen=True, kw_only=True, eq=False)
class Profile:
    name: str
    figures: Figures = field(default_factory=Figures)
    # Rules or groups. The user's own choice outweighs these.
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    max_rank: int | None = None
    lacking_ops: frozenset[str] = frozenset()

    def objection(self, op: Op) -> str | None:
        """Why the back end does not take this op, or None if it does."""
        if op.name in self.lacking_ops:
            return f"{self.name} lacks this op"
        if self.max_rank is not None and any(x.rank > self.max_rank for x in op.results):
            return f"{self.name} takes a rank of at most {self.max_rank}"
        return None
