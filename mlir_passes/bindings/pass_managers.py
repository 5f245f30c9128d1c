"""Pass managers: a Python function as one of their passes, and native passes from their textual form."""

import re
from collections.abc import Callable
from typing import Any

from mlir_passes.bindings import diagnostics
from mlir_passes.bindings.host import host_of
from mlir_passes.errors import Error, InputError, OptionError


def add_python_pass(pass_manager: Any, name: str, function: Callable[[Any], object]) -> None:
    def run(operation: Any, running_pass: Any) -> None:
        # An exception must not unwind through MLIR, which is built without them.
        try:
            function(operation)
        except BaseException as failure:
            reason = str(failure).removeprefix("error: ") if isinstance(failure, Error) else repr(failure)
            operation.location.emit_error(f"{name}: {reason}")
            running_pass.signal_pass_failure()

    pass_manager.add(run, name=name, argument=name)


class NativePasses:
    """MLIR's own passes, for the ops named `anchor` in the context of `root`."""

    def __init__(self, root: Any, anchor: str, pipeline: str) -> None:
        self._host, self._pipeline = host_of(root), pipeline
        try:
            self._manager = self._host.passmanager.PassManager.parse(f"{anchor}({pipeline})", root.context)
        except ValueError as error:
            reason = re.sub(r"^.*?(: error|Parser>): ", "", str(error).partition("\n")[0])
            raise OptionError(f"in the pass pipeline, with the bindings in {self._host.package}: {reason}") from None

    def run(self, operation: Any) -> None:
        try:
            self._manager.run(operation)
        except self._host.ir.MLIRError as error:
            lines = [
                f"{diagnostics.position_of(found.location)}: error: {diagnostics.shorten(found.message)}"
                for found in error.error_diagnostics
            ]
            raise InputError(diagnostics.join_lines(lines) or f"error: the pass {self._pipeline} failed") from None


def children_named(operation: Any, name: str) -> list[Any]:
    """The ops that a pipeline nested under `name` runs on."""
    children = (view.operation for region in operation.regions for block in region.blocks for view in block.operations)
    return [child for child in children if child.name == name]
