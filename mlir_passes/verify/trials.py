"""The runs of one comparison: choosing sizes, an engine and inputs, and reaching a verdict."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

import numpy as np

from mlir_passes.verify import process
from mlir_passes.verify.inputs import Inputs, Style, candidate_sizes, draw, read_inputs
from mlir_passes.verify.protocol import (
    CannotRun,
    Description,
    Engine,
    Function,
    Noise,
    Port,
    Sizes,
    SizesRejected,
    TimedOut,
    element_of,
    epsilon,
)
from mlir_passes.verify.tolerance import ResultCheck
from mlir_passes.verify.verdict import Comparison, Outcome

_ORDINARY = (Style.SIGNED, Style.POSITIVE, Style.SMALL)
_EXTREME = (Style.EDGES, Style.FEW_EDGES, Style.EDGES, Style.WIDE, Style.EDGES)
_NETWORK = (Style.WEIGHTS, Style.POSITIVE_WEIGHTS)
# In scalar operations, of which the interpreter does about a million a second.
_MOST_INTERPRETED_WORK = 200_000
_WORK_PER_SIZE = 400_000
# A loop may run far longer than its work suggests, and XLA may still finish it.
_INTERPRETER_SECONDS = 15
_DEEP_PROGRAM_OPS = 100
_MOST_SIZES = 6
_NOISY_RUNS = 24


class Difference(Exception):
    def __init__(self, detail: str, inputs: Sequence[np.ndarray] = ()) -> None:
        self.detail, self.inputs = detail, tuple(inputs)


class Trials:
    """All the runs of one comparison. The first difference ends them by raising `Difference`."""

    # At each set of sizes.
    most_runs = 64

    def __init__(self, before: Function, after: Function, numerics: str, seed: int, timeout: float) -> None:
        self.before, self.after, self.numerics, self.timeout = before, after, numerics, timeout
        self.rng = np.random.default_rng(seed)
        self.first: Description = process.call("describe", before, timeout=timeout)
        self.second: Description = process.call("describe", after, timeout=timeout)
        self.arguments = _common_ports("argument", self.first.arguments, self.second.arguments)
        self.results = _common_ports("result", self.first.results, self.second.results)
        self.runs: Counter[Engine] = Counter()
        self.notes: dict[str, None] = {}
        self.filled: set[int] = set()
        self.confirmed: set[int] = set()

    def run(self, inputs: Inputs | None) -> Comparison:
        given = {} if inputs is None else read_inputs(inputs, self.arguments)
        if not self.results:
            raise CannotRun("the function returns no tensor")
        sizes_run, failures = 0, []
        for sizes, work in self._allowed_sizes(given):
            try:
                self._run_at(sizes, work, given)
                sizes_run += 1
            except TimedOut:
                raise
            except CannotRun as reason:
                failures.append(reason)
                self.notes[f"not run at some sizes: {reason}"] = None
        if not sizes_run:
            raise failures[0]
        blank = sorted(self.filled - self.confirmed)
        if 2 * len(blank) > len(self.filled):
            raise CannotRun(f"{len(blank)} of {len(self.filled)} results were only NaN, out of domain or unstable")
        if blank:
            self.notes[f"only NaN, out of domain or unstable: result {', '.join(map(str, blank))}"] = None
        runs = " and ".join(f"{count} run{'s' * (count > 1)} on {engine}" for engine, count in self.runs.items())
        detail = f"{runs}{f', at {sizes_run} sizes' * (sizes_run > 1)}, with numerics={self.numerics}"
        return Comparison(Outcome.AGREE, self.before.name, detail, notes=tuple(self.notes))

    def _allowed_sizes(self, given: dict[int, np.ndarray]) -> Iterator[tuple[Sizes, int]]:
        """Sizes at which the first program is defined, each with the work of one run. There is at least one."""
        ports = [Port(given[i].shape, port.dtype) if i in given else port for i, port in enumerate(self.arguments)]
        size_arguments = self.first.size_arguments | self.second.size_arguments
        fixed = tuple((i, tuple(given[i].ravel().tolist())) for i in sorted(size_arguments & given.keys()))
        allowed, failures = 0, []
        for guess in candidate_sizes(self.rng, ports, size_arguments - given.keys()):
            sizes = Sizes(guess.shapes, guess.values + fixed)
            try:
                work = process.call("work", self.before, sizes, timeout=self.timeout)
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

    def _run_at(self, sizes: Sizes, work: int, given: dict[int, np.ndarray]) -> None:
        try:
            work = max(work, process.call("work", self.after, sizes, timeout=self.timeout))
        except SizesRejected as reason:
            arrays = self._draw(sizes, Style.SMALL, given)
            raise Difference(f"only the first program is defined at these sizes: {reason}", arrays) from None
        failures = []
        for engine in [Engine.INTERPRETER] * (work <= _MOST_INTERPRETED_WORK) + [Engine.XLA]:
            try:
                for style in self._styles(sizes, work, engine, given):
                    self._try(sizes, engine, self._draw(sizes, style, given))
                return
            except CannotRun as reason:
                failures.append(f"{engine}: {reason}")
                if isinstance(reason, TimedOut) and engine is Engine.XLA:
                    raise TimedOut("; ".join(failures)) from None
        raise CannotRun("; ".join(failures))

    def _styles(self, sizes: Sizes, work: int, engine: Engine, given: dict[int, np.ndarray]) -> list[Style]:
        free = set(range(len(self.arguments))) - given.keys() - dict(sizes.values).keys()
        counts = [count for i in free if (count := math.prod(sizes.shapes[i]))]
        if not counts:
            return [Style.SMALL]
        if engine is Engine.XLA:
            # XLA flushes subnormals and rewrites as `fast` does, so edge values would show its faults.
            return [*_NETWORK, *(_NETWORK if self.first.op_count > _DEEP_PROGRAM_OPS else _ORDINARY)]
        # A small argument needs more draws to meet every edge value.
        runs = max(5, min(8 + 120 // min(counts), self.most_runs, _WORK_PER_SIZE // max(1, work)))
        return list(islice(cycle((*_ORDINARY, *_EXTREME)), runs))

    def _draw(self, sizes: Sizes, style: Style, given: dict[int, np.ndarray]) -> list[np.ndarray]:
        fixed, arrays = dict(sizes.values), []
        for i, (shape, port) in enumerate(zip(sizes.shapes, self.arguments)):
            if i in given:
                arrays.append(given[i])
            elif i in fixed:
                arrays.append(np.reshape(fixed[i], shape).astype(port.dtype))
            elif i in self.first.positive_arguments:
                chosen = Style.POSITIVE_WEIGHTS if style in _NETWORK else Style.POSITIVE
                arrays.append(draw(self.rng, shape, port.dtype, chosen, ()))
            else:
                # Infinities are not real numbers, and an extreme scalar may be a loop's trip count.
                tame = self.numerics == "fast" and element_of(port.dtype).is_inexact
                tame |= self.first.has_loops and math.prod(shape) == 1
                chosen = _ORDINARY[self.rng.integers(len(_ORDINARY))] if tame and style in _EXTREME else style
                arrays.append(draw(self.rng, shape, port.dtype, chosen, self.first.literals))
        return arrays

    def _try(self, sizes: Sizes, engine: Engine, arrays: list[np.ndarray]) -> None:
        on_xla = engine is Engine.XLA
        timeout = self.timeout if on_xla else min(self.timeout, _INTERPRETER_SECONDS)

        def run(function: Function, arguments: list[np.ndarray], noise: Noise | None = None) -> list[np.ndarray]:
            return process.call("run", function, sizes, engine, noise, arguments, timeout=timeout)

        numerics = self.numerics
        if (
            on_xla
            and numerics == "exact"
            and any(element_of(port.dtype).is_inexact for port in self.arguments + self.results)
        ):
            numerics = "rounding"
            self.notes["XLA rounds as it likes, so floats were held to numerics=rounding"] = None
        checks = []
        for i, (want, got) in enumerate(zip(run(self.before, arrays), run(self.after, arrays))):
            if want.shape != got.shape:
                raise Difference(f"result {i} had shape {want.shape} and now has shape {got.shape}", arrays)
            checks.append(ResultCheck(want, got, numerics, of_peak=on_xla))
        for seed in range(0 if numerics == "exact" else _NOISY_RUNS):
            if not any(check.suspect.any() for check in checks):
                break
            if on_xla:
                # Noise in the program would cost a compilation for each run.
                noisy = run(self.before, [self._nudged(array) for array in arrays])
            else:
                noisy = run(self.before, arrays, Noise(seed, real_numbers=numerics == "fast"))
            for check, result in zip(checks, noisy):
                check.excuse(result)
        for i, check in enumerate(checks):
            if check.suspect.any():
                raise Difference(f"result {i}{check.first_difference()}", arrays)
            if check.before.size:
                self.filled.add(i)
            if check.telling.any():
                self.confirmed.add(i)
        self.runs[engine] += 1

    def _nudged(self, array: np.ndarray) -> np.ndarray:
        if not element_of(array.dtype).is_inexact:
            return array
        size = min(4 * epsilon(array.dtype), 1 / 64)
        return np.asarray(array * (1 + self.rng.uniform(-size, size, array.shape))).astype(array.dtype)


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
