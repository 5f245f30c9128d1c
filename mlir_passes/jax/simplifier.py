"""The one place where a module that JAX has lowered is simplified."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from mlir_passes.api import simplify_with
from mlir_passes.backends.loading import load_profile
from mlir_passes.backends.profile import Profile
from mlir_passes.bindings.native import verification_error
from mlir_passes.errors import OptionError, RuleError
from mlir_passes.jax import calls, closed_over, own_options
from mlir_passes.passes.platforms import warn_if_untuned
from mlir_passes.passes.selection import chosen_rules
from mlir_passes.report.summary import Report
from mlir_passes.rewrite.fingerprint import fingerprint
from mlir_passes.rewrite.options import Options, parse_options
from mlir_passes.tally import Tally

_DECIDED_BY_JAX = {
    "arg_shapes": "the arguments of each call give the sizes",
    "platform": "the devices of each call give it",
    "inputs": "it is timed on the arguments of its first call",
}


class Simplifier:
    """The options of one `jit` or `enable`. Bad ones are refused here, and not at the first call."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        self.given = dict(options)
        passed = {name: value for name, value in options.items() if name != "stats"}
        for name, reason in _DECIDED_BY_JAX.items():
            if (value := passed.get(name)) is not None and not (isinstance(value, Mapping) and not value):
                raise OptionError(f"{name} cannot be set for what JAX compiles: {reason}")
        self._options = parse_options(passed)
        self._on_cpu = self._options if "backend" in passed else replace(self._options, backend=_cpu_profile())
        chosen_rules(self._on_cpu)
        if self._options.measure:
            calls.prepare_to_measure(self._options.backend)
        self.prints_stats, self.has_options = bool(options.get("stats")), bool(passed)
        # For the arrays that a program closes over.
        self.memory_limit = self._options.batch_limit
        self.fingerprint = fingerprint(self._options, self._on_cpu)

    def run(
        self,
        module: Any,
        platforms: Sequence[str],
        arrays: closed_over.Arrays = (),
        is_final: bool = True,
        computation: Any = None,
    ) -> Report:
        """Simplify `module` in place. Unless `is_final`, it is for an export, or its sizes are still symbolic.

        `computation` is JAX's `MeshComputation`, if the module is the whole of one.
        """
        options = self._options_for(platforms, is_final)
        with (
            closed_over.as_constants(module, arrays) as restore,
            own_options.respected(module, self.fingerprint) as define,
        ):

            def finish(form: Any) -> None:
                define(form)
                restore(form)

            setting = calls.setting_of(computation, platforms, finish) if options.measure else None
            report = simplify_with(module.operation, replace(options, tally=Tally()), setting)
        # XLA may abort the process on an invalid module.
        if fault := verification_error(module.operation):
            raise RuleError(f"the result is not valid: {fault}")
        return report

    def _options_for(self, platforms: Sequence[str], is_final: bool) -> Options:
        options = self._on_cpu if is_final and tuple(platforms) == ("cpu",) else self._options
        warn_if_untuned(options.backend, platforms)
        return replace(options, backend=options.backend and options.backend.on(platforms), runs_on=tuple(platforms))


@cache
def _cpu_profile() -> Profile:
    return load_profile("xla")
