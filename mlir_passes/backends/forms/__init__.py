"""The forms that a profile can name, one topic a file. Each is found by being defined here."""

import pkgutil
from functools import cache
from importlib import import_module

from mlir_passes.backends.form import Form


@cache
def all_forms() -> dict[str, Form]:
    modules = [import_module(module.name) for module in pkgutil.iter_modules(__path__, f"{__name__}.")]
    return {each.name: each for module in modules for each in vars(module).values() if isinstance(each, Form)}
