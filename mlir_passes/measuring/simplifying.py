"""Simplifying with the machine as the judge. A decision that was kept needs nothing of what runs programs."""

import os
import pickle
import warnings
from hashlib import file_digest, sha256
from time import monotonic
from typing import Any

from mlir_passes.bindings.copies import take_contents
from mlir_passes.bindings.native import operations_named
from mlir_passes.errors import Error, InputError, OptionError
from mlir_passes.measuring import decisions, machine
from mlir_passes.measuring.decisions import Decision
from mlir_passes.measuring.forms import AS_WRITTEN, Built, Forms, digest_of
from mlir_passes.measuring.setting import Device, NotTimed, Setting
from mlir_passes.passes.pipeline import run_pipeline
from mlir_passes.rewrite.fingerprint import fingerprint
from mlir_passes.rewrite.options import Options
from mlir_passes.tally import Measurement


def simplify_measured(root: Any, options: Options, setting: Setting) -> None:
    """Simplify `root` in place, and leave the `Measurement` in the options' tally. Its notes are warnings too."""
    runner = "xla" if setting.device and not options.backend else machine.runner_of(options.backend)
    start = monotonic()
    try:
        built, measurement = _decided(root, options, setting, runner)
    except NotTimed as reason:
        measurement = Measurement(notes=(f"nothing was timed, so the cost model decided: {reason}",))
        run_pipeline(root, options)
    else:
        if built.form.plan != AS_WRITTEN:
            take_contents(root, built.module.operation)
        options.tally.fired.update(built.tally.fired)
        options.tally.seconds.update(built.tally.seconds)
        options.tally.seconds["measuring"] = monotonic() - start - sum(built.tally.seconds.values())
    options.tally.measurement = measurement
    for note in measurement.notes:
        warnings.warn(note, stacklevel=3)


def _decided(root: Any, options: Options, setting: Setting, runner: str) -> tuple[Built, Measurement]:
    deadline = monotonic() + options.measure_seconds
    if root.name != "builtin.module":
        raise NotTimed("only a whole module can be run")
    wanted = _wanted_device(root, options, setting, runner)
    key = decisions.key_of(
        digest_of(root),
        fingerprint(options),
        (_digest_of_inputs(options.inputs), setting.function, setting.seed),
        (wanted.platform, wanted.kind, machine.description(runner)),
    )

    def forms_on(platform: str) -> Forms:
        return Forms(root, options, setting.finish, runner, platform)

    def rebuilt(decision: Decision) -> Built | None:
        try:
            built = forms_on(decision.platform).build(decision.plan, options.observer)
        except Error:
            return None
        return built if built.form.digest == decision.digest else None

    if (decision := decisions.load(key)) and (built := rebuilt(decision)):
        return built, decision.measurement
    from mlir_passes.measuring.searching import searched

    built, decision = searched(forms_on, options, setting, runner, wanted, deadline)
    if failure := decisions.store(key, decision):
        warnings.warn(f"what was measured cannot be kept for the next run: {failure}", stacklevel=2)
    # An observer is told only of the rewrites that are kept.
    if options.observer:
        rebuilt(decision)
    return built, decision.measurement


def _wanted_device(root: Any, options: Options, setting: Setting, runner: str) -> Device:
    platforms, profile = options.runs_on, options.backend
    if len(platforms) > 1:
        raise NotTimed(f"it is for {' and '.join(platforms)}; choose one with --platform")
    if runner == "iree":
        return Device("cpu")
    if setting.device or platforms:
        return setting.device or Device(platforms[0])
    targets = (op.attributes["call_target_name"].value for op in operations_named(root, "stablehlo.custom_call"))
    if any(target.startswith("lapack_") or "_cpu_" in target for target in targets):
        return Device("cpu")
    return Device(profile.platform if profile and profile.platform != "cpu" else None)


def _digest_of_inputs(inputs: Any) -> str | None:
    if inputs is None:
        return None
    if not isinstance(inputs, str | os.PathLike):
        try:
            return sha256(pickle.dumps(inputs)).hexdigest()
        except (pickle.PicklingError, TypeError, AttributeError):
            raise OptionError("`inputs` takes a path, or a list or a mapping of arrays") from None
    try:
        with open(inputs, "rb") as file:
            return file_digest(file, sha256).hexdigest()
    except OSError as error:
        raise InputError(f"cannot read inputs from {os.fspath(inputs)}: {error}") from None
