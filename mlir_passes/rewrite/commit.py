"""The one path from a rule's outcome to the program: propose, check, then commit or take back."""

from collections.abc import Callable
from typing import Any

from mlir_passes.analysis.cost.change import price_of
from mlir_passes.errors import Error
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.values import Op, Unsupported
from mlir_passes.numerics import EXACT
from mlir_passes.rewrite.base import Cheapest, Decline, Rule
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change, blame, change_of
from mlir_passes.rewrite.checks.layouts import check_layouts
from mlir_passes.rewrite.checks.order import check_order
from mlir_passes.rewrite.checks.portability import check_legality, check_rank
from mlir_passes.rewrite.checks.sizes import check_sizes
from mlir_passes.rewrite.options import Options

# The estimate is rough, so a form must cost less than this share of what it replaces, and save this many kernels.
_MARGIN, _LEAST_SAVING = 0.85, 0.9


class Committer:
    def __init__(self, graph: Graph, options: Options) -> None:
        self.graph, self.builder = graph, Builder(graph, options)
        wanted = {
            check_order: True,
            check_rank: options.backend is None,
            check_legality: options.backend is not None,
            check_sizes: graph.has_dynamic_shapes,
            check_layouts: options.layout_sensitive,
        }
        self._checks = [check for check, is_wanted in wanted.items() if is_wanted]

    def propose(self, rule: Rule, op: Op, function: Callable[..., Any], index: int | None) -> Change | Decline | None:
        """Run a rule on an op. A `Change` must then be committed or taken back; otherwise nothing has changed."""
        b = self.builder
        b.anchor = b.source = op
        b.level_used = EXACT
        try:
            outcome = function(op, b) if index is None else function(op, op.operands[index], b)
            if type(outcome) is Cheapest:
                outcome = self._cheapest(rule, op, outcome)
        except Unsupported as reason:
            outcome = Decline(reason)
        except (Error, MemoryError, RecursionError):
            raise
        except Exception as error:
            raise blame(rule.name, op, f"raised {type(error).__name__}: {error}") from error
        if outcome is not None and type(outcome) is not Decline:
            change = outcome if type(outcome) is Change else change_of(rule, op, outcome)
            for check in self._checks:
                if objection := check(change, b):
                    outcome = Decline(objection)
                    break
            else:
                return change
        if b.built or b.journal.undoing or b.journal.discarded:
            self.take_back()
        return outcome

    def take_back(self) -> None:
        self.builder.journal.undo()
        self.graph.take_back(self.builder.built)

    def commit(self, change: Change) -> list[Op]:
        """Make the change final. Returns the ops that it built, some of which may be gone again."""
        graph, b, op, journal = self.graph, self.builder, change.op, self.builder.journal
        built, b.built = b.built, []
        for new in built:
            new.built_by = change.rule.name
        for old, value in change.replacements.items():
            if isinstance(old, Op) and old.notes and isinstance(value, Op) and value in built:
                graph.set_notes(value, old.notes)
        released: list[Any] = []
        if change.replaces_op:
            graph.replace(op, list(change.replacements.values()))
        else:
            for old, value in change.replacements.items():
                graph.replace_uses(old, value)
            released += change.replacements
        if journal.undoing or journal.discarded:
            released += [old for _, old, _ in journal.redirected]
            for discarded in journal.discarded:
                if discarded.is_alive:
                    graph.erase(discarded)
            journal.clear()
        graph.drop_unused(released + built)
        return built

    def _cheapest(self, rule: Rule, op: Op, choice: Cheapest) -> Change | Decline | None:
        b = self.builder
        # What the rule built before it offered the forms is shared by them.
        shared = len(b.built)
        best, last = None, None
        best_form, reason = choice.forms[0] if choice.forms else None, None
        for form in choice.forms:
            self._drop_built_since(shared)
            last = self._priced(rule, op, form)
            if not isinstance(last, Change):
                reason = last or reason
            elif best is None or last.price.saving > best.price.saving:  # type: ignore[union-attr]
                best, best_form = last, form
        if best is None or best.price is None or best_form is None:
            return reason
        if best.price.after > _MARGIN * best.price.before or best.price.saving < _LEAST_SAVING * b.figures.kernel:
            return Decline("no other form is clearly cheaper")
        if best is last:
            return best
        self._drop_built_since(shared)
        return self._priced(rule, op, best_form)

    def _priced(self, rule: Rule, op: Op, form: Callable[[], Any]) -> Change | Decline | None:
        b = self.builder
        try:
            outcome = form()
        except Unsupported as reason:
            return Decline(reason)
        if outcome is None or type(outcome) is Decline:
            return outcome
        if outcome is op:
            return None
        change = change_of(rule, op, outcome)
        change.price = price_of(change.replacements, b.built, b.figures)
        return change

    def _drop_built_since(self, start: int) -> None:
        built = self.builder.built
        self.graph.take_back(built[start:])
        del built[start:]
