"""`rule` and `group`, which define rules in the module that calls them."""

import inspect
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from mlir_passes.datatypes.elements import ANY, Kind
from mlir_passes.numerics import EXACT, Numerics
from mlir_passes.rewrite.base import Outcome, Rule, Trait, levels_by_kind
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rewrite.patterns import Apply, Guard, Pattern, as_pattern
from mlir_passes.rewrite.phases import SIMPLIFY, Phase
from mlir_passes.rewrite.procedural import ProceduralRule, classes_in, matched_classes

_REGISTER, _GROUP = "__rules__", "__group__"


def group(name: str, phase: Phase = SIMPLIFY, traits: Trait = Trait.NONE) -> None:
    """Declare the group and the phase of the rules that follow in the calling module."""
    sys._getframe(1).f_globals[_GROUP] = _checked_name("group", name), phase, traits


def rule(
    name: str,
    before: Apply | None = None,
    after: Pattern | complex | None = None,
    *,
    on: Kind = ANY,
    numerics: Numerics | Mapping[Kind, Numerics] = EXACT,
    when: Guard | Sequence[Guard] = (),
    at: int | Sequence[int] = 0,
    any_operand: Any = None,
    all_operands: Any = None,
    dynamic: bool = False,
    enabled: bool = True,
    priority: int = 0,
    phase: Phase | None = None,
    named: str | Sequence[str] = (),
    undoes: Sequence[str] = (),
    traits: Trait = Trait.NONE,
) -> Any:
    """Define a declarative rule from two patterns or, given a name alone, decorate a procedural one.

    on: the element types that it holds for. An op's type is that of its result, except that a comparison and an op
        from complex or float operands to a plainer result have that of their operands.
    numerics: the level that it needs on floats and complex numbers, or a level for each of the two.
    when: guards, for a declarative rule.
    at: which operands a procedural rule `(op, operand, b)` is tried on.
    any_operand: views, one of which must make an operand before a procedural rule is tried.
    all_operands: views, one of which must make each operand.
    dynamic: whether a procedural rule holds for dynamic shapes. Declarative rules are elementwise, so all do.
    enabled: whether it runs unless it is asked for.
    priority: of the rules for one op, the highest is tried first.
    phase: when it runs, if not in the phase of its group.
    named: the names of the ops that a procedural rule `(op: Opaque, b)` or `(op: Op, b)` is tried on.
    undoes: for a rule that tunes or legalizes, the rules of Simplify that must not tidy up after it.
    traits: what else the engine must know of it, beside the traits of its group.
    """
    module = sys._getframe(1).f_globals
    group_name, group_phase, group_traits = module.get(_GROUP) or (_file_name(module["__name__"]), SIMPLIFY, Trait.NONE)
    common: dict[str, Any] = {
        "name": _checked_name("rule", name),
        "group": group_name,
        "phase": Phase(phase or group_phase),
        "on": on,
        "numerics": levels_by_kind(numerics),
        "enabled": enabled,
        "priority": priority,
        "undoes": tuple(undoes),
        "traits": traits | group_traits,
    }

    def register(made: Rule) -> Rule:
        module.setdefault(_REGISTER, []).append(made)
        return made

    def decorate(function: Callable[..., Outcome]) -> Rule:
        roots, producer = matched_classes(function)
        return register(
            ProceduralRule(
                **common,
                summary=inspect.cleandoc(function.__doc__ or name).partition("\n")[0],
                roots=roots,
                dynamic=dynamic,
                named=(named,) if isinstance(named, str) else tuple(named),
                function=function,
                producer=producer,
                at=(at,) if isinstance(at, int) else tuple(at),
                any_operand=classes_in(any_operand),
                all_operands=classes_in(all_operands),
            )
        )

    if before is None and after is None:
        return decorate
    after = as_pattern(after)
    if not isinstance(before, Apply) or not isinstance(after, Pattern):
        raise TypeError(f"rule {name} needs an op pattern and its replacement")
    guards = (when,) if isinstance(when, Guard) else tuple(when)
    summary = f"{before} -> {after}" + (f", when {' and '.join(map(str, guards))}" if guards else "")
    return register(
        DeclarativeRule(
            **common, summary=summary, roots=(before.view,), dynamic=True, before=before, after=after, guards=guards
        )
    )


def rules_in(namespace: Mapping[str, Any]) -> list[Rule]:
    """The rules defined by the module with these globals, in order."""
    return list(namespace.get(_REGISTER, ()))


def _checked_name(what: str, name: str) -> str:
    if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
        raise ValueError(f"the {what} name {name!r} is not in kebab-case")
    return name


def _file_name(module_name: str) -> str:
    """The group of a user's rules, if their file declares none."""
    return module_name.rpartition(".")[2].strip("_").replace("_", "-")
