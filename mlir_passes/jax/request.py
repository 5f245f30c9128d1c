"""How `jit` asks for a function to be simplified.

The request is one of `jax.jit`'s compiler options, which every transformation hands on and every cache tells apart.
"""

import weakref
from collections.abc import Callable
from typing import Any

from mlir_passes.jax.simplifier import Simplifier
from mlir_passes.report.summary import Report

OPTION = "mlir_passes"
CompilerOptions = tuple[tuple[str, Any], ...]


class Request:
    def __init__(self, simplifier: Simplifier) -> None:
        self.simplifier = simplifier
        self._jitted: Callable[[], Any] = lambda: None

    def __repr__(self) -> str:
        return " ".join(f"{name}={value}" for name, value in self.simplifier.given.items()) or "default"

    def report_to(self, jitted: Any) -> None:
        # JAX's caches hold the request, and would keep the function alive through it.
        jitted.report, self._jitted = None, weakref.ref(jitted)

    def publish(self, report: Report) -> None:
        if (jitted := self._jitted()) is not None:
            jitted.report = report


def split(options: CompilerOptions) -> tuple[Request | None, CompilerOptions]:
    """Our request, and the options that are for XLA."""
    return dict(options).get(OPTION), tuple(item for item in options if item[0] != OPTION)
