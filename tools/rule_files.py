"""The test programs of the rules: lit files with the options of their RUN lines, and cases for one rule alone."""

import re
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.ir.values import Op
from mlir_passes.passes.pipeline import run_pipeline
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.observer import Observer
from mlir_passes.rewrite.options import parse_options
from tools.fuzzing.program import shared_context

RULES = Path(__file__).parent.parent / "test" / "rules"
_RUN_LINE = re.compile(r"(?m)^// RUN: opt-tool --simplify(.*?)%s \| FileCheck %s(.*)")


class Run(NamedTuple):
    path: Path
    flags: str
    check_flags: str = ""

    def __str__(self) -> str:
        return f"{self.path.relative_to(RULES)} {self.flags}".strip()

    @property
    def text(self) -> str:
        return self.path.read_text()

    @property
    def options(self) -> dict[str, Any]:
        return _options_of(self.flags, self.path)

    @property
    def needs_jaxlib(self) -> bool:
        """Whether the file has a dialect that other bindings lack."""
        return bool(re.search(r"""(= "?|#|^\s*)(sdy|mhlo)\.\w+(?!\w* =)""", self.text, re.MULTILINE))

    @property
    def unrunnable(self) -> set[str]:
        """The functions that a `// NO-RUN @name why` line exempts from being run."""
        return set(re.findall(r"(?m)^// NO-RUN @(\w+) \S", self.text))


def runs() -> list[Run]:
    return [
        Run(path, " ".join(flags.split()), check_flags)
        for path in sorted(RULES.rglob("*.mlir"))
        for flags, check_flags in _RUN_LINE.findall(path.read_text())
    ]


@dataclass(frozen=True)
class Case:
    """A program under the line `// RULE [FLAGS]: REASON`. That rule runs on it alone."""

    path: Path
    rule: str
    flags: str
    reason: str
    program: str

    def is_left_alone(self) -> bool:
        return not self._run().has_fired

    def reasons_given(self) -> list[str]:
        return self._run().reasons

    def gives_its_reason(self) -> bool:
        return any(self.reason in reason for reason in self.reasons_given())

    def append_to(self, path: Path) -> None:
        header = f"// {self.rule} {self.flags}".rstrip()
        with path.open("a") as file:
            file.write("\n" * bool(file.tell()) + f"{header}: {self.reason}\n{self.program}")

    def _run(self) -> "_Outcomes":
        outcomes, module = _Outcomes(), read_module(self.program, context=shared_context())
        options = _options_of(self.flags, self.path) | {"only": self.rule, "observer": outcomes, "checked": True}
        # A profile refuses what the rule has not legalized.
        with suppress(mlir_passes.InputError) if "--backend" in self.flags else nullcontext():
            run_pipeline(module.operation, parse_options(options))
        return outcomes


class _Outcomes(Observer):
    def __init__(self) -> None:
        self.has_fired = False
        self.reasons: list[str] = []

    def fired(self, rule: Rule, op: Op) -> None:
        self.has_fired = True

    def declined(self, rule: Rule, op: Op, reason: str) -> None:
        self.reasons.append(reason)


def cases(file_name: str) -> list[Case]:
    """From every file of this name. A blank line ends a case."""
    found = []
    for path in sorted(RULES.rglob(file_name)):
        for text in path.read_text().split("\n\n"):
            header, _, program = text.partition("\n")
            command, _, reason = header.removeprefix("// ").partition(": ")
            rule, _, flags = command.partition(" ")
            found.append(Case(path, rule, flags, reason, program))
    return found


def _options_of(flags: str, path: Path) -> dict[str, Any]:
    flags = flags.replace("%S", str(path.parent))
    given = dict(re.findall(r"--(numerics|enable|disable|only|backend)=(\S+)", flags))
    given |= {f"{name}_limit": int(limit) for name, limit in re.findall(r"--(batch|fold)-limit=(\d+)", flags)}
    given["layout_sensitive"] = "--layout-sensitive" in flags
    return {"numerics": "fast" if "--fast-math" in flags else "rounding", **given}


@cache
def simplified(run: Run) -> tuple[str, Mapping[str, int]]:
    """The output, and how often each rule fired."""
    module = read_module(run.text)
    report = mlir_passes.simplify(module, **run.options)
    return to_text(module), report.fired


def functions(text: str) -> dict[str, str]:
    """The text of each public function, as MLIR prints it."""
    found = re.findall(r"(?ms)^  (func\.func (?:public )?@(\w+).*?^  }$)", to_text(read_module(text)))
    return {name: body for body, name in found}
