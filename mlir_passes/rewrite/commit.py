"""The one path from a rule's outcome to the program: propose, check, then commit or take back."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from mlir_passes.analysis.cost.change import Price, price_of
from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.errors import Error
from mlir_passes.ir.attribute_policies import LABELS
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.numerics import EXACT
from mlir_passes.rewrite.base import Cheapest, Decline, Rule
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change, blame, change_of, touched_by
from mlir_passes.rewrite.checks.accelerators import check_accelerators
from mlir_passes.rewrite.checks.attributes import check_attributes
from mlir_passes.rewrite.checks.dots import check_dots
from mlir_passes.rewrite.checks.layouts import check_bitcasts, check_layouts
from mlir_passes.rewrite.checks.memory import check_memory
from mlir_passes.rewrite.checks.order import check_order
from mlir_passes.rewrite.checks.portability import check_legality, check_rank
from mlir_passes.rewrite.checks.rare_forms import check_rare_forms
from mlir_passes.rewrite.checks.shardings import check_shardings
from mlir_passes.rewrite.checks.sizes import check_sizes
from mlir_passes.rewrite.checks.sums import check_sum_lengths
from mlir_passes.rewrite.checks.versions import check_version
from mlir_passes.rewrite.dispatch import Candidate, deciding_element
from mlir_passes.rewrite.dynamic_builder import DynamicBuilder
from mlir_passes.rewrite.options import Options
from mlir_passes.rewrite.phases import LEGALIZE

# The estimate is rough, so a form must cost less than this share of what it replaces, and save this many kernels.
_MARGIN, _LEAST_SAVING = 0.85, 0.9
# It must save this many more for each op that it adds, which earns back compiling that op in some thousand runs.
_PER_ADDED_OP = 0.1
# To lose no more kernels than this is a tie.
_TIE = 4
_DECIDES_A_STEP = Decline("the value decides an integer, a comparison or the side of an edge, so its bits must stay")


class Committer:
    def __init__(self, graph: Graph, options: Options) -> None:
        self.graph, self.builder = graph, (DynamicBuilder if graph.has_dynamic_shapes else Builder)(graph, options)
        self._numerics, self.observer = options.numerics, options.observer
        self._chooser = options.chooser
        self._steps = self.builder.steps
        self._deciding: Collection[Value] = self._steps.deciding if self._steps else ()
        if shardings := shardings_of(graph):
            shardings.infer()
        wanted = {
            check_sum_lengths: options.numerics > EXACT,
            check_rank: options.backend is None,
            check_rare_forms: options.backend is None,
            check_legality: options.backend is not None,
            check_version: options.target_version is not None,
            check_sizes: graph.has_dynamic_shapes,
            check_layouts: options.layout_sensitive,
            check_bitcasts: graph.has_bitcasts and not options.layout_sensitive,
            check_attributes: graph.has_binding_notes,
            check_dots: self.builder.figures.one_kernel_bytes > 0,
            check_accelerators: options.backend is None,
            check_memory: True,
            check_shardings: shardings is not None,
        }
        # The driver counts its sweeps here. Each choice by cost is listed with the sweep that first made it.
        self.sweep = 0
        self._sweeps: dict[tuple, int] = {}
        self._checks = [check_order, *(check for check, is_wanted in wanted.items() if is_wanted)]

    def propose(self, op: Op, candidates: Iterable[Candidate]) -> Change | None:
        """The first change that a rule offers and that passes the checks. It must be committed or taken back."""
        b = self.builder
        b.anchor = b.source = op
        if self._steps:
            self._steps.catch_up()
            b.numerics = EXACT if op in self._deciding else self._numerics
        built, journal, operands, observer = b.built, b.journal, op.operands, self.observer
        outcome: Any
        # Nearly all calls decline at once, so that path is kept short.
        for rule, function, index in candidates:
            try:
                outcome = function(op, b) if index is None else function(op, operands[index], b)
                if outcome is not None and type(outcome) is not Decline:
                    outcome = self._checked((rule, function, index), op, outcome)
                    if type(outcome) is Change:
                        return outcome
            except Unsupported as reason:
                outcome = Decline(reason)
            except (Error, MemoryError, RecursionError):
                raise
            except Exception as error:
                raise blame(rule.name, op, f"raised {type(error).__name__}: {error}") from error
            if built or journal.undoing:
                self.take_back()
            if observer and outcome:
                observer.declined(rule, op, outcome)
        return None

    def reconsider(self) -> bool:
        """Returns whether a value that had to stay exact no longer has to."""
        return self._steps is not None and bool(self._deciding) and self._steps.find_again()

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
                graph.set_notes(value, {name: old.notes[name] for name in LABELS & old.notes.keys()})
        for new, notes in change.notes or ():
            graph.set_notes(new, notes)
        graph.touched += change.replacements.values()
        released: list[Any] = []
        if change.replaces_op:
            graph.replace(op, list(change.replacements.values()))
        else:
            for old, value in change.replacements.items():
                graph.replace_uses(old, value)
            released += change.replacements
        if journal.undoing:
            released += [old for _, old, _ in journal.redirected]
            graph.touched += [*(user for user, _, _ in journal.redirected), *journal.restated, *journal.moved]
            for discarded in journal.discarded:
                if discarded.is_alive:
                    graph.erase(discarded)
            journal.clear()
        graph.drop_unused(released + built)
        return built

    def _checked(self, candidate: Candidate, op: Op, outcome: Any) -> Change | Decline | None:
        b, (rule, function, index) = self.builder, candidate
        change = self._cheapest(rule, op, outcome) if type(outcome) is Cheapest else change_of(rule, op, outcome)
        if type(change) is not Change:
            return change
        # An op that the back end cannot run has no bits to keep there.
        is_forced = rule.phase is LEGALIZE and b.profile is not None and b.profile.objection(op)
        if self._deciding and not is_forced and any(x in self._deciding for x in touched_by(change, b)):
            if rule.level_for(deciding_element(op)) > EXACT:
                return _DECIDES_A_STEP
            if b.numerics > EXACT:
                # The rule chooses its own level, so it is asked again at the strictest.
                self.take_back()
                b.numerics = EXACT
                try:
                    outcome = function(op, b) if index is None else function(op, op.operands[index], b)
                    declines = outcome is None or type(outcome) is Decline
                    return outcome if declines else self._checked(candidate, op, outcome)
                finally:
                    b.numerics = self._numerics
        for check in self._checks:
            if objection := check(change, b):
                return Decline(objection)
        if self._chooser and not self._chooser.allows(rule, op, b.built, change.price):
            return Decline("it was measured to be better left out here")
        return change

    def _cheapest(self, rule: Rule, op: Op, choice: Cheapest) -> Change | Decline | None:
        # What the rule built before it offered the forms is shared by them.
        shared = len(self.builder.built)
        offers: list[tuple[Price, Callable[[], Any]]] = []
        last = reason = None
        for form in choice.forms:
            self._drop_built_since(shared)
            last = self._priced(rule, op, form)
            if isinstance(last, Change) and last.price:
                offers.append((last.price, form))
            elif isinstance(last, Decline):
                reason = last
        if not offers:
            return reason
        price, best = max(offers, key=lambda offer: offer[0].saving)
        least = _LEAST_SAVING + _PER_ADDED_OP * max(price.added_ops, 0)
        is_taken = price.after <= _MARGIN * price.before and price.saving >= least * self.builder.figures.kernel
        is_taken |= choice.may_tie and price.saving > -_TIE * self.builder.figures.kernel
        if self._chooser:
            prices = {choice.forms.index(form): price for price, form in offers}
            chosen = self._chooser.form(rule, op, prices, choice.forms.index(best) if is_taken else None)
            if chosen is None:
                is_taken = False
            else:
                is_taken, price, best = True, prices[chosen], choice.forms[chosen]
        if not is_taken:
            return Decline("no other form is clearly cheaper")
        # New ops keep the first part of the position of the op that they replace.
        if self._sweeps.setdefault((rule, op.block, op.position[0], price), self.sweep) != self.sweep:
            return Decline("this was chosen before, and Simplify took it back")
        if best is choice.forms[-1]:
            return last
        self._drop_built_since(shared)
        return self._priced(rule, op, best)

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
