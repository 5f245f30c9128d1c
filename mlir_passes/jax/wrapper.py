"""`jit`, which is `jax.jit` with a request to simplify among its compiler options."""

import copyreg
import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import jax

from mlir_passes.jax import lowering
from mlir_passes.jax.request import OPTION, Request
from mlir_passes.jax.simplifier import Simplifier

_JIT_ARGUMENTS = frozenset(inspect.signature(jax.jit).parameters) - {"fun", "backend"}
# `jax.jit` has a `backend` too.
_PLATFORMS = ("cpu", "gpu", "cuda", "rocm", "tpu")


def jit(fun: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """`jax.jit`, with the program simplified before it is compiled. It takes the arguments of both, and `stats`.

    The result's `report` is the `Report` of the program that was simplified last, or None before the first.
    """
    if fun is None:
        return partial(jit, **options)
    for_jax = {name: options.pop(name) for name in _JIT_ARGUMENTS.intersection(options)}
    if options.get("backend") in _PLATFORMS:
        for_jax["backend"] = options.pop("backend")
    request = Request(Simplifier(options))
    lowering.install()
    for_jax["compiler_options"] = {**(for_jax.get("compiler_options") or {}), OPTION: request}
    jitted = jax.jit(fun, **for_jax)
    request.report_to(jitted)
    return jitted


def _unpickled(options: Mapping[str, Any]) -> Request:
    """A pickled function may come to a process that has not called `jit`."""
    lowering.install()
    return Request(Simplifier(options))


copyreg.pickle(Request, lambda request: (_unpickled, (request.simplifier.given,)))
