"""The textual form of a pipeline, such as `builtin.module(cse,func.func(simplify{numerics=exact}))`."""

import re
from dataclasses import dataclass
from typing import NoReturn

from mlir_passes.errors import OptionError

MAX_DEPTH = 32

_NAME = re.compile(r"\s*([A-Za-z_][\w.$-]*)\s*", re.ASCII)
_SPACE = re.compile(r"\s*", re.ASCII)
_OPTION_TOKEN = re.compile(r"""[{}]|"[^"]*"|'[^']*'|[^{}"']+""")


@dataclass(frozen=True)
class Pass:
    name: str
    # What stands between the braces. Each pass reads its own.
    options: str = ""

    def __str__(self) -> str:
        return f"{self.name}{{{self.options}}}" if self.options else self.name


@dataclass(frozen=True)
class Nest:
    """Steps that run on each op of one name."""

    anchor: str
    steps: tuple["Pass | Nest", ...]

    def __str__(self) -> str:
        return f"{self.anchor}({','.join(map(str, self.steps))})"


def passes_in(step: Pass | Nest) -> list[Pass]:
    return [step] if isinstance(step, Pass) else [found for inner in step.steps for found in passes_in(inner)]


def parse_pipeline(text: str) -> Nest:
    """Raises `OptionError` unless `text` is a pipeline on a module."""
    reader = _Reader(text)
    pipeline = reader.step(depth=0)
    if not isinstance(pipeline, Nest) or pipeline.anchor not in ("builtin.module", "any"):
        raise OptionError("a pass pipeline is written builtin.module(PASS,PASS,...)")
    if reader.position < len(text):
        reader.fail("the end")
    return pipeline


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0

    def step(self, depth: int) -> Pass | Nest:
        if depth > MAX_DEPTH:
            raise OptionError(f"the pass pipeline is nested more deeply than the limit of {MAX_DEPTH}")
        name = self._match(_NAME, "the name of a pass or an op")[1]
        if self._take("("):
            return Nest(name, self._steps(depth + 1))
        return Pass(name, self._options() if self._take("{") else "")

    def fail(self, expected: str) -> NoReturn:
        found = repr(self.text[self.position :][:20]) if self.position < len(self.text) else "the end"
        raise OptionError(f"in the pass pipeline, at column {self.position + 1}: expected {expected}, found {found}")

    def _steps(self, depth: int) -> tuple[Pass | Nest, ...]:
        steps: list[Pass | Nest] = []
        while not self._take(")"):
            if steps and not self._take(","):
                self.fail("',' or ')'")
            steps.append(self.step(depth))
        return tuple(steps)

    def _options(self) -> str:
        start, open_braces = self.position, 1
        while open_braces:
            token = self._match(_OPTION_TOKEN, "closed quotes and '}'")[0]
            open_braces += (token == "{") - (token == "}")
        options = self.text[start : self.position - 1]
        self._match(_SPACE, "")
        return options

    def _take(self, mark: str) -> bool:
        if not self.text.startswith(mark, self.position):
            return False
        self.position += 1
        self._match(_SPACE, "")
        return True

    def _match(self, pattern: re.Pattern[str], expected: str) -> re.Match[str]:
        found = pattern.match(self.text, self.position) or self.fail(expected)
        self.position = found.end()
        return found
