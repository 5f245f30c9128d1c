"""Which rules a run uses."""

from collections import Counter
from functools import lru_cache

from mlir_passes.errors import OptionError, unknown
from mlir_passes.numerics import Numerics
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.dispatch import Dispatch
from mlir_passes.rewrite.options import Options
from mlir_passes.rules import all_rules

Names = tuple[str, ...]


def chosen_rules(options: Options) -> list[Rule]:
    """Naming a rule outweighs naming its group. Where both are named alike, `disable` wins."""
    rules = [*options.rules, *all_rules()]
    names = Counter(rule.name for rule in rules)
    if len(names) < len(rules):
        raise OptionError(f"two rules are named {names.most_common(1)[0][0]!r}")
    known = {*names, *(rule.group for rule in rules)}
    for name in (*options.enable, *options.disable, *options.only):
        if name not in known:
            raise OptionError(unknown("rule or group", name, sorted(known)))

    def is_chosen(rule: Rule) -> bool:
        if rule.name in options.disable or not _suits_layout_mode(rule, options.layout_sensitive):
            return False
        if rule.name in options.enable or rule.name in options.only:
            return True
        if rule.group in options.disable:
            return False
        return rule.group in options.enable or (rule.enabled and (not options.only or rule.group in options.only))

    return list(filter(is_chosen, rules))


def _suits_layout_mode(rule: Rule, layout_sensitive: bool) -> bool:
    # Once layouts are assigned, a dot's operands are already in the order that the back end chose.
    return rule.name != "dot-reorder-constant" if layout_sensitive else rule.group != "layout"


def dispatch_for(options: Options) -> Dispatch:
    return _dispatch(
        options.numerics, options.enable, options.disable, options.only, options.rules, options.layout_sensitive
    )


@lru_cache(maxsize=16)
def _dispatch(
    numerics: Numerics, enable: Names, disable: Names, only: Names, rules: tuple[Rule, ...], layouts: bool
) -> Dispatch:
    """The table fills as ops are met, so it is kept for later runs with the same rules."""
    choice = Options(enable=enable, disable=disable, only=only, rules=rules, layout_sensitive=layouts)
    return Dispatch(chosen_rules(choice), numerics)
