"""`jit`, which is `jax.jit` of a function whose whole body is one simplified call."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import jax

from mlir_passes.errors import OptionError
from mlir_passes.jax.lowering import Simplifier
from mlir_passes.jax.primitive import simplified_call
from mlir_passes.jax.transformations import register_transformations

register_transformations()

_JIT_ARGUMENTS = frozenset(inspect.signature(jax.jit).parameters) - {"fun", "backend"}
# `jax.jit` has a `backend` too.
_PLATFORMS = ("cpu", "gpu", "cuda", "rocm", "tpu")


def jit(fun: Callable[..., Any] | None = None, /, **options: Any) -> Any:
    """`jax.jit`, with the program simplified before it is compiled. It takes the arguments of both.

    The result's `report` is the `Report` of the program that was simplified last, or None before the first.
    """
    if fun is None:
        return partial(jit, **options)
    if not callable(fun):
        raise TypeError(f"expected a function to compile, not {fun!r}")
    for_jax = {name: options.pop(name) for name in _JIT_ARGUMENTS.intersection(options)}
    if options.get("backend") in _PLATFORMS:
        for_jax["backend"] = options.pop("backend")
    if options.get("arg_shapes"):
        raise OptionError("jit takes no arg_shapes: the arguments of each call give the sizes")
    simplifier = Simplifier(options, publish=lambda report: setattr(jitted, "report", report))

    @wraps(fun)
    def body(*args: Any, **kwargs: Any) -> Any:
        if jax.config.jax_disable_jit:
            return fun(*args, **kwargs)
        return simplified_call(wraps(fun)(lambda: fun(*args, **kwargs)), simplifier)

    jitted = jax.jit(body, **for_jax)
    jitted.report = None
    return jitted
