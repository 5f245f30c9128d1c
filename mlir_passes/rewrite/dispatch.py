"""Which rules could match an op, decided once for each kind of neighbourhood."""

from collections.abc import Callable, Iterable

from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.ops.elementwise import Compare
from mlir_passes.ir.values import Op, Opaque
from mlir_passes.numerics import Numerics
from mlir_passes.rewrite.base import Outcome, Rule
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rewrite.phases import SIMPLIFY

Candidate = tuple[Rule, Callable[..., Outcome], int | None]

# Past this many operands, only the set of their classes is known to the table.
_POSITIONS = 3


class Dispatch:
    def __init__(self, rules: Iterable[Rule], numerics: Numerics) -> None:
        self.rules = sorted(rules, key=lambda rule: -rule.priority)
        self.numerics = numerics
        self._by_root: dict[type[Op], list[Rule]] = {}
        self._named = {name for rule in self.rules for name in rule.named}
        self._table: dict[tuple, tuple[Candidate, ...]] = {}

    def candidates(self, op: Op) -> tuple[Candidate, ...]:
        operands = op.operands
        count = len(operands)
        key: tuple
        if isinstance(op, Opaque):
            if op.name not in self._named:
                return ()
            key = (op.name, op.type.element, op.is_static, *[(x.type.element, type(x)) for x in operands])
        elif count == 1:
            first = operands[0]
            key = (type(op), op.type.element, op.is_static, first.type.element, type(first))
        elif count == 2:
            first = operands[0]
            key = (type(op), op.type.element, op.is_static, first.type.element, type(first), type(operands[1]))
        elif count:
            classes = list(map(type, operands))
            rest = frozenset(classes[_POSITIONS:])
            key = (type(op), op.type.element, op.is_static, operands[0].type.element, *classes[:_POSITIONS], rest)
        else:
            key = (type(op), op.type.element, op.is_static)
        found = self._table.get(key)
        if found is None:
            found = self._table[key] = self._select(op)
        return found

    def _rules_for(self, op: Op) -> list[Rule]:
        if isinstance(op, Opaque):
            return [rule for rule in self.rules if op.name in rule.named]
        view = type(op)
        if view not in self._by_root:
            self._by_root[view] = [rule for rule in self.rules if rule.takes(view)]
        return self._by_root[view]

    def _select(self, op: Op) -> tuple[Candidate, ...]:
        element, producers = deciding_element(op), list(map(type, op.operands))
        return tuple(
            (rule, function, index)
            for rule in self._rules_for(op)
            if element.kind in rule.on and rule.level_for(element) <= self.numerics and (op.is_static or rule.dynamic)
            for function, index in rule.attempts(producers)
        )


def runs_in_pdl(rule: Rule, engine: str) -> bool:
    """Whether MLIR's PDL interpreter matches the rule, so that no `Dispatch` does."""
    return rule.needs_pdl or (engine == "pdl" and rule.phase is SIMPLIFY and isinstance(rule, DeclarativeRule))


def deciding_element(op: Op) -> Element:
    """The element type that a rule's `on` and `numerics` are checked against."""
    result = op.type.element
    if not op.operands:
        return result
    source = op.operands[0].type.element
    is_richer = source.is_complex or (source.is_float and not result.is_inexact)
    return source if is_richer or isinstance(op, Compare) else result
