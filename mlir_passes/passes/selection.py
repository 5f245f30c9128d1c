"""Which rules a run uses."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from mlir_passes.backends.profile import TUNINGS, Profile
from mlir_passes.errors import OptionError, unknown
from mlir_passes.passes.narrowing import SWITCHES
from mlir_passes.passes.one_kernel import ONE_KERNEL
from mlir_passes.rewrite.base import Rule, Trait
from mlir_passes.rewrite.options import Options
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rules import all_rules, portable_rules

_NO_PROFILE = Profile(name="portable")


class _Choice(NamedTuple):
    """The options that decide."""

    rules: tuple[Rule, ...]
    enable: tuple[str, ...]
    disable: tuple[str, ...]
    only: tuple[str, ...]
    backend: Profile | None
    layout_sensitive: bool


def chosen_rules(options: Options) -> tuple[Rule, ...]:
    """Naming a rule outweighs naming its group. Where both are named alike, `disable` wins."""
    return _chosen(_Choice(*(getattr(options, name) for name in _Choice._fields)))


def is_switched_on(name: str, options: Options) -> bool:
    """For a tuning that is a step of the pipeline, and no rule."""
    profile = options.backend or _NO_PROFILE
    is_in_profile = profile.is_tuned and name in profile.enable and not options.only
    is_wanted = is_in_profile or name in (*options.enable, *options.only)
    return is_wanted and name not in options.disable and not options.layout_sensitive


@lru_cache(maxsize=16)
def _chosen(options: _Choice) -> tuple[Rule, ...]:
    needs_all = options.backend or options.rules or options.enable or options.disable or options.only
    rules = [*options.rules, *(all_rules() if needs_all else portable_rules())]
    names = Counter(rule.name for rule in rules)
    if len(names) < len(rules):
        raise OptionError(f"two rules are named {names.most_common(1)[0][0]!r}")
    known = {*names, *(rule.group for rule in rules), *SWITCHES, ONE_KERNEL}
    for name in (*options.enable, *options.disable, *options.only):
        if name not in known:
            raise OptionError(unknown("rule or group", name, sorted(known)))

    profile = options.backend or _NO_PROFILE
    for name in (*profile.enable, *profile.disable):
        if name not in known:
            raise OptionError(f"in the profile {profile.name}: {unknown('rule or group', name, sorted(known))}")
    in_reach = set(rules if options.backend else (*options.rules, *portable_rules()))

    def is_chosen(rule: Rule) -> bool:
        if rule.name in options.disable or not _suits_layout_mode(rule, options.layout_sensitive):
            return False
        if rule.name in options.enable or rule.name in options.only:
            return True
        if rule.group in options.disable:
            return False
        if rule.group in options.enable:
            return True
        return rule in in_reach and _is_on_under(profile, rule) and (not options.only or rule.group in options.only)

    return tuple(filter(is_chosen, rules))


def _is_on_under(profile: Profile, rule: Rule) -> bool:
    if not profile.is_tuned and rule.group.startswith(TUNINGS):
        return False
    for name in rule.name, rule.group:
        if name in profile.disable or name in profile.enable:
            return name not in profile.disable
    return rule.enabled


def _suits_layout_mode(rule: Rule, layout_sensitive: bool) -> bool:
    if layout_sensitive and rule.phase is OPTIMIZE:
        return False
    return (Trait.BEFORE_LAYOUTS if layout_sensitive else Trait.AFTER_LAYOUTS) not in rule.traits
