"""Running rules under MLIR's greedy driver.

The driver walks the ops and revisits the neighbours of each one that is replaced. It is not told of ops that Python
builds, so the callback simplifies those itself before it returns. Its further sweeps would find little and cost a call
through the bindings for each op, so they are made over the views.
"""

from collections import Counter
from typing import Any

from mlir_passes.bindings.diagnostics import position_of, shorten
from mlir_passes.bindings.native import run_greedy_driver, verification_error
from mlir_passes.errors import Error, RuleError
from mlir_passes.ir.builder import Builder
from mlir_passes.ir.graph import DirectRewriter, Graph
from mlir_passes.ir.values import VIEWS, Block, Op, Unsupported, Value
from mlir_passes.rewrite.base import DONE, Decline, Rule
from mlir_passes.rewrite.dispatch import Candidate, Dispatch
from mlir_passes.rewrite.layout_guard import keep_layouts
from mlir_passes.rewrite.options import Options
from mlir_passes.rewrite.size_guard import keeps_sizes_foldable

_BUDGET_PER_OP, _BUDGET_FLOOR = 30, 20_000
# Past the budget, this many more rewrites show which rules are in the cycle.
_CYCLE_SAMPLE = 200


class Driver:
    """Applies rules to one graph after another, with one budget and one count for them all."""

    def __init__(self, dispatch: Dispatch, options: Options) -> None:
        self.dispatch, self.options = dispatch, options
        self.fired = options.tally.fired
        self.rewrites = 0
        # Rewrites and merges.
        self._changes = 0
        self._budget = 0
        self._cycle: Counter[str] = Counter()

    def run(self, graph: Graph) -> None:
        """Rewrite until no rule applies."""
        self._budget = max(self._budget, _BUDGET_FLOOR + _BUDGET_PER_OP * len(graph.values))
        self._graph, self._builder = graph, Builder(graph, self.options.numerics, self.options.fold_limit)
        self._fresh: list[Op] = []
        rewrites_before = self.rewrites
        try:
            self._sweep_greedily()
            self._settle()
        finally:
            graph.unpin()
            del self._graph, self._builder
        if self.rewrites > rewrites_before:
            _check_valid(graph)

    def run_without_graph(self, root: Any) -> bool:
        """Apply the rules that edit the IR themselves, which only PDL has. Returns whether any fired."""
        return False

    def _sweep_greedily(self) -> None:
        graph, visit = self._graph, self._visit
        # The driver mostly follows the text, and to check a guess is cheaper than to look an op up.
        expected = [op for op in reversed(graph.live_ops()) if op.name in VIEWS]
        failures: list[BaseException] = []
        changed: Block | None = None

        def callback(operation: Any, rewriter: Any) -> bool:
            nonlocal changed
            # An exception must not unwind through MLIR, which is built without them.
            try:
                if failures:
                    return True
                while expected and not expected[-1].is_alive:
                    expected.pop()
                is_next = expected and expected[-1].operation == operation
                op = expected.pop() if is_next else graph.view_of(operation.operation)
                if op.checked_at == self._changes:
                    return True
                # Each change brings back all the ops around it, whose rules read whole regions. They can wait.
                if op.regions and changed and changed.is_inside(op):
                    return True
                graph.rewriter = rewriter
                if not visit(op):
                    return True
                self._visit_fresh()
                changed = op.block
                return False
            except BaseException as failure:
                failures.append(failure)
                return True

        try:
            run_greedy_driver(graph.root, {op.name for op in expected}, callback)
        finally:
            graph.rewriter = DirectRewriter
        if failures:
            raise failures.pop()

    def _settle(self) -> None:
        """Rules look beyond the driver's worklist, so go on until each op has declined since the last change."""
        while True:
            changes = self._changes
            for op in self._graph.live_ops():
                is_due = op.checked_at != self._changes and (op.candidates or op.known_as is None)
                if is_due and op.is_alive and self._visit(op):
                    self._visit_fresh()
            if self._changes == changes:
                return

    def _visit_fresh(self) -> None:
        """Visit what the last rewrite built, and all that this builds."""
        fresh = self._fresh
        while fresh:
            op = fresh.pop()
            if op.is_alive:
                self._visit(op)

    def _visit(self, op: Op) -> bool:
        """Merge or rewrite one op. Returns whether anything changed."""
        # An op loses its number when an operand changes, which is also when other rules may match.
        if op.known_as is None:
            if self._merge(op):
                return True
            op.candidates = self.dispatch.candidates(op)
        op.checked_at = self._changes
        candidates = op.candidates
        if not candidates or self.rewrites == self.options.max_rewrites:
            return False
        return self._attempt(op, candidates)

    def _attempt(self, op: Op, candidates: tuple[Candidate, ...]) -> bool:
        """Rewrite with the first rule that does not decline."""
        b = self._builder
        b.anchor = b.source = op
        built, released, observer = b.built, b.released, self.options.observer
        for rule, function, index in candidates:
            try:
                outcome = function(op, b) if index is None else function(op, op.operands[index], b)
            except Unsupported as reason:
                outcome = Decline(reason)
            except (Error, MemoryError, RecursionError):
                raise
            except Exception as error:
                raise blame(rule.name, op, f"raised {type(error).__name__}: {error}") from error
            if outcome is not None and type(outcome) is not Decline:
                if self._graph.has_dynamic_shapes and outcome is not DONE and not keeps_sizes_foldable(op, built):
                    outcome = Decline("it computes a size, and JAX could not fold the new ops")
                elif (
                    not b.layouts
                    or outcome is DONE
                    or keep_layouts(b.layouts, op, _replacements(rule, op, outcome), built)
                ):
                    self._commit(rule, op, outcome)
                    return True
                else:
                    outcome = Decline("a layout would change")
            if built or released:
                self._graph.drop_unused(built)
                self._graph.drop_unused(released)
            if observer and outcome:
                observer.declined(rule, op, outcome)
        return False

    def _merge(self, op: Op) -> bool:
        """Replace an op with an earlier one that computes the same."""
        identity, graph = op.identity(), self._graph
        if identity is None:
            return False
        if op.notes:
            identity += tuple(op.notes.values())
        if graph.layout_sensitive:
            identity += (self._builder.layouts.of(op) or op,)
        block = op.block
        if not block.captures and block.known.setdefault(identity, op) is op:
            op.known_as = identity
            return False
        twin = graph.find(identity, block, op.position)
        if twin is None:
            graph.number(op, identity)
            return False
        self._changes += 1
        graph.replace(op, (twin,))
        return True

    def _commit(self, rule: Rule, op: Op, outcome: Any) -> None:
        graph, b = self._graph, self._builder
        self._count(rule, op)
        built, b.built = b.built, []
        for new in built:
            new.built_by = rule.name
        if outcome is not DONE:
            values = _replacements(rule, op, outcome)
            if op.notes and isinstance(outcome, Op) and outcome in built:
                graph.set_notes(outcome, op.notes)
            graph.replace(op, values)
        b.released += built
        graph.drop_unused(b.released)
        self._fresh += built[::-1]

    def _count(self, rule: Rule, op: Op) -> None:
        self.fired[rule.name] += 1
        self.rewrites += 1
        self._changes += 1
        if self.options.observer:
            self.options.observer.fired(rule, op)
        if self.rewrites > self._budget:
            self._cycle[rule.name] += 1
            if self._cycle.total() == _CYCLE_SAMPLE:
                names = [name for name, _ in self._cycle.most_common(6)]
                raise RuleError(
                    f"{position_of(op.operation.location)}: error: the rules do not settle: after {self._budget} "
                    f"rewrites, {', '.join(names)} still fire; break the cycle with --disable={names[0]}"
                )


def _replacements(rule: Rule, op: Op, outcome: Any) -> Any:
    if isinstance(outcome, Value) and op.several_results is None and outcome.type is op.type and outcome is not op:
        return (outcome,)
    values = outcome.results if isinstance(outcome, Op) else outcome
    if not isinstance(values, list | tuple) or not all(isinstance(value, Value) for value in values):
        found = outcome.type if isinstance(outcome, Value) else f"{outcome!r}"
        raise blame(rule.name, op, f"gave {found} in place of {op.type}")
    wanted, types = [result.type for result in op.results], [value.type for value in values]
    if types != wanted:
        raise blame(rule.name, op, f"gave {types} in place of {wanted}")
    if not set(values).isdisjoint(op.results):
        raise blame(rule.name, op, "replaced the op with itself")
    return values


def _check_valid(graph: Graph) -> None:
    fault = verification_error(graph.root)
    if fault is None:
        return
    for op in graph.live_ops():
        if op.built_by and (own_fault := verification_error(op.operation)):
            raise blame(op.built_by, op, f"built invalid IR: {own_fault}")
    raise RuleError(f"error: a rule left the program invalid: {shorten(fault)}")


def blame(name: str, op: Op, what: str) -> RuleError:
    place = f"{position_of(op.operation.location)}: " if op.is_alive else ""
    return RuleError(f"{place}error: rule {name}, on {op.name}, {shorten(what)}; turn it off with --disable={name}")
