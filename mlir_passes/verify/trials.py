"""The runs of one comparison: choosing sizes and an engine, and reaching a verdict."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from mlir_passes.verify.coverage import Coverage
from mlir_passes.verify.given_inputs import Inputs, read_inputs
from mlir_passes.verify.inputs import Style
from mlir_passes.verify.process import call
from mlir_passes.verify.protocol import (
    CannotRun,
    Description,
    Devices,
    Engine,
    Function,
    Landmarks,
    Noise,
    Port,
    Shared,
    Sizes,
    SizesRejected,
    TimedOut,
    element_of,
)
from mlir_passes.verify.size_guesses import candidate_sizes
from mlir_passes.verify.tolerance import ResultCheck
from mlir_passes.verify.trial_inputs import TrialInputs
from mlir_passes.verify.verdict import Comparison, Outcome

# In scalar operations, of which the interpreter does about a million a second.
_MOST_INTERPRETED_WORK = 200_000
# A loop may run far longer than its work suggests, and XLA may still finish it.
_INTERPRETER_SECONDS = 15
_MOST_SIZES = 6
_NOISY_RUNS = 24
_LEAST_SHARED_BYTES = 2**16


class Difference(Exception):
    def __init__(self, detail: str, inputs: Sequence[np.ndarray] = ()) -> None:
        self.detail, self.inputs = detail, tuple(inputs)


class Trials:
    """All the runs of one comparison. The first difference ends them by raising `Difference`."""

    # At each set of sizes.
    most_runs = 64

    def __init__(self, before: Function, after: Function, numerics: str, seed: int, timeout: float) -> None:
        self.numerics, self.timeout, self.rng = numerics, timeout, np.random.default_rng(seed)
        one, other = self.ask("devices", before), self.ask("devices", after)
        self.devices = Devices(max(one.replicas, other.replicas), max(one.partitions, other.partitions))
        self.before, self.after = replace(before, devices=self.devices), replace(after, devices=self.devices)
        self.first: Description = self.ask("describe", self.before)
        self.second: Description = self.ask("describe", self.after)
        self.arguments = _common_ports("argument", self.first.arguments, self.second.arguments)
        self.results = _common_ports("result", self.first.results, self.second.results)
        self.runs: Counter[Engine] = Counter()
        self.notes: dict[str, None] = {}
        self.coverage = Coverage()
        self.filled: set[int] = set()
        self.confirmed: set[int] = set()
        # One for each set of sizes that was run.
        self.sources: list[TrialInputs] = []

    def ask(self, service: str, *arguments: Any, engine: Engine | None = None) -> Any:
        timeout = min(self.timeout, _INTERPRETER_SECONDS) if engine is Engine.INTERPRETER else self.timeout
        return call(service, *arguments, timeout=timeout)

    def run(self, inputs: Inputs | None) -> Comparison:
        replicas = self.devices.replicas
        given = {} if inputs is None else read_inputs(inputs, self.arguments, replicas)
        if not self.results:
            raise CannotRun("the function returns no tensor")
        failures = []
        for sizes, work in self._allowed_sizes({i: x[0] if replicas > 1 else x for i, x in given.items()}):
            source = TrialInputs(self.rng, self.first, self.arguments, sizes, given, self.numerics, replicas)
            try:
                self._run_at(source, work)
                self.sources.append(source)
            except TimedOut:
                raise
            except CannotRun as reason:
                failures.append(reason)
                self.notes[f"not run at some sizes: {reason}"] = None
        if not self.sources:
            raise failures[0]
        return self._agreement()

    def _agreement(self) -> Comparison:
        blank = sorted(self.filled - self.confirmed)
        if 2 * len(blank) > len(self.filled):
            raise CannotRun(f"{len(blank)} of {len(self.filled)} results were only NaN, out of domain or unstable")
        if blank:
            self.notes[f"only NaN, out of domain or unstable: result {', '.join(map(str, blank))}"] = None
        parts = [" and ".join(f"{count} run{'s' * (count > 1)} on {engine}" for engine, count in self.runs.items())]
        parts += [f"on {self.devices.count} devices"] * (self.devices.count > 1)
        parts += [f"at {len(self.sources)} sizes"] * (len(self.sources) > 1)
        detail = f"{', '.join(parts)}, with numerics={self.numerics}"
        return Comparison(Outcome.AGREE, self.before.name, detail, notes=(*self.notes, *self.coverage.notes()))

    def _allowed_sizes(self, given: dict[int, np.ndarray]) -> Iterator[tuple[Sizes, int]]:
        """Sizes at which the first program is defined, each with the work of one run. There is at least one."""
        ports = [Port(given[i].shape, port.dtype) if i in given else port for i, port in enumerate(self.arguments)]
        size_arguments = self.first.size_arguments | self.second.size_arguments
        fixed = tuple((i, tuple(given[i].ravel().tolist())) for i in sorted(size_arguments & given.keys()))
        allowed, failures = 0, []
        for guess in candidate_sizes(self.rng, ports, size_arguments - given.keys()):
            sizes = Sizes(guess.shapes, guess.values + fixed)
            try:
                work = self.ask("work", self.before, sizes)
            except CannotRun as reason:
                failures.append(reason)
                if sum(not isinstance(failure, SizesRejected) for failure in failures) > 3:
                    break
                continue
            yield sizes, work
            allowed += 1
            if allowed >= (_MOST_SIZES if work <= _MOST_INTERPRETED_WORK else 3):
                break
        if not allowed and isinstance(failures[0], SizesRejected):
            raise CannotRun(f"the first program is defined at none of the sizes tried: {failures[0]}")
        if not allowed:
            raise failures[0]

    def _run_at(self, source: TrialInputs, work: int) -> None:
        try:
            work = max(work, self.ask("work", self.after, source.sizes))
        except SizesRejected as reason:
            arrays = source.draw(Style.SMALL)
            raise Difference(f"only the first program is defined at these sizes: {reason}", arrays) from None
        is_small = work <= _MOST_INTERPRETED_WORK and self.devices.count == 1
        for function, description in ((self.before, self.first), (self.after, self.second)):
            if description.has_landmarks or not is_small:
                for i, marks in self.ask("landmarks", function, source.sizes).items():
                    source.landmarks[i] = source.landmarks.get(i, Landmarks()) | marks
        failures = []
        for engine in [Engine.INTERPRETER] * is_small + [Engine.XLA]:
            try:
                for i, style in enumerate(source.styles(engine, work, self.most_runs)):
                    # On XLA, a run without the probes would take another compilation.
                    watch = self.first.has_landmarks and (engine is Engine.XLA or not (i and self.coverage.is_complete))
                    self.run_once(source.sizes, engine, source.draw(style), watch=watch)
                    self.runs[engine] += 1
                return
            except CannotRun as reason:
                failures.append(f"{engine}: {reason}")
                if isinstance(reason, TimedOut) and engine is Engine.XLA:
                    raise TimedOut("; ".join(failures)) from None
        raise CannotRun("; ".join(failures))

    def run_once(self, sizes: Sizes, engine: Engine, arrays: list[np.ndarray], *, watch: bool) -> None:
        """Run the second program on `engine`. A back end is held to the first program on XLA, without optimizations."""
        reference = Engine.XLA if engine.is_shipped else engine
        sent = [Shared(partial(np.asarray, x)) if x.nbytes >= _LEAST_SHARED_BYTES else x for x in arrays]
        if watch:
            wanted, decisions, sides = self.ask("watch", self.before, sizes, reference, sent, engine=reference)
            self.coverage.add(decisions, sides)
        else:
            wanted = self.ask("run", self.before, sizes, reference, None, sent, engine=reference)
        found = self.ask("run", self.after, sizes, engine, None, sent, engine=engine)
        numerics, checks = self._level_on(engine), []
        for i, (want, got) in enumerate(zip(wanted, found)):
            if want.shape != got.shape:
                raise Difference(f"result {i} had shape {want.shape} and now has shape {got.shape}", arrays)
            checks.append(ResultCheck(want, got, numerics, engine))
        # At `fast`, the second program may lose digits where the first did not.
        noisy_second = numerics == "fast" and engine is Engine.XLA
        for seed in range(0 if numerics == "exact" else _NOISY_RUNS * (1 + noisy_second)):
            if not any(check.suspect.any() for check in checks):
                break
            of_second, noise = seed >= _NOISY_RUNS, Noise(seed, real_numbers=numerics == "fast")
            function = self.after if of_second else self.before
            for check, noisy in zip(checks, self.ask("run", function, sizes, reference, noise, sent, engine=reference)):
                check.excuse(noisy, of_second=of_second)
        for i, check in enumerate(checks):
            if check.suspect.any():
                raise Difference(f"result {i}{check.first_difference()}", arrays)
            if check.before.size:
                self.filled.add(i)
            if check.telling:
                self.confirmed.add(i)

    def _level_on(self, engine: Engine) -> str:
        has_floats = any(element_of(port.dtype).is_inexact for port in self.arguments + self.results)
        if engine is Engine.INTERPRETER or self.numerics != "exact" or not has_floats:
            return self.numerics
        self.notes["XLA rounds as it likes, so floats were held to numerics=rounding"] = None
        return "rounding"


def _common_ports(role: str, first: Sequence[Port], second: Sequence[Port]) -> tuple[Port, ...]:
    """The ports that both programs accept: one may know a size that the other leaves open."""
    if len(first) != len(second):
        raise Difference(f"the number of {role}s was {len(first)} and is now {len(second)}")
    for i, (a, b) in enumerate(zip(first, second)):
        if a.dtype != b.dtype or not a.admits(b.shape):
            raise Difference(f"{role} {i} was {a} and is now {b}")
    return tuple(
        Port(tuple(n if m is None else m for m, n in zip(a.shape, b.shape)), a.dtype) for a, b in zip(first, second)
    )
