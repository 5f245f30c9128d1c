"""Finding the rewrite that made a result differ."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

from mlir_passes.bindings.diagnostics import position_of
from mlir_passes.formats.reading import read_module
from mlir_passes.ir.values import Op
from mlir_passes.passes.pipeline import run_pipeline
from mlir_passes.passes.platforms import settle_platform
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.observer import Observer
from mlir_passes.rewrite.options import parse_options
from mlir_passes.verify.program_comparison import compare_programs
from mlir_passes.verify.programs import Programs
from mlir_passes.verify.verdict import Comparison, Outcome


@dataclass(frozen=True)
class Blame:
    rule: str | None
    position: str
    explanation: str
    comparison: Comparison
    """The original against the first program that is wrong."""


class _Log(Observer):
    def __init__(self, name: str) -> None:
        self.name = name
        self.rewrites: list[tuple[Rule, str, str]] = []

    def fired(self, rule: Rule, op: Op) -> None:
        self.rewrites.append((rule, op.name, position_of(op.operation.location, self.name)))


def blame(original: Any, name: str, difference: Comparison, options: dict[str, Any]) -> Blame:
    """Simplify `original` again and again, with fewer rewrites allowed, on the inputs that showed `difference`.

    `original` is a module or its text.
    """
    if isinstance(original, str):
        original = read_module(original, allow_unregistered_dialects=True)
    programs = Programs()
    before = programs.of_module(original)
    log = _Log(name)
    differences: dict[int, Comparison] = {}

    def differs_after(limit: int | None, observer: Observer | None = None) -> bool:
        module = original.operation.clone(False)
        settled = settle_platform(module.operation, {**options, "max_rewrites": limit, "observer": observer})
        run_pipeline(module.operation, parse_options(settled))
        numerics = options.get("numerics", "rounding")
        found = compare_programs(
            before,
            programs.of_module(module),
            numerics=numerics,
            function=difference.function,
            inputs=difference.inputs,
        )
        differences[len(log.rewrites) if limit is None else limit] = found
        return found.outcome is Outcome.DIFFER

    if not differs_after(None, log):
        return Blame(None, name, "the results changed, but not when the rules alone were run again", difference)
    total = len(log.rewrites)
    count = bisect_left(range(total), True, key=differs_after)
    if count == 0:
        return Blame(None, name, "the results change even if no rule fires", differences[0])
    rule, op_name, position = log.rewrites[count - 1]
    explanation = (
        f"rule {rule.name}, on {op_name}, changes the results (rewrite {count} of {total}); "
        f"turn it off with --disable={rule.name}\n  the rule: {rule.summary}"
    )
    return Blame(rule.name, position, explanation, differences[count])
