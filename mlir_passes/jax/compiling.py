"""The hooks of `enable`: a module is simplified on its way to XLA, once JAX's persistent cache has missed."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal

from mlir_passes.bindings.copies import copy_of
from mlir_passes.jax import closed_over, internals, modules, records
from mlir_passes.jax.simplifier import Simplifier
from mlir_passes.jax.trivial import is_trivial

_COMPILE = "interpreters.pxla:MeshComputation.compile"
_CACHE_KEY = "cache_key:custom_hook"
_BACK_END = "compiler:backend_compile_and_load"

# What the program has asked for. Until it asks, the environment decides, whenever JAX comes to read that.
Choice = Simplifier | Literal["default"] | None
_chosen: Choice = "default"
_default: Simplifier | None = None


@dataclass
class _Job:
    """One call of `compile`. It keeps its simplifier, so the cache's key fits even if another thread switches."""

    simplifier: Simplifier
    # JAX's `MeshComputation`.
    computation: Any

    @cached_property
    def arrays(self) -> closed_over.Arrays:
        return closed_over.within_limit(self.computation.const_args, self.simplifier.memory_limit)

    @cached_property
    def is_wanted(self) -> bool:
        return not is_trivial(self.computation.stablehlo(), has_arrays=any(x is not None for x in self.arrays))


_job: ContextVar[_Job | None] = ContextVar("job", default=None)


def current() -> Simplifier | None:
    return _default if _chosen == "default" else _chosen


def choose(choice: Choice) -> Choice:
    """Returns the choice before it."""
    global _chosen
    previous, _chosen = _chosen, choice
    return previous


def set_default(simplifier: Simplifier) -> None:
    global _default
    _default = simplifier


def install() -> None:
    """Raises `Error`, and changes nothing, if this JAX differs from those that we know."""
    internals.function(_COMPILE, "self", may_take_more=True)
    internals.function("interpreters.pxla:MeshComputation", "const_args", "platforms", may_take_more=True)
    internals.function(_CACHE_KEY)
    internals.function(_BACK_END, "backend", "module", "executable_devices", "options", "host_callbacks")
    with modules.LOCK:
        _wrap_once()


@cache
def _wrap_once() -> None:
    internals.wrap(_COMPILE, _compile)
    internals.wrap(_CACHE_KEY, _cache_key)
    internals.wrap(_BACK_END, _compile_and_load)


def _compile(original: Callable[..., Any], computation: Any, *args: Any, **kwargs: Any) -> Any:
    simplifier = None if getattr(computation, "has_own_options", False) else current()
    token = _job.set(_Job(simplifier, computation) if simplifier else None)
    try:
        return original(computation, *args, **kwargs)
    finally:
        _job.reset(token)


def _cache_key(original: Callable[[], str]) -> str:
    job = _job.get()
    if job is None or not job.is_wanted:
        return original()
    # JAX's own key leaves out the arrays that it makes arguments of, but they may be folded into our executable.
    return f"{original()} mlir_passes {job.simplifier.fingerprint} {closed_over.digest(job.arrays)}"


def _compile_and_load(
    original: Callable[..., Any],
    backend: Any,
    module: Any,
    executable_devices: Any,
    options: Any,
    host_callbacks: Sequence[Any],
) -> Any:
    def compiled(program: Any) -> Any:
        return original(backend, program, executable_devices, options, host_callbacks)

    job = _job.get()
    if job is None or not job.is_wanted:
        return compiled(module)
    name = modules.name_of(module)
    try:
        with modules.LOCK:
            simplified = copy_of(module)
            report = job.simplifier.run(simplified, job.computation._platforms, job.arrays, computation=job.computation)
        executable = compiled(simplified)
    except Exception as error:
        failure = records.describe(error)
    else:
        records.add(name, report, job.simplifier.prints_stats)
        return executable
    # If the original fails too, the fault is not ours, and JAX's error says all.
    executable = compiled(module)
    records.warn_of(name, failure)
    return executable
