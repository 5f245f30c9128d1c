"""Write docs/rules.md from the rules themselves."""

from itertools import groupby
from operator import attrgetter
from pathlib import Path

from mlir_passes.datatypes.elements import ELEMENTS, Kind
from mlir_passes.numerics import EXACT, FAST, ROUNDING
from mlir_passes.prove.terms import left_sides
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rules import all_rules

PAGE = Path(__file__).parent.parent / "docs" / "rules.md"

_INTRODUCTION = """# Rules

<!-- Written by `python -m tools.rule_reference`. Do not edit. -->

There are {rules} rules in {groups} groups, and {declarative} of the rules are declarative. `--enable`, `--disable` and
`--only` take the name of either. A rule runs if `--numerics` is at least as loose as the level that it needs for the
element type at hand. A function may ask for a looser level in some cases, which its rewrite then says. `any` element
type is any that the ops allow.

The last column says how a rule is checked, beyond its lit test and the fuzzer. [Checking rules](checking-rules.md) has
the details.

| Check | Meaning |
|---|---|
| proof | Where it is `exact`: proven by z3, or on every input of a narrow type. |
| f16 | Where it needs `rounding`: held to that promise over f16. |
| reals | Where it needs `fast`: equal in double precision on moderate finite samples. |
| differential | Run before and after on variations of its lit tests. |
| lit only | It rewrites an op that the comparison cannot run, such as a random draw. |

Groups: {links}.
"""
# No program on which one of these fires can be run. The differential test checks that no other rule is like them.
NEVER_RUN = ("reshape-of-rng", "insert-slice-to-stablehlo", "tensor-pad-to-stablehlo")
_GROUP = attrgetter("group")
_CHECKS = {EXACT: "proof", ROUNDING: "f16", FAST: "reals"}
_ONE_OF_EACH_KIND = [ELEMENTS[name] for name in ("i1", "i32", "ui32", "f32", "complex<f32>")]


def page() -> str:
    rules = all_rules()
    groups = {name: list(members) for name, members in groupby(sorted(rules, key=_GROUP), _GROUP)}
    lines = [
        _INTRODUCTION.format(
            rules=len(rules),
            groups=len(groups),
            declarative=sum(isinstance(rule, DeclarativeRule) for rule in rules),
            links=", ".join(f"[{name}](#{name})" for name in groups),
        )
    ]
    for name, members in groups.items():
        lines += [f"## {name}", "", "| Rule | Rewrite | Numerics | Element types | Check |", "|---|---|---|---|---|"]
        lines += [*map(_row, members), ""]
    return "\n".join(lines)


def _row(rule: Rule) -> str:
    name = f"`{rule.name}`" + ("" if rule.enabled else " (off by default)")
    kinds = rule.on & ~Kind.OTHER
    types = "any" if kinds == ~Kind.OTHER else ", ".join(str(kind.name).lower() for kind in kinds)
    rewrite = rule.summary.replace("`", "").replace("|", r"\|")
    return f"| {name} | `{rewrite}` | {rule.level_text} | {types} | {_check(rule)} |"


def _check(rule: Rule) -> str:
    if not isinstance(rule, DeclarativeRule):
        return "lit only" if rule.name in NEVER_RUN else "differential"
    levels = {rule.level_for(element) for element in _ONE_OF_EACH_KIND if left_sides(rule, element)}
    return ", ".join(_CHECKS[level] for level in sorted(levels))


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
