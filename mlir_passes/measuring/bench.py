"""Building, checking and timing the forms of one program, for the planner."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache, partial
from time import monotonic
from typing import Any

import numpy as np

from mlir_passes.errors import Error, InputError
from mlir_passes.measuring.agreement import Reference, finite_share, nudged
from mlir_passes.measuring.arguments import drawn, sizes_of
from mlir_passes.measuring.forms import Built, Forms
from mlir_passes.measuring.protocol import Entrant, Track
from mlir_passes.measuring.setting import Device, Setting
from mlir_passes.numerics import FAST
from mlir_passes.planning.choices import Form, Plan
from mlir_passes.rewrite.options import Options
from mlir_passes.verify.given_inputs import read_inputs
from mlir_passes.verify.process import Server
from mlir_passes.verify.program_comparison import entry_among
from mlir_passes.verify.programs import Program, Programs
from mlir_passes.verify.protocol import CannotRun, Description, Function, Shared, TimedOut

# A race gets this share of the budget, within these bounds. A careful one gets some times as much.
_RACE_SHARE, _RACE_SECONDS, _CAREFUL = 1 / 200, (0.03, 1.0), 3
# A form may take this many times as long as the original to compile and run, and these seconds more.
_PATIENCE, _GRACE_SECONDS = 10, 30
# The original gets this many times the patience of `--verify`, which compiles without optimizing.
_ORIGINAL_PATIENCE = 5
_LEAST_FINITE_SHARE = 0.5
_KEPT_PROGRAMS = 4


class MachineBench:
    """Raises `CannotRun` if the original cannot be timed."""

    def __init__(
        self,
        server: Server,
        forms: Forms,
        original: Built,
        options: Options,
        setting: Setting,
        where: tuple[str, Device],
        on_trial: Callable[[], None],
    ) -> None:
        self._server, self._forms, self._options, self._on_trial = server, forms, options, on_trial
        self._built, self._original = {original.form.digest: original}, original.form
        self._program = lru_cache(_KEPT_PROGRAMS)(partial(self._as_program, Programs(debug_info=False)))
        program = self._program(original.form.digest)
        self._timeout = _ORIGINAL_PATIENCE * program.default_timeout
        functions = self._ask("functions", program.text)
        self.function = setting.function or _entry(functions)
        if self.function not in functions:
            raise InputError(f"the program has no function @{self.function}")
        self.untimed = [name for name, is_public in functions.items() if is_public and name != self.function]
        start = monotonic()
        self._prepare(program.function(self.function), setting, *where)
        self._timeout = _PATIENCE * (monotonic() - start) + _GRACE_SECONDS

    def clock(self) -> float:
        return monotonic()

    def build(self, plan: Plan) -> Form | None:
        try:
            return self.add(self._forms.build(plan))
        except Error:
            return None

    def add(self, built: Built) -> Form:
        self._built.setdefault(built.form.digest, built)
        return built.form

    def built(self, form: Form) -> Built:
        return self._built[form.digest]

    def fault(self, form: Form) -> str | None:
        self._on_trial()
        try:
            results, temporary_bytes = self._ask("try-out", self._entrant(form), self._track, self._arguments)
        except TimedOut as reason:
            return f"takes too long to compile and run: {reason}"
        except (CannotRun, InputError) as reason:
            return f"fails on the back end: {reason}"
        if difference := self._reference.difference(results):
            return f"gives other results: {difference}"
        if (more := temporary_bytes - self._temporary_bytes) > self._options.batch_limit:
            return f"needs {more / 2**20:,.1f} MiB more memory than the original, which is past the batch limit"
        return None

    def race(self, form: Form, rival: Form, careful: bool) -> tuple[float, float]:
        budget = float(np.clip(_RACE_SHARE * self._options.measure_seconds, *_RACE_SECONDS))
        entrants, seconds = [self._entrant(form), self._entrant(rival)], budget * (_CAREFUL if careful else 1)
        try:
            first, second = self._ask("race", entrants, self._track, self._arguments, seconds, patience=3)
        except CannotRun:
            # A form that has run once may still crash. If the rival cannot run alone either, nothing can be said.
            (second,) = self._ask("race", entrants[1:], self._track, self._arguments, seconds, patience=3)
            return float("inf"), second
        return first, second

    def _prepare(self, function: Function, setting: Setting, runner: str, device: Device) -> None:
        if (count := self._ask("devices", function).count) > 1:
            raise CannotRun(f"it is for {count} devices")
        program: Description = self._ask("describe", function)
        if not program.results:
            raise CannotRun("it returns no tensor")
        inputs = self._options.inputs
        given = setting.arguments(program.arguments) if inputs is None else read_inputs(inputs, program.arguments, 1)
        sizes, is_whole = sizes_of(program, given), len(given) == len(program.arguments)
        self._track = Track(runner, device, sizes)
        landmarks = {} if is_whole else self._ask("landmarks", function, sizes)
        for arrays in drawn(program, sizes, given, landmarks, setting.seed):
            self._arguments = _shared(arrays)
            results, self._temporary_bytes = self._run_original(self._arguments)
            if finite_share(results) > (0 if is_whole else _LEAST_FINITE_SHARE):
                shaken = cache(partial(self._shaken, arrays))
                self._reference = Reference(results, shaken, self._options.numerics is FAST, device.platform == "cpu")
                return
        advice = "" if is_whole else " on inputs that are made up; give --inputs"
        raise CannotRun(f"its results are NaN or infinite{advice}")

    def _shaken(self, arrays: list[np.ndarray]) -> list[np.ndarray] | None:
        rng = np.random.default_rng(0)
        try:
            return self._run_original(_shared(nudged(array, rng) for array in arrays))[0]
        except CannotRun:
            return None

    def _run_original(self, arguments: list[Shared]) -> tuple[list[np.ndarray], int]:
        return self._ask("try-out", self._entrant(self._original), self._track, arguments)

    def _entrant(self, form: Form) -> Entrant:
        program = self._program(form.digest)
        return Entrant(program.text, self.function, program.weights, is_original=form.digest == self._original.digest)

    def _as_program(self, programs: Programs, digest: str) -> Program:
        return programs.of_module(self._built[digest].module)

    def _ask(self, service: str, *arguments: Any, patience: int = 1) -> Any:
        return self._server.call(service, *arguments, timeout=patience * self._timeout)


def _entry(functions: dict[str, bool]) -> str:
    try:
        return entry_among(functions)
    except InputError as reason:
        raise CannotRun(str(reason)) from None


def _shared(arrays: Iterable[np.ndarray]) -> list[Shared]:
    return [Shared(partial(np.asarray, array)) for array in arrays]
