"""A declarative rule as plain PDL, which has no help from Python.

Plain PDL can ask for an op's name, an attribute's value, and that two values or two types are equal. It cannot ask for
an element type. So a pattern is written only if its ops, or the constant that it matches, rule out every kind of
element that the rule is not true for.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from mlir_passes.datatypes.elements import BOOL, COMPLEX, ELEMENTS, FLOAT, INT, NUMBER, SIGNED, UNSIGNED, Element, Kind
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.numerics import EXACT, Numerics
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.declarative import DeclarativeRule, commuted
from mlir_passes.rewrite.patterns import Apply, Const, Splat
from mlir_passes.rewrite.pdl.text import Node, PatternWriter, tree_of

# A constant is matched as an attribute, so each of these types takes a pattern of its own.
_CONSTANT_TYPES = [ELEMENTS[name] for name in ("f32", "bf16", "f16", "i1", "i8", "ui8", "i32", "ui32", "i64")]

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


def obstacle(rule: DeclarativeRule) -> str | None:
    """What in the rule's text plain PDL cannot state."""
    before, after = list(rule.before.walk()), list(rule.after.walk())
    splats = {pattern for pattern in before if isinstance(pattern, Splat)}
    if rule.guards:
        return "has a guard"
    if any(isinstance(pattern, Apply) and pattern.has_one_user for pattern in before):
        return "counts users"
    if len(splats) > 1 or any(isinstance(pattern, Const) for pattern in before):
        return "matches several constants, or any constant"
    if any(isinstance(pattern, Splat) and (pattern not in splats or pattern.either_sign) for pattern in after):
        return "builds a constant"
    return None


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


def written(rule: DeclarativeRule, side: Apply, numerics: Numerics) -> Iterator[PatternWriter]:
    """One pattern for each choice of its constant and its comparisons' orders under which the rule is sure to hold."""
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
    splats = {node: node.pattern for node in matched if isinstance(node.pattern, Splat)}
    constants = list(_constants(next(iter(splats.values())))) if splats else [(None, BOOL | NUMBER)]
    for orders, (scalar, kind) in product(product(_ORDERS, repeat=len(compared)), constants):
        order_of = dict(zip(compared, orders))
        for node in comparisons:
            node.order = order_of.get(types.of(node.operands[0]))
        kinds = _possible_kinds(matched, types, order_of)
        for node in splats:
            node.scalar = scalar
            kinds[types.of(node)] &= kind
        kind_of = {node: kinds[types.of(node)] for node in matched + built}
        if all(kinds.values()) and _always_holds(rule, before, kind_of, numerics):
            writer = PatternWriter(types.of)
            writer.define(before)
            writer.begin_rewrite(writer.operations[before])
            writer.define(after)
            writer.replace(writer.operations[before], writer.values[after])
            yield writer


def _constants(splat: Splat) -> Iterator[tuple[tuple[str, bool] | None, Kind]]:
    """The forms in which exporters write this constant: a scalar, and a broadcast of one."""
    for element in _CONSTANT_TYPES:
        for literal, is_broadcast in product(_literals(splat, element), (True, False)):
            yield (f"dense<{literal}> : tensor<{element}>", is_broadcast), element.kind


def _literals(splat: Splat, element: Element) -> list[str]:
    value = splat.value_for(element)
    if isinstance(value, complex):
        return []
    if not element.is_float:
        is_held = element.lowest <= value <= element.highest and value == int(value)
        return [str(bool(value)).lower() if element.is_bool else str(int(value))] if is_held else []
    with np.errstate(over="ignore"):
        values = np.array([0.0, -0.0] if splat.either_sign else [value], element.dtype)
    return [f"0x{bits:X}" for bits in values.view(f"u{values.itemsize}")] if float(values[0]) == value else []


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
