"""Loading the rules with a switch on each condition of their guards, so that one at a time can be dropped."""

import ast
import re
import sys
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple
from unittest.mock import patch

import mlir_passes.rules

_FOLDER = Path(mlir_passes.rules.__file__).parent
_SWITCH = "_guard_switch"


class Guard(NamedTuple):
    file: str
    line: int
    function: str
    condition: str
    declines_if: bool

    @property
    def reason(self) -> str:
        return f"{self.function} stops {'if' if self.declines_if else 'unless'} {self.condition}"

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.reason}"


class Switchboard:
    def __init__(self) -> None:
        self.guards: list[Guard] = []
        self.dropped: int | None = None
        # The guards that have been asked, and those of them that declined.
        self.asked: set[int] = set()
        self.declined: set[int] = set()

    def __call__(self, number: int, value: Any) -> Any:
        self.asked.add(number)
        if bool(value) is not self.guards[number].declines_if:
            return value
        self.declined.add(number)
        return not value if number == self.dropped else value

    def load_rules(self) -> None:
        if any(name.startswith("mlir_passes.rules.") for name in sys.modules):
            raise RuntimeError("the rules are already loaded")
        get_code = SourceFileLoader.get_code

        def switched(loader: SourceFileLoader, name: str) -> CodeType | None:
            path = Path(loader.path)
            if not path.is_relative_to(_FOLDER):
                return get_code(loader, name)
            setattr(sys.modules[name], _SWITCH, self)
            return self.compile(path.read_text(), path)

        with patch.object(SourceFileLoader, "get_code", switched):
            mlir_passes.rules.all_rules()

    def compile(self, source: str, path: Path) -> CodeType:
        """The code expects this object in its globals."""
        tree, numbers = ast.parse(source), {}
        for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
            for condition, declines_if in _conditions_in(function, source):
                if condition not in numbers:
                    numbers[condition] = len(self.guards)
                    file = str(path.relative_to(_FOLDER))
                    self.guards.append(
                        Guard(file, condition.lineno, function.name, ast.unparse(condition), declines_if)
                    )

        class Switching(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> ast.AST:
                self.generic_visit(node)
                if not isinstance(node, ast.expr) or node not in numbers:
                    return node
                call = ast.Call(ast.Name(_SWITCH, ast.Load()), [ast.Constant(numbers[node]), node], [])
                return ast.copy_location(call, node)

        Switching().visit(tree)
        return compile(ast.fix_missing_locations(tree), path, "exec")


def _conditions_in(function: ast.FunctionDef, source: str) -> Iterator[tuple[ast.expr, bool]]:
    """Each condition that can make the function give up by itself, with the truth value that does so."""
    is_predicate = function.returns is not None and ast.unparse(function.returns) == "bool"

    def gives_up(node: ast.AST | None) -> bool:
        if isinstance(node, ast.Return):
            return node.value is not None and gives_up(node.value)
        text = ast.unparse(node) if node else ""
        is_named_reason = text.isidentifier() and re.search(rf"(?m)^{text} = Decline\(", source)
        return text in ("None", "False") or text.startswith(("Decline(", "raise Unsupported")) or bool(is_named_reason)

    for node in ast.walk(function):
        if isinstance(node, ast.If) and gives_up(node.body[0]):
            yield from _parts(node.test, True)
        elif isinstance(node, ast.If) and isinstance(node.body[-1], ast.Return) and gives_up(function.body[-1]):
            yield from _parts(node.test, False)
        elif isinstance(node, ast.Return) and isinstance(choice := node.value, ast.IfExp):
            if gives_up(choice.body) != gives_up(choice.orelse):
                yield from _parts(choice.test, gives_up(choice.body))
        elif isinstance(node, ast.Return) and is_predicate and isinstance(node.value, ast.BoolOp):
            yield from _parts(node.value, False)


def _parts(condition: ast.expr, declines_if: bool) -> Iterator[tuple[ast.expr, bool]]:
    if isinstance(condition, ast.UnaryOp) and isinstance(condition.op, ast.Not):
        yield from _parts(condition.operand, not declines_if)
    elif isinstance(condition, ast.BoolOp) and isinstance(condition.op, ast.Or) is declines_if:
        for part in condition.values:
            yield from _parts(part, declines_if)
    else:
        yield condition, declines_if
