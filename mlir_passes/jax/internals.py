"""The private parts of JAX that we wrap or call. Each is checked first, since any release may change it."""

import inspect
from collections.abc import Callable
from functools import reduce, wraps
from importlib import import_module
from typing import Any

import jax

from mlir_passes.errors import Error


def find(path: str) -> Any:
    """What `module:name` or `module:Class.name` means under `jax._src`."""
    module, _, name = path.partition(":")
    try:
        return reduce(getattr, name.split("."), import_module(f"jax._src.{module}"))
    except (ImportError, AttributeError):
        raise _refusal(path, "is missing") from None


def function(path: str, *parameters: str, may_take_more: bool = False) -> Any:
    """Like `find`, for a function that must have these parameters. Without `may_take_more`, in this order too."""
    found = find(path)
    actual = tuple(inspect.signature(found).parameters)
    if not (set(parameters) <= set(actual) if may_take_more else actual == parameters):
        raise _refusal(path, f"takes ({', '.join(actual)}), where ({', '.join(parameters)}) is expected")
    return found


def wrap(path: str, wrapper: Callable[..., Any]) -> None:
    """From now on, a call of the function goes to `wrapper`, with the function before its own arguments."""
    module, _, name = path.partition(":")
    *owners, attribute = name.split(".")
    original = find(path)

    @wraps(original)
    def wrapped(*args: Any, **kwargs: Any) -> Any:
        return wrapper(original, *args, **kwargs)

    setattr(reduce(getattr, owners, import_module(f"jax._src.{module}")), attribute, wrapped)


def _refusal(path: str, fault: str) -> Error:
    return Error(
        f"mlir_passes cannot work inside JAX {jax.__version__}: jax._src.{path.replace(':', '.')} {fault}. "
        "Install a JAX that it supports, with: pip install 'mlir-passes[jax]'"
    )
