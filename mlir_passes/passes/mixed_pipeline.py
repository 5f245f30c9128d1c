"""Running a textual pipeline that has our passes among MLIR's, which cannot be told of passes written in Python."""

from collections.abc import Callable, Mapping
from typing import Any

from mlir_passes.bindings.pass_managers import NativePasses, children_named
from mlir_passes.errors import OptionError
from mlir_passes.passes.pipeline_text import Nest, Pass, passes_in

Action = Callable[[Any], object]


def run_mixed(pipeline: Nest, root: Any, ours: Mapping[Pass, Action]) -> None:
    """Every native pass is looked up before the first one runs."""

    def prepare(nest: Nest) -> Action:
        actions = [prepare_step(step, nest.anchor) for step in nest.steps]
        return lambda operation: [action(operation) for action in actions]

    def prepare_step(step: Pass | Nest, anchor: str) -> Action:
        if ours.keys().isdisjoint(passes_in(step)):
            return NativePasses(root, anchor, str(step)).run
        if isinstance(step, Pass):
            return ours[step]
        if step.anchor not in ("builtin.module", "func.func"):
            raise OptionError(f"in the pass pipeline, simplify runs on builtin.module or func.func, not {step.anchor}")
        inner = prepare(step)
        return lambda operation: [inner(child) for child in children_named(operation, step.anchor)]

    prepare(pipeline)(root)
