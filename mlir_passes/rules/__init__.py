"""The built-in rules: a folder for each phase, and one topic a file. Each file declares its group."""

import pkgutil
from functools import cache
from importlib import import_module

from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.rule import rules_in


def all_rules() -> tuple[Rule, ...]:
    return _rules_under("legalize") + portable_rules() + _rules_under("tune")


def portable_rules() -> tuple[Rule, ...]:
    """Those that are of use without a back end. Most runs need not import the others."""
    return _rules_under("optimize") + _rules_under("simplify")


@cache
def _rules_under(folder: str) -> tuple[Rule, ...]:
    package = import_module(f"{__name__}.{folder}")
    modules = sorted(module.name for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."))
    return tuple(rule for name in modules for rule in rules_in(vars(import_module(name))))
