"""The lit files of the rules, as programs with the options of their RUN lines."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text

RULES = Path(__file__).parent.parent / "test" / "rules"


class Run(NamedTuple):
    path: Path
    flags: str

    def __str__(self) -> str:
        return f"{self.path.relative_to(RULES)} {self.flags}".strip()

    @property
    def text(self) -> str:
        return self.path.read_text()

    @property
    def options(self) -> dict[str, Any]:
        flags = self.flags.replace("%S", str(self.path.parent))
        given = dict(re.findall(r"--(numerics|enable|disable|only|backend)=(\S+)", flags))
        given["layout_sensitive"] = "--layout-sensitive" in self.flags
        return {"numerics": "fast" if "--fast-math" in self.flags else "rounding", **given}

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
        Run(path, " ".join(flags.split()))
        for path in sorted(RULES.rglob("*.mlir"))
        for flags in re.findall(r"(?m)^// RUN: opt-tool --simplify(.*?)%s", path.read_text())
    ]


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
