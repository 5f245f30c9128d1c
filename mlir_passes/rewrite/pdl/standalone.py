"""The rules that PDL can state with no help from Python, as a module for any MLIR tool.

Plain PDL can ask for an op's name, an attribute's value, and that two values or two types are equal. It cannot ask for
an element type. So a rule is written only if its ops themselves rule out every kind of element that it is not true for.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import TypeGuard

from mlir_passes.datatypes.elements import BOOL, COMPLEX, FLOAT, INT, NUMBER, SIGNED, UNSIGNED, Kind
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.numerics import EXACT, Numerics
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.declarative import DeclarativeRule, commuted
from mlir_passes.rewrite.patterns import Apply, Var
from mlir_passes.rewrite.pdl.text import Node, PatternWriter, ranked, tree_of

_HEADER = """\
// Rules of mlir-passes at the {numerics} level.
// PDL cannot see that an op is quantized, is of a float type without NaN, zero or a sign, or has a sharding,
// frontend attributes or a result accuracy. Do not apply these patterns to a program that has such ops.
"""

# The kinds of result that StableHLO's verifier allows. An op that is not listed is assumed to allow any.
_RESULT_KINDS: dict[tuple[type, ...], Kind] = {
    (ew.And, ew.Or, ew.Xor, ew.Not): BOOL | INT,
    (ew.ShiftLeft, ew.ShiftRightLogical, ew.ShiftRightArithmetic): INT,
    (ew.Subtract, ew.Divide, ew.Remainder, ew.Power, ew.Negate): NUMBER,
    (ew.Sign,): SIGNED | FLOAT | COMPLEX,
    (ew.Abs,): SIGNED | FLOAT,
    (ew.Floor, ew.Ceil, ew.Real, ew.Imag): FLOAT,
    (ew.Exponential, ew.ExponentialMinusOne, ew.Log, ew.LogPlusOne, ew.Logistic): FLOAT | COMPLEX,
    (ew.Sqrt, ew.Rsqrt, ew.Sine, ew.Cosine, ew.Tanh): FLOAT | COMPLEX,
    (ew.Complex,): COMPLEX,
    (ew.Compare, ew.IsFinite): BOOL,
}
# Asking for a comparison's order keeps out total order, and tells the kind of its operands.
_ORDERS = {"FLOAT": FLOAT | COMPLEX, "SIGNED": SIGNED, "UNSIGNED": UNSIGNED | BOOL}
_CHANGES_TYPE = (ew.Compare, ew.IsFinite, ew.Real, ew.Imag, ew.Complex)

# Nodes that have one type.
_TypeSet = frozenset[Node]


def standalone_module(rules: Iterable[Rule], numerics: Numerics) -> str:
    parts = []
    for rule, side, name, benefit in ranked(filter(_is_structural, rules)):
        for suffix, writer in _written(rule, side, numerics):
            parts.append(f"  // {rule.summary}\n{writer.text(name + suffix, benefit)}")
    return _HEADER.format(numerics=numerics) + "module {\n" + "\n".join(parts) + "}\n"


def _is_structural(rule: Rule) -> TypeGuard[DeclarativeRule]:
    """Whether it has no guard, no constant and no count of users."""
    if not isinstance(rule, DeclarativeRule) or rule.guards:
        return False
    patterns = (*rule.before.walk(), *rule.after.walk())
    return all(type(each) is Var or (isinstance(each, Apply) and not each.has_one_user) for each in patterns)


def _is_a(node: Node, views: type | tuple[type, ...]) -> bool:
    return isinstance(node.pattern, Apply) and issubclass(node.pattern.view, views)


class _Types:
    """Sorts nodes into sets that have one type. To ask for more equality than an op needs only matches less."""

    def __init__(self, before: Node, after: Node) -> None:
        self._sets = {node: frozenset([node]) for node in before.walk() + after.walk()}
        self._join([before, after])
        for node in self._sets:
            peers = node.operands[1:] if _is_a(node, ew.Select) else node.operands
            self._join(peers if _is_a(node, _CHANGES_TYPE) else [*peers, node])

    def of(self, node: Node) -> _TypeSet:
        return self._sets[node]

    def changes(self, nodes: list[Node]) -> set[tuple[type, _TypeSet, _TypeSet]]:
        return {
            (view, self.of(node.operands[0]), self.of(node))
            for node, view in product(nodes, _CHANGES_TYPE)
            if _is_a(node, view)
        }

    def _join(self, nodes: list[Node]) -> None:
        joined = frozenset().union(*map(self.of, nodes))
        self._sets.update(dict.fromkeys(joined, joined))


def _written(rule: DeclarativeRule, side: Apply, numerics: Numerics) -> Iterator[tuple[str, PatternWriter]]:
    """One pattern for each choice of its comparisons' orders under which the rule is sure to hold."""
    before = tree_of(side, {})
    matched = before.walk()
    after = tree_of(rule.after, {form: node for node in reversed(matched[:-1]) for form in commuted(node.pattern)})
    types = _Types(before, after)
    built = [node for node in after.walk() if node not in matched]
    # PDL cannot compute a type, so an op that changes it needs a matched op that makes the same change.
    if not types.changes(built) <= types.changes(matched):
        return
    comparisons = [node for node in matched + built if _is_a(node, ew.Compare)]
    compared = list(dict.fromkeys(types.of(node.operands[0]) for node in comparisons if node in matched))
    for orders in product(_ORDERS, repeat=len(compared)):
        order_of = dict(zip(compared, orders))
        for node in comparisons:
            node.order = order_of.get(types.of(node.operands[0]))
        kinds = _possible_kinds(matched, types, order_of)
        if _always_holds(rule, before, {node: kinds[types.of(node)] for node in matched + built}, numerics):
            writer = PatternWriter(types.of)
            writer.define(before)
            writer.begin_rewrite(before)
            writer.define(after)
            writer.add(f"pdl.replace {writer.operations[before]} with {writer.arguments([after])}")
            yield "".join(f".{order.lower()}" for order in orders), writer


def _possible_kinds(matched: list[Node], types: _Types, order_of: dict[_TypeSet, str]) -> dict[_TypeSet, Kind]:
    kinds = {key: _ORDERS.get(order_of.get(key, ""), BOOL | NUMBER) for key in map(types.of, matched)}
    for node, (views, allowed) in product(matched, _RESULT_KINDS.items()):
        if _is_a(node, views):
            kinds[types.of(node)] &= allowed
    return kinds


def _always_holds(rule: Rule, root: Node, kinds: dict[Node, Kind], numerics: Numerics) -> bool:
    # The engine leaves extrema of complex numbers alone, and their absolute value has another type.
    if any(_is_a(node, (ew.Extremum, ew.Abs)) and COMPLEX in kind for node, kind in kinds.items()):
        return False
    source = kinds[root.operands[0]]
    # As in `deciding_element`.
    deciding = source if _is_a(root, (ew.Compare, ew.IsFinite, ew.Real, ew.Imag)) else kinds[root]
    return bool(deciding) and all(kind in rule.on and rule.numerics.get(kind, EXACT) <= numerics for kind in deciding)
