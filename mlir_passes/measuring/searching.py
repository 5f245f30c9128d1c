"""One search, from starting the process that times programs to the decision."""

from collections.abc import Callable
from contextlib import closing

from mlir_passes.errors import InputError
from mlir_passes.measuring.bench import MachineBench
from mlir_passes.measuring.decisions import Decision
from mlir_passes.measuring.forms import MODELLED, Built, Forms
from mlir_passes.measuring.setting import Device, NotTimed, Setting
from mlir_passes.measuring.telling import measurement_of
from mlir_passes.measuring.timer import timing_server
from mlir_passes.planning.choices import search
from mlir_passes.report.progress import TimingProgress
from mlir_passes.rewrite.options import Options
from mlir_passes.verify.process import Server
from mlir_passes.verify.protocol import CannotRun

_START_SECONDS = 300


def searched(
    forms_on: Callable[[str], Forms], options: Options, setting: Setting, runner: str, wanted: Device, deadline: float
) -> tuple[Built, Decision]:
    """`forms_on` takes a platform. Raises `NotTimed` if the original cannot be timed."""
    with closing(timing_server()) as server, closing(TimingProgress(options.measure_seconds)) as progress:
        try:
            device = _found(server, wanted, is_required=not setting.device)
            forms = forms_on(str(device.platform))
            modelled = forms.build(MODELLED)
            original = forms.original(modelled)
            bench = MachineBench(server, forms, original, options, setting, (runner, device), progress.trial)
            result = search(bench, original.form, bench.add(forms.with_hints(modelled)), deadline)
        except CannotRun as reason:
            raise NotTimed(str(reason)) from None
    built = original if result.form is original.form else bench.built(result.form)
    notes = [f"only @{bench.function} was timed, and the other functions follow its choices"] * bool(bench.untimed)
    measurement = measurement_of(result, f"{runner} on {device}", notes)
    return built, Decision(str(device.platform), built.form.plan, built.form.digest, measurement)


def _found(server: Server, wanted: Device, is_required: bool) -> Device:
    """Under JAX, the process that called may hold the device for itself alone."""
    try:
        return server.call("device", wanted, timeout=_START_SECONDS)
    except CannotRun as reason:
        if is_required:
            raise InputError(f"error: nothing can be timed on {wanted.platform or 'a device'} here: {reason}") from None
        raise
