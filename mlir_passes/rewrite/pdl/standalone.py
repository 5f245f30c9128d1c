"""The rules that PDL can state with no help from Python, as a module for any MLIR tool."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlir_passes.numerics import Numerics
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rewrite.pdl import elementwise_patterns, movement_patterns
from mlir_passes.rewrite.pdl.text import ranked
from mlir_passes.rewrite.pdl.user_patterns import PdlRule

_HEADER = """\
// Rules of mlir-passes at the {numerics} level.
// PDL cannot see that an op is quantized, is of a float type without NaN, zero or a sign, or has a sharding, a layout,
// frontend attributes or a result accuracy. Do not apply these patterns to a program that has such ops.
"""


@dataclass(frozen=True)
class Standalone:
    text: str
    # For each rule that has no pattern in it, the reason, as what follows "it".
    left_out: dict[Rule, str]


def standalone_module(rules: Sequence[Rule], numerics: Numerics) -> Standalone:
    patterns: dict[Rule, list[str]] = {rule: [] for rule in rules}
    declarative = [rule for rule in rules if isinstance(rule, DeclarativeRule)]
    for stated, side, name, benefit in ranked(rule for rule in declarative if not elementwise_patterns.obstacle(rule)):
        for index, writer in enumerate(elementwise_patterns.written(stated, side, numerics)):
            patterns[stated].append(writer.text(f"{name}.{index}" if index else name, benefit))
    for rule in rules:
        if isinstance(rule, PdlRule):
            patterns[rule].append(f"{rule.pattern.plain_text.strip()}\n")
        for index, writer in enumerate(movement_patterns.written(rule.name)):
            patterns[rule].append(writer.text(f"{rule.name}.{index}", 1))
    left_out = {rule: _why_left_out(rule, numerics) for rule in rules if not patterns[rule]}
    parts = [f"  // {rule.summary}\n{''.join(texts)}" for rule, texts in patterns.items() if texts]
    notes = [f"// Left out: {rule.name}: it {reason}.\n" for rule, reason in left_out.items()]
    return Standalone(
        "".join([_HEADER.format(numerics=numerics), "module {\n", "\n".join(parts), "}\n", *notes]), left_out
    )


def _why_left_out(rule: Rule, numerics: Numerics) -> str:
    if not isinstance(rule, DeclarativeRule):
        return "is a Python function"
    return elementwise_patterns.obstacle(rule) or f"needs a check of types that PDL cannot make at the {numerics} level"
