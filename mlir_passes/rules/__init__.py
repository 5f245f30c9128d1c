"""The built-in rules: a folder for each phase, and one topic a file. Each file declares its group."""

import pkgutil
from functools import cache
from importlib import import_module

from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.rule import rules_in


@cache
def all_rules() -> tuple[Rule, ...]:
    modules = sorted(module.name for module in pkgutil.walk_packages(__path__, f"{__name__}."))
    return tuple(rule for name in modules for rule in rules_in(vars(import_module(name))))
