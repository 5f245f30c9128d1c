"""Writing trees of patterns as PDL."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rewrite.patterns import Apply, Pattern, Var


@dataclass(eq=False)
class Node:
    """One place in a tree. All the places of a variable are one node, since they must hold one value."""

    pattern: Pattern
    operands: list["Node"] = field(default_factory=list)
    # The StableHLO `compare_type` that a comparison must have.
    order: str | None = None
    # For a `Splat`: the scalar that it must be, as an attribute, and whether it must be a broadcast of that.
    scalar: tuple[str, bool] | None = None

    def walk(self) -> list["Node"]:
        """Each node once, operands first."""
        return list(dict.fromkeys([*(node for operand in self.operands for node in operand.walk()), self]))


def tree_of(pattern: Pattern, known: dict[Pattern, Node]) -> Node:
    """The tree of `pattern`, in which those of `known` are not made again. It adds the variables to `known`."""
    if pattern in known:
        return known[pattern]
    if isinstance(pattern, Var):
        return known.setdefault(pattern, Node(pattern))
    return Node(pattern, [tree_of(inner, known) for inner in pattern.operands] if isinstance(pattern, Apply) else [])


def ranked(rules: Iterable[DeclarativeRule]) -> list[tuple[DeclarativeRule, Apply, str, int]]:
    """Each rule's left sides, with a name and the benefit that makes PDL try them in the greedy engine's order."""
    ordered = sorted(rules, key=lambda rule: -rule.priority)
    sides = [(rule, side, i) for rule in ordered for i, side in enumerate(rule.variants)]
    return [(rule, side, f"{rule.name}.{i}", len(sides) - place) for place, (rule, side, i) in enumerate(sides)]


class PatternWriter:
    """Collects the lines of one `pdl.pattern`. `type_of` gives the same key to nodes whose types must be equal."""

    def __init__(self, type_of: Callable[[Node], object] = lambda node: node) -> None:
        self._type_of = type_of
        self._lines: list[str] = []
        self._indent = "    "
        self._types: dict[object, str] = {}
        self.values: dict[Node, str] = {}
        self.operations: dict[Node, str] = {}

    def add(self, line: str) -> None:
        self._lines.append(self._indent + line)

    def define(self, tree: Node) -> None:
        """Match or, after `begin_rewrite`, build the nodes of `tree` that are new."""
        for node in tree.walk():
            if node in self.values:
                continue
            type_ = self._type(node)
            if isinstance(node.pattern, Apply):
                operands, attributes = [self.values[operand] for operand in node.operands], _enums(node, node.pattern)
                self.operations[node], self.values[node] = self.operation(
                    node.pattern.view.name, operands, attributes, type_
                )
            elif node.scalar:
                self.values[node] = self._constant(*node.scalar, type_)
            else:
                hint = re.sub(r"[^a-z]", "", str(node.pattern)) or "constant"
                self.values[node] = self.operand(hint, type_)

    def arguments(self, nodes: Iterable[Node]) -> str:
        return _listed([self.values[node] for node in nodes])

    def new_type(self) -> str:
        return self._let("type", "pdl.type")

    def operand(self, hint: str, type_: str) -> str:
        return self._let(hint, f"pdl.operand : {type_}")

    def operation(self, name: str, operands: list[str], attributes: dict[str, str], type_: str) -> tuple[str, str]:
        """The names of the op and of its result."""
        pairs = [f'"{key}" = ' + self._let("attr", f"pdl.attribute = {value}") for key, value in attributes.items()]
        listed = f" {{{', '.join(pairs)}}}" if pairs else ""
        op = self._let("op", f'pdl.operation "{name}"{_listed(operands)}{listed} -> ({type_} : !pdl.type)')
        return op, self._let("v", f"pdl.result 0 of {op}")

    def replace(self, root: str, value: str) -> None:
        self.add(f"pdl.replace {root} with {_listed([value])}")

    def begin_rewrite(self, root: str) -> None:
        self.add(f"pdl.rewrite {root} {{")
        self._indent += "  "

    def text(self, name: str, benefit: int) -> str:
        return "\n".join([f'  pdl.pattern @"{name}" : benefit({benefit}) {{', *self._lines, "    }", "  }\n"])

    def _let(self, hint: str, definition: str) -> str:
        name = f"%{hint}{len(self._lines)}"
        self.add(f"{name} = {definition}")
        return name

    def _constant(self, scalar: str, is_broadcast: bool, type_: str) -> str:
        value = self.operation("stablehlo.constant", [], {"value": scalar}, self.new_type() if is_broadcast else type_)[
            1
        ]
        return self.operation("stablehlo.broadcast_in_dim", [value], {}, type_)[1] if is_broadcast else value

    def _type(self, node: Node) -> str:
        key = self._type_of(node)
        if key not in self._types:
            self._types[key] = self.new_type()
        return self._types[key]


def _listed(values: list[str]) -> str:
    return f"({', '.join(values)} : {', '.join(['!pdl.value'] * len(values))})" if values else ""


def _enums(node: Node, pattern: Apply) -> dict[str, str]:
    enums = (
        ("comparison_direction", "comparison_direction", pattern.direction),
        ("compare_type", "comparison_type", node.order),
    )
    return {name: f"#stablehlo<{enum} {case}>" for name, enum, case in enums if case}
