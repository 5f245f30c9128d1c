"""A profile with the figures of this machine."""

import json
from collections.abc import Collection
from contextlib import closing
from dataclasses import asdict
from functools import partial

import numpy as np
from tqdm import tqdm

from mlir_passes.analysis.cost.figures import ACCELERATOR
from mlir_passes.backends.loading import BUILT_IN
from mlir_passes.backends.profile import TUNINGS, Profile
from mlir_passes.backends.schema import VERSION
from mlir_passes.errors import Error, OptionError
from mlir_passes.measuring import machine
from mlir_passes.measuring.probes import Probe, idle, loop, probes_at
from mlir_passes.measuring.protocol import Entrant, Track
from mlir_passes.measuring.setting import Device
from mlir_passes.measuring.timer import timing_server
from mlir_passes.rules import all_rules
from mlir_passes.verify.process import Server
from mlir_passes.verify.protocol import CannotRun, Shared, Sizes

_DEFAULT_SECONDS, _TIMEOUT = 10, 300
# A probe is made larger until it takes this many times as long as a call that does nothing.
_SCALES, _ABOVE_IDLE = (1, 16, 256), 10
_TRIPS, _KERNELS = 256, 16
# Elements: few, yet enough to keep XLA from making one kernel of a loop.
_FEW = 160
# Bytes, of the largest arrays that may still be in a cache.
_CACHE_SIZES = [2**power for power in range(18, 27)]


def calibrated(profile: Profile | None, platform: str | None, seconds: float | None) -> str:
    """The text of a profile that extends this one. `seconds` are for timing, and compiling comes on top."""
    runner = machine.runner_of(profile)
    assert profile
    if runner == "iree" and platform not in (None, "cpu"):
        raise OptionError(f"IREE is timed on the CPU, and not on {platform}")
    wanted = Device("cpu" if runner == "iree" else platform)
    with closing(timing_server()) as server:
        try:
            device = server.call("device", wanted, timeout=_TIMEOUT)
            stopwatch = _Stopwatch(server, runner, device, seconds or _DEFAULT_SECONDS)
        except CannotRun as reason:
            raise Error(f"opt-tool: error: nothing can be timed on {platform or 'a device'} here: {reason}") from None
        with closing(stopwatch.bar):
            figures = stopwatch.figures()
    return profile_text(profile, device, figures, stopwatch.failures)


def profile_text(base: Profile, device: Device, figures: dict[str, float], failures: dict[str, str]) -> str:
    extended = base.name if base.files[0] in BUILT_IN.values() else str(base.files[0].resolve())
    lines = [
        f"# Timed by opt-tool --calibrate, with {base.runner} on {device}.",
        f"version = {VERSION}",
        f"extends = {json.dumps(extended, ensure_ascii=False)}",
        f"platform = {json.dumps(device.platform)}",
        "",
        "[cost]",
        *(f"{name} = {value:.2e}" for name, value in figures.items()),
        *(f"# {name} was not measured: {' '.join(reason.split())}" for name, reason in failures.items()),
    ]
    if base.platform not in (None, device.platform):
        lines += _without_tuning(base, figures)
    return "\n".join(lines) + "\n"


def _without_tuning(base: Profile, measured: Collection[str]) -> list[str]:
    """The lines that take back what `base` says of its own platform."""
    own, usual = asdict(base.figures), asdict(ACCELERATOR)
    resets = [f"{name} = {value:g}" for name, value in usual.items() if value != own[name] and name not in measured]
    groups = {rule.name: rule.group for rule in all_rules()}
    tunings = sorted({name for name in (*base.enable, *groups.values()) if groups.get(name, name).startswith(TUNINGS)})
    return [
        f"# Not timed: typical of a GPU, in place of the figures for {base.platform}.",
        *resets,
        "",
        "[rules]",
        f"# These are for {base.platform}. --measure still tries them.",
        f"disable = {json.dumps(tunings)}",
    ]


class _Stopwatch:
    def __init__(self, server: Server, runner: str, device: Device, seconds: float) -> None:
        self._server, self._runner, self._device = server, runner, device
        self._probes = list(zip(*map(probes_at, _SCALES)))
        count = len(self._probes) + len(_CACHE_SIZES) + 4
        self._each, self._idle = seconds / count, 0.0
        self.failures: dict[str, str] = {}
        self.bar = tqdm(desc="calibrating", unit=" programs", leave=False, disable=None)
        self._idle = self._seconds(idle())

    def figures(self) -> dict[str, float]:
        found: dict[str, float] = {}
        for sizes in self._probes:
            figure = sizes[0].figure
            try:
                for probe in sizes:
                    if (seconds := self._seconds(probe)) > _ABOVE_IDLE * self._idle:
                        break
                found[figure] = probe.amount / seconds if figure.endswith("_rate") else seconds / probe.amount
            except CannotRun as reason:
                self.failures[figure] = str(reason)
        try:
            return self._of_loops(found.get("memory_rate")) | found
        except CannotRun as reason:
            self.failures["kernel, trip, cache_rate or cache_bytes"] = str(reason)
            return found

    def _of_loops(self, memory_rate: float | None) -> dict[str, float]:
        """Only in a loop does a small kernel's time stand out from that of the call."""
        one, many = (self._seconds(loop("", _TRIPS, _FEW, kernels)) / _TRIPS for kernels in (2, 2 + _KERNELS))
        kernel = max(many - one, many / 100) / _KERNELS
        trip = max(one - 2 * kernel, kernel)

        def rate(elements: int) -> float:
            trips = max(8, min(_TRIPS, 2**24 // elements))
            seconds = self._seconds(loop("", trips, elements)) / trips
            return 3 * 4 * elements / max(seconds - trip - kernel, seconds / 2)

        # On a wide device, the cache is at its fastest only with much work.
        rates = {size: rate(size // (3 * 4)) for size in _CACHE_SIZES}
        cache_rate = max(*rates.values(), memory_rate or 0)
        # The cache ends where the rate has fallen halfway to that of memory.
        halfway = (cache_rate + (memory_rate or rates[_CACHE_SIZES[-1]])) / 2
        cache_bytes = max((size for size, found in rates.items() if found >= halfway), default=_CACHE_SIZES[0])
        return {"kernel": kernel, "trip": trip, "cache_rate": cache_rate, "cache_bytes": cache_bytes}

    def _seconds(self, probe: Probe) -> float:
        """Beyond those of an idle call."""
        arrays = probe.arguments(np.random.default_rng(0))
        track = Track(self._runner, self._device, Sizes(tuple(array.shape for array in arrays)))
        shared = [Shared(partial(np.asarray, array)) for array in arrays]
        (seconds,) = self._server.call(
            "race", [Entrant(probe.text, "main")], track, shared, self._each, timeout=_TIMEOUT
        )
        self.bar.update()
        return max(seconds - self._idle, seconds / 10)
