"""Running PDL beside the procedural rules.

MLIR's interpreter matches a declarative rule's tree and binds its values. A constraint then asks what PDL cannot, and
the right side is made by the builder, since PDL can compute neither a type nor a constant. That also keeps the graph in
step with the IR. A user's patterns edit the IR themselves, so they run while there is no graph.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from mlir_passes.bindings.diagnostics import shorten
from mlir_passes.bindings.native import verification_error
from mlir_passes.datatypes.types import NO_TYPE, parse_type
from mlir_passes.errors import RuleError
from mlir_passes.ir.graph import DirectRewriter
from mlir_passes.ir.values import Opaque, Unsupported, Value
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.change import blame
from mlir_passes.rewrite.declarative import DeclarativeRule, is_foldable
from mlir_passes.rewrite.dispatch import deciding_element, runs_in_pdl
from mlir_passes.rewrite.driver import Driver
from mlir_passes.rewrite.options import Options
from mlir_passes.rewrite.patterns import Apply, Const, Pattern, Splat
from mlir_passes.rewrite.pdl.interpreter import Interpreter
from mlir_passes.rewrite.pdl.text import PatternWriter, ranked, tree_of
from mlir_passes.rewrite.pdl.user_patterns import PdlRule


class _Side:
    """One left side of a declarative rule. Its PDL passes the value of each of `patterns`, the root's last."""

    def __init__(self, rule: DeclarativeRule, side: Apply, name: str, benefit: int) -> None:
        tree, writer = tree_of(side, {}), PatternWriter()
        nodes = tree.walk()
        writer.define(tree)
        writer.add(f'pdl.apply_native_constraint "{name}"{writer.arguments(nodes)}')
        writer.begin_rewrite(writer.operations[tree])
        writer.add(f'pdl.apply_native_rewrite "{name}"{writer.arguments(nodes)}')
        self.rule, self.name, self.text = rule, name, writer.text(name, benefit)
        self.patterns = [node.pattern for node in nodes]
        self.views = {pattern.view for pattern in self.patterns if isinstance(pattern, Apply)}

    def bind(self, values: Sequence[Value]) -> dict[Pattern, Value]:
        return dict(reversed(list(zip(self.patterns[:-1], values))))


class PdlDriver(Driver):
    def __init__(self, rules: Sequence[Rule], options: Options) -> None:
        super().__init__(options)
        self._sides = [
            _Side(*entry)
            for entry in ranked(
                [rule for rule in rules if isinstance(rule, DeclarativeRule) and runs_in_pdl(rule, options.engine)]
            )
        ]
        self._user_rules = [rule for rule in rules if isinstance(rule, PdlRule)]
        self._compiled: tuple[list[_Side], Interpreter] | None = None
        # A PDL rewrite may not fail, so one that cannot be built does nothing, and its match is refused from then on.
        self._refused: set[tuple] = set()
        self._has_rewritten = False

    def run_without_graph(self, root: Any) -> bool:
        # What the analyses noted before PDL rewrote an op may be vaguer than what a new graph would find.
        wants_new_graph, self._has_rewritten = self._has_rewritten, False
        return self._apply_user_rules(root) or wants_new_graph

    def _apply_user_rules(self, root: Any) -> bool:
        if not self._user_rules:
            return False
        fired_before = self.fired.copy()
        Interpreter(
            root,
            "\n".join(rule.pattern.text for rule in self._user_rules),
            {rule.name: partial(self._user_rule_may_fire, rule) for rule in self._user_rules},
            {rule.name: partial(self._user_rule_fires, rule) for rule in self._user_rules},
        ).sweep()
        fired = self.fired - fired_before
        if fired and (fault := verification_error(root)):
            raise RuleError(f"error: the PDL of {' or '.join(fired)} left the program invalid: {shorten(fault)}")
        return bool(fired)

    def _user_rule_may_fire(self, rule: PdlRule, operations: list[Any]) -> bool:
        return self.rewrites != self.options.max_rewrites and rule.pattern.loses_nothing(operations)

    def _user_rule_fires(self, rule: PdlRule, _rewriter: Any, operations: list[Any]) -> None:
        operation = operations[0].operation
        type_ = parse_type(str(operation.results[0].type)) if len(operation.results) else NO_TYPE
        root = Opaque(operation, [], (), None, type_, None, ())  # type: ignore[arg-type]
        root.name = operation.name
        self._count(rule, root)

    def _settle(self, since: int | None = None) -> None:
        super()._settle()
        while self._sweep_pdl():
            super()._settle()
        self._refused.clear()

    def _sweep_pdl(self) -> bool:
        """Returns whether another sweep could do more."""
        present = set(map(type, self._graph.live_ops()))
        sides = [side for side in self._sides if side.views <= present]
        if not sides:
            return False
        # Compiling costs more than a sweep, so it is done only for patterns whose ops are all there.
        if self._compiled is None or not set(sides).issubset(self._compiled[0]):
            text = "".join(side.text for side in sides)
            constraints = {side.name: partial(self._holds, side) for side in sides}
            rewrites = {side.name: partial(self._rewrite, side) for side in sides}
            self._compiled = sides, Interpreter(self._graph.root, text, constraints, rewrites)
        before = self.rewrites, len(self._refused)
        try:
            self._compiled[1].sweep()
        finally:
            self._graph.rewriter = DirectRewriter
        return (self.rewrites, len(self._refused)) != before

    def _holds(self, side: _Side, raws: list[Any]) -> bool:
        values, rule = [self._graph.values[raw] for raw in raws], side.rule
        op = values[-1]
        if self.rewrites == self.options.max_rewrites or (side, *values) in self._refused:
            return False
        try:
            if not all(map(self._fits, side.patterns, values)):
                return False
            element = deciding_element(op)
            if element.kind not in rule.on or rule.level_for(element) > self.options.numerics:
                return False
            bound = side.bind(values)
            unmet = (guard for guard in rule.guards if not guard.test(*map(bound.get, guard.arguments)))
            reason = next((guard.reason for guard in unmet), None)
        except Unsupported as unsupported:
            reason = str(unsupported)
        except Exception as error:
            raise blame(rule.name, op, f"raised {type(error).__name__}: {error}") from error
        if reason and self.options.observer:
            self.options.observer.declined(rule, op, reason)
        return reason is None

    def _fits(self, pattern: Pattern, value: Value) -> bool:
        if isinstance(pattern, Apply):
            # An opaque op has the name of its view, but not the class.
            return type(value) is pattern.view and (value.has_one_user or not pattern.has_one_user)
        if isinstance(pattern, Splat):
            return value.splat is not None and pattern.matches(value.splat, value.element)
        return not isinstance(pattern, Const) or is_foldable(value, self.options.fold_limit)

    def _rewrite(self, side: _Side, rewriter: Any, raws: list[Any]) -> None:
        values = [self._graph.values[raw] for raw in raws]
        self._graph.rewriter = rewriter
        build = partial(side.rule.replacement, bound=side.bind(values))
        if self._attempt(values[-1], ((side.rule, build, None),)):
            self._has_rewritten = True
        else:
            self._refused.add((side, *values))
        self._fresh.clear()
