"""The hooks of `jit`: a program is simplified as soon as JAX has lowered it, so `.lower()` and exports show that."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any
from weakref import WeakKeyDictionary

from jax.extend.core.primitives import jit_p
from jax.interpreters import mlir

from mlir_passes.bindings.copies import copy_of
from mlir_passes.jax import closed_over, internals, modules, nested, own_options, records
from mlir_passes.jax.request import split
from mlir_passes.jax.simplifier import Simplifier
from mlir_passes.report.summary import Report

_LOWER = "interpreters.pxla:lower_sharding_computation"
_COMPUTATION = "interpreters.pxla:MeshComputation"


@dataclass
class _Outcome:
    """What became of a module of JAX's. The simplified one is dropped if XLA refuses it."""

    original: Any
    simplified: Any = None
    report: Report | None = None


# JAX may come back with a module that it has lowered before, and knows by its identity whether it has compiled one.
# The outcomes are listed by the fingerprint of the options.
_outcomes: WeakKeyDictionary[Any, dict[str | None, _Outcome]] = WeakKeyDictionary()


def install() -> None:
    """Raises `Error`, and changes nothing, if this JAX differs from those that we know."""
    with modules.LOCK:
        _install_once()


@cache
def _install_once() -> None:
    internals.function(_LOWER, "compiler_options_kvs", "lowering_parameters", may_take_more=True)
    internals.function(_COMPUTATION, "hlo", "const_args", "platforms", may_take_more=True)
    internals.find("core:jaxpr_const_args")
    lower_call = internals.function("pjit:_pjit_lowering", "jaxpr", "compiler_options_kvs", may_take_more=True)
    staging_rules = internals.find("interpreters.partial_eval:custom_staging_rules")
    staging_rules[jit_p] = partial(nested.stage, staging_rules[jit_p])
    mlir.register_lowering(jit_p, partial(nested.lower, lower_call), cacheable=False)
    internals.wrap(_LOWER, _lower)


def _lower(original: Callable[..., Any], *args: Any, compiler_options_kvs: Any, **kwargs: Any) -> Any:
    request, others = split(compiler_options_kvs)
    computation = original(*args, compiler_options_kvs=others, **kwargs)
    module = computation.stablehlo()
    if request is None and not nested.calls_in(module):
        return computation
    simplifier = request.simplifier if request else None
    with modules.LOCK:
        known, key = _outcomes.setdefault(module, {}), simplifier.fingerprint if simplifier else None
        if key not in known:
            known[key] = _simplify(computation, simplifier, kwargs["lowering_parameters"].for_export)
    outcome = known[key]
    if request and outcome.report:
        request.publish(outcome.report)
    return _simplified_class()(computation, outcome, has_own_options=request is not None)


def _simplify(computation: Any, simplifier: Simplifier | None, is_export: bool) -> _Outcome:
    lowered, platforms = computation.stablehlo(), computation._platforms
    name, calls = modules.name_of(lowered), nested.calls_in(lowered)
    original, module, report = copy_of(lowered), copy_of(lowered), None
    nested.remove_tags(original)
    is_final = not (is_export or computation.compile_args["shape_poly_state"].uses_dim_vars)
    try:
        if calls:
            nested.simplify_callees(module, calls, platforms, is_final)
        if simplifier:
            arrays = closed_over.within_limit(computation.const_args, simplifier.memory_limit)
            report = simplifier.run(module, platforms, arrays, is_final, computation)
            records.add(name, report, simplifier.prints_stats)
    except Exception as error:
        records.warn_of(name, records.describe(error))
        return _Outcome(original)
    # Only `enable` would still read them.
    if simplifier or is_export:
        own_options.remove_marks(module)
    return _Outcome(original, module, report)


@cache
def _simplified_class() -> type:
    class SimplifiedComputation(internals.find(_COMPUTATION)):  # type: ignore[misc]
        """JAX's lowered program with our module in place of its own, unless XLA refuses that."""

        def __init__(self, computation: Any, outcome: _Outcome, has_own_options: bool) -> None:
            self.__dict__.update(vars(computation))
            self._outcome, self.has_own_options = outcome, has_own_options
            self._hlo = outcome.simplified or outcome.original

        def compile(self, *args: Any, **kwargs: Any) -> Any:
            outcome, tried = self._outcome, self._hlo
            try:
                return super().compile(*args, **kwargs)
            except Exception as error:
                if tried is outcome.original:
                    raise
                failure = records.describe(error)
            self._hlo = outcome.original
            try:
                executable = super().compile(*args, **kwargs)
            except Exception:
                # The fault is not ours, and JAX's error says all.
                self._hlo = tried
                raise
            outcome.simplified = None
            records.warn_of(modules.name_of(outcome.original), failure)
            return executable

    return SimplifiedComputation
