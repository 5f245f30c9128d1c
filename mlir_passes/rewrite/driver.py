"""Running rules under MLIR's greedy driver.

The driver walks the ops and revisits the neighbours of each one that is replaced. It is not told of ops that Python
builds, so the callback simplifies those itself before it returns. Its further sweeps would find little and cost a call
through the bindings for each op, so they are made over the views.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from mlir_passes.bindings.diagnostics import position_of, shorten
from mlir_passes.bindings.native import run_greedy_driver, verification_error
from mlir_passes.errors import InputError, RuleError
from mlir_passes.ir.graph import DirectRewriter, Graph
from mlir_passes.ir.ops.dynamic import TakesSizes
from mlir_passes.ir.values import VIEWS, Block, Op
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.change import blame
from mlir_passes.rewrite.checks.layouts import is_read_as_memory
from mlir_passes.rewrite.commit import Committer
from mlir_passes.rewrite.dispatch import Candidate, Dispatch
from mlir_passes.rewrite.options import Options
from mlir_passes.rewrite.vicinity import ops_near

_BUDGET_PER_OP, _BUDGET_FLOOR = 30, 20_000
# Past the budget, this many more rewrites show which rules are in the cycle.
_CYCLE_SAMPLE = 200
# Each round leaves a right program, so a phase whose rewrites keep being undone just stops.
MOST_ROUNDS = 12
_ALWAYS_CHECKED = 100


class Driver:
    """Applies rules to one graph after another, with one budget and one count for them all."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.fired = options.tally.fired
        self.rewrites = 0
        # Rewrites and merges.
        self._changes = 0
        self._budget = 0
        self._cycle: Counter[str] = Counter()

    def run(self, graph: Graph, tidying: Dispatch, leading: Sequence[Dispatch] = ()) -> None:
        """Apply the `tidying` rules until none fires. Then sweep with each of `leading`, tidying after each rewrite."""
        self._budget = max(self._budget, _BUDGET_FLOOR + _BUDGET_PER_OP * len(graph.values))
        self._graph, self._tidying, self._committer = graph, tidying, Committer(graph, self.options)
        self._fresh: list[Op] = []
        rewrites_before = self.rewrites
        deferred = self._committer.builder.deferred
        try:
            self._sweep_greedily()
            for _ in range(MOST_ROUNDS):
                self._settle()
                for dispatch in leading:
                    self._lead_with(dispatch)
                if not deferred.write():
                    break
            if self.options.checked:
                graph.check()
        finally:
            deferred.write()
            graph.unpin()
            del self._graph, self._committer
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

    def _settle(self, since: int | None = None) -> None:
        """Rules look beyond the driver's worklist, so go on until each op near a change has declined since."""
        # Each sweep but the last rewrites or merges an op, and the budget bounds that.
        reconsidered_at = None
        while True:
            changes, ops, since = self._changes, self._ops_to_try(since), len(self._graph.touched)
            for op in ops:
                is_due = op.checked_at != self._changes and (op.candidates or op.known_as is None)
                if is_due and op.is_alive and self._visit(op):
                    self._visit_fresh()
            if self._changes == changes:
                if self.rewrites == reconsidered_at or not self._committer.reconsider():
                    return
                self._changes, since, reconsidered_at = self._changes + 1, None, self.rewrites

    def _lead_with(self, dispatch: Dispatch) -> None:
        """Users come before their operands, so that a rule meets a region at its root."""
        since = None
        for _ in range(MOST_ROUNDS if dispatch.rules else 0):
            changes, rewrites = self._changes, self.fired.copy()
            self._committer.sweep += 1
            ops, since = self._ops_to_try(since), len(self._graph.touched)
            for op in reversed(ops):
                if op.is_alive and (candidates := dispatch.candidates(op)) and self._attempt(op, candidates):
                    self._visit_fresh()
            if self._changes == changes:
                return
            self._settle(since)
        if dispatch.rules and self.options.checked:
            raise RuleError(f"error: the rules do not settle: {', '.join(self.fired - rewrites)} still fire")

    def _ops_to_try(self, since: int | None) -> list[Op]:
        """All, or those near what has been touched since the graph's list had this length."""
        graph = self._graph
        return graph.live_ops() if since is None else ops_near(graph.touched[since:], graph)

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
            op.candidates = self._tidying.candidates(op)
        op.checked_at = self._changes
        return self._attempt(op, op.candidates) if op.candidates else False

    def _attempt(self, op: Op, candidates: tuple[Candidate, ...]) -> bool:
        """Rewrite with the first rule that does not decline."""
        if self.rewrites == self.options.max_rewrites:
            return False
        change = self._committer.propose(op, candidates)
        if change is None:
            return False
        self._count(change.rule, op)
        if change.price and self.options.observer:
            self.options.observer.priced(change.price)
        self._fresh += reversed(self._committer.commit(change))
        if self.options.checked:
            self._check_around(op, change.rule)
        return True

    def _check_around(self, op: Op, rule: Rule) -> None:
        function = op.block.owner
        while function is not None and function.name != "func.func":
            function = function.block.owner
        body = function.regions[0] if function else self._graph.outermost[0]
        # Checking takes time in the size of the function, so a large one is checked at intervals.
        if self.rewrites % (1 + (len(body.members) // _ALWAYS_CHECKED) ** 2) == 0:
            try:
                self._graph.check(function)
            except AssertionError as fault:
                raise blame(rule.name, op, f"broke the graph: {fault}") from fault

    def _merge(self, op: Op) -> bool:
        """Replace an op with an earlier one that computes the same."""
        identity, graph = op.identity(), self._graph
        if identity is None:
            return False
        if op.notes:
            identity += tuple(op.notes.values())
        if graph.layout_sensitive:
            identity += (self._committer.builder.layouts.of(op) or op,)
        elif graph.has_bitcasts and is_read_as_memory(op):
            return False
        block = op.block
        if not block.captures and block.known.setdefault(identity, op) is op:
            op.known_as = identity
            return False
        twin = graph.find(identity, block, op.position)
        if twin is None:
            graph.number(op, identity)
            return False
        self._changes += 1
        graph.touched.append(twin)
        graph.replace(op, (twin,))
        return True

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


def _check_valid(graph: Graph) -> None:
    fault = verification_error(graph.root)
    if fault is None:
        return
    for op in graph.live_ops():
        if op.built_by and (own_fault := verification_error(op.operation)):
            raise blame(op.built_by, op, f"built invalid IR: {own_fault}")
        # The verifier reads an op's sizes only once they are constants.
        if isinstance(op, TakesSizes) and (own_fault := verification_error(op.operation)):
            raise InputError(f"{position_of(op.operation.location)}: error: {op.name} cannot run: {shorten(own_fault)}")
    raise RuleError(f"error: a rule left the program invalid: {shorten(fault)}")
