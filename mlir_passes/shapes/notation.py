"""A parser for XLA's notation of shapes, such as `(f32[2,<=3]{0,1}, token[])`."""

import re
from collections.abc import Callable
from typing import NoReturn, TypeVar

from mlir_passes.shapes.checks import INT64_MAX
from mlir_passes.shapes.errors import ShapeError
from mlir_passes.shapes.layout import Layout
from mlir_passes.shapes.shape import (
    MAX_NESTING,
    ArrayShape,
    Bounded,
    Dim,
    OpaqueShape,
    Shape,
    TokenShape,
    TupleShape,
)

__all__ = ["parse_shape"]

T = TypeVar("T")

# XLA writes comments such as /*index=5*/ in long tuples.
_TOKEN = re.compile(r"(?:\s|/\*.*?\*/)*+(<=|[0-9]+|[A-Za-z][A-Za-z0-9]*|.|$)", re.DOTALL)
_DATALESS: dict[str, Shape] = {"token": TokenShape(), "opaque": OpaqueShape()}


def parse_shape(text: str) -> Shape:
    """The shape that `text` spells; an array with no layout is row-major. Raises ShapeError for anything else.

    >>> parse_shape("f32[2,<=3]{0,1}").dims
    (2, Bounded(limit=3))
    """
    parser = _Parser(text)
    shape = parser.shape(depth=0)
    if parser.token:
        parser.fail("the end of the shape")
    return shape


class _Parser:
    """Recursive descent, with `token` as the look-ahead. It is empty at the end of the text."""

    def __init__(self, text: str) -> None:
        self.matches = _TOKEN.finditer(text)
        self.token = ""
        self.column = 0
        self.advance()

    def advance(self) -> str:
        token, match = self.token, next(self.matches)
        self.token, self.column = match[1], match.start(1) + 1
        return token

    def fail(self, expected: str) -> NoReturn:
        found = repr(self.token[:24]) if self.token else "the end"
        raise ShapeError(f"expected {expected} at column {self.column}, found {found}")

    def accept(self, token: str) -> bool:
        return self.token == token and bool(self.advance())

    def expect(self, token: str) -> None:
        if not self.accept(token):
            self.fail(repr(token))

    def items(self, item: Callable[[], T], *closers: str) -> tuple[T, ...]:
        """Items between commas, up to but not including one of `closers`."""
        items = []
        if self.token not in closers:
            items.append(item())
            while self.accept(","):
                items.append(item())
        return tuple(items)

    def enclosed(self, opener: str, item: Callable[[], T], closer: str) -> tuple[T, ...]:
        self.expect(opener)
        items = self.items(item, closer)
        self.expect(closer)
        return items

    def shape(self, depth: int) -> Shape:
        if self.token == "(":
            if depth == MAX_NESTING:
                self.fail(f"tuples nested at most {MAX_NESTING} deep")
            return TupleShape(self.enclosed("(", lambda: self.shape(depth + 1), ")"))
        if not self.token[:1].isalpha():
            self.fail("an element type or '('")
        name = self.advance()
        if name in _DATALESS:
            self.expect("[")
            self.expect("]")
            return _DATALESS[name]
        dims = self.enclosed("[", self.dim, "]")
        return ArrayShape(name, dims, self.layout() if self.token == "{" else None)

    def dim(self) -> Dim:
        if self.accept("?"):
            return None
        return Bounded(self.number()) if self.accept("<=") else self.number()

    def number(self) -> int:
        if not (self.token.isascii() and self.token.isdigit()):
            self.fail("a number")
        if len(self.token) > len(str(INT64_MAX)):
            self.fail("a number that fits in 64 bits")
        return int(self.advance())

    def layout(self) -> Layout:
        self.expect("{")
        order = self.items(self.number, ":", "}")
        layout = Layout(order)
        if self.accept(":"):
            layout = Layout(order, self.tiles(), element_bits=self.setting("E"), memory_space=self.setting("S"))
            if self.token != "}":
                self.fail("T(...), E(...) or S(...), in that order, and then '}'")
        self.expect("}")
        return layout

    def tiles(self) -> tuple[tuple[int | None, ...], ...]:
        tiles: list[tuple[int | None, ...]] = []
        if self.accept("T"):
            while not tiles or self.token == "(":
                tiles.append(self.enclosed("(", lambda: None if self.accept("*") else self.number(), ")"))
        return tuple(tiles)

    def setting(self, letter: str) -> int:
        if not self.accept(letter):
            return 0
        self.expect("(")
        value = self.number()
        self.expect(")")
        return value
