"""Write docs/rules.md from the rules themselves.

Proving every rule takes minutes, so a rule whose row is otherwise unchanged keeps the verdict that the page gives it.
"""

import argparse
from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from mlir_passes.datatypes.elements import Kind
from mlir_passes.prove.verdicts import Status, prove
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rules import all_rules

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"

_INTRODUCTION = """# Rules

<!-- Written by `python -m tools.rule_reference`. Do not edit. -->

There are {rules} rules in {groups} groups, and each runs in one phase. `--enable`, `--disable` and
`--only` take the name of a rule or a group. A rule runs if `--numerics` is at least as loose as the level that it needs
for the element type at hand. A function may ask for a looser level in some cases, which its rewrite then says. `any`
element type is any that the ops allow.

The last column says how a rule is checked, beyond its lit test and the fuzzer.
[Contributing](contributing.md#how-rules-are-checked) has the details.

| Check | Rules | Meaning |
|---|--:|---|
| proved | {counts[proved]} | Declarative, and proved for every element type that it is declared on. |
| searched | {counts[searched]} | Declarative. For some element type there is no proof, and no counterexample. |
| differential | {counts[differential]} | Run before and after on variations of its lit tests. |
| lit only | {counts[lit only]} | The prover does not know its ops or guards, or no variation of its tests can run. |

Groups: {links}.
"""
# No program on which one of these fires can be run. The differential test checks that no other rule is like them.
NEVER_RUN = ("reshape-of-rng", "insert-slice-to-stablehlo", "tensor-pad-to-stablehlo")
# Variations of a function leave out the resources of its file, and the interpreter is slow on a long running total.
# The oldest jaxlib cannot read the ops of the last two.
NEVER_VARIED = ("inline-resource", "running-total-by-rows", "expand-fma", "expand-base-two")
_GROUP = attrgetter("group")
_CHECKS = {Status.PROVED: "proved", Status.SEARCHED: "searched", Status.UNCHECKED: "lit only"}


def page(earlier: str = "") -> str:
    """`earlier` is a page whose verdicts may be kept."""
    known = dict(line.removesuffix(" |").rsplit(" | ", 1) for line in earlier.splitlines() if line.startswith("| `"))
    rules = all_rules()
    checks = {rule.name: _check(rule, known) for rule in rules}
    groups = {name: list(members) for name, members in groupby(sorted(rules, key=_GROUP), _GROUP)}
    links = ", ".join(f"[{name}](#{name})" for name in groups)
    lines = [_INTRODUCTION.format(rules=len(rules), groups=len(groups), counts=Counter(checks.values()), links=links)]
    for name, members in groups.items():
        lines += [f"## {name}", "", "| Rule | Rewrite | Phase | Numerics | Element types | Check |", "|---" * 6 + "|"]
        lines += [*(f"{_description(rule)} | {checks[rule.name]} |" for rule in members), ""]
    return "\n".join(lines)


def _description(rule: Rule) -> str:
    name = f"`{rule.name}`" + ("" if rule.enabled else " (off by default)")
    kinds = rule.on & ~Kind.OTHER
    types = "any" if kinds == ~Kind.OTHER else ", ".join(str(kind.name).lower() for kind in kinds)
    rewrite = rule.summary.replace("`", "").replace("|", r"\|")
    return f"| {name} | `{rewrite}` | {rule.phase} | {rule.level_text} | {types}"


def _check(rule: Rule, known: Mapping[str, str]) -> str:
    if not isinstance(rule, DeclarativeRule):
        return "lit only" if rule.name in NEVER_RUN + NEVER_VARIED else "differential"
    if (kept := known.get(_description(rule))) in _CHECKS.values():
        return str(kept)
    verdict = prove(rule)
    if verdict.status is Status.FALSE:
        raise SystemExit(str(verdict))
    return _CHECKS[verdict.status]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.rule_reference", description=__doc__)
    parser.add_argument("--prove-all", action="store_true", help="keep no verdict, as after a change to the prover")
    PAGE.write_text(page("" if parser.parse_args().prove_all else PAGE.read_text(encoding="utf-8")), encoding="utf-8")
