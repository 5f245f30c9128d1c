"""What users gain: compile time and run time, before and after simplifying."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from tools.benchmark import tables
from tools.benchmark.isolation import Failed, in_new_process
from tools.benchmark.programs import text_of

BACK_ENDS = ("XLA", "IREE")

# The times before and after, taken next to each other.
Pair = tuple[float, float]


def report(programs: dict[str, Path], back_end: str, options: dict[str, Any], seconds: float) -> None:
    tables.heading(back_end, "Program", "Compile before", "After / before", "Run before", "After / before", "Control")
    for name, path in programs.items():
        try:
            compiles, runs, control = in_new_process(_measure, path, back_end, options, seconds)
        except Failed as reason:
            tables.row(name, tables.failure(f"{name}, {back_end}", reason), "", "", "", "")
        else:
            tables.row(name, *summary(compiles), *summary(runs), summary(control)[1])


def summary(pairs: Sequence[Pair]) -> tuple[str, str]:
    """The time before, and the median and quartiles of the ratios."""
    low, middle, high = quantiles([after / before for before, after in pairs], method="inclusive")
    return tables.duration(median(before for before, _ in pairs)), f"{middle:.2f} ({low:.2f} to {high:.2f})"


def paired(actions: Sequence[Callable[[], object]], seconds: float) -> list[Pair]:
    """Time two actions in the order A B B A, which cancels drift, until the time is up."""
    pairs: list[Pair] = []
    deadline = time.perf_counter() + seconds
    while not pairs or time.perf_counter() < deadline:
        first, second, third, fourth = (_seconds(actions[index]) for index in (0, 1, 1, 0))
        pairs += [(first, second), (fourth, third)]
    return pairs


def _seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def _measure(path: Path, back_end: str, options: dict[str, Any], seconds: float) -> list[list[Pair]]:
    """The pairs for compiling, for running, and for running two builds of the original, which shows the noise."""
    from mlir_passes import simplify_text
    from tools.benchmark.runners import RUNNERS, arguments_for
    from tools.benchmark.writing import Function

    before = text_of(path)
    texts = [before, simplify_text(before, **options)]
    runner: Any = RUNNERS[back_end](arguments_for(before))
    warm_up = Function()
    runner.compile(warm_up.returning(warm_up.op("abs", warm_up.argument(8))))
    builds: list[list[Any]] = [[], []]

    def build(index: int) -> None:
        builds[index].append(runner.compile(texts[index]))

    compiles = paired([partial(build, index) for index in (0, 1)], seconds)
    old, new = ([runner.load(each) for each in kept[:2]] for kept in builds)
    for run in (*old, *new):
        run()
    # Builds of one program differ in speed, by where their code and buffers land, so two of each are timed.
    runs = paired([old[0], new[0]], seconds / 2) + paired([old[1], new[1]], seconds / 2)
    return [compiles, runs, paired(old, seconds / 2)]
