"""What users gain: run time and compile time on a back end, before and after simplifying."""

import os
import time
from collections.abc import Callable, Sequence
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np

from tools.benchmark import tables
from tools.benchmark.isolation import Failed, in_new_process
from tools.benchmark.programs import Program, text_of

ORIGINAL, PORTABLE, TUNED, ENZYME, EXPERT = "original", "mlir-passes", "with `--backend`", "Enzyme-JAX", "Rewrite"
CONTESTANTS = (PORTABLE, TUNED, ENZYME, EXPERT)
# A result agrees if no element is further off than this share of the largest.
_TOLERANCE = 2e-3
_FEWEST_TURNS = 5


class Times(NamedTuple):
    running: float
    compiling: float


# For each contestant, its times or what went wrong.
Row = dict[str, Times | str]


def report(programs: dict[str, Program], back_end: str, options: dict[str, Any], seconds: float) -> dict[str, Row]:
    compiled = CONTESTANTS[:-1]
    columns = ["Runs in", *CONTESTANTS, "Compiles in", *compiled]
    tables.heading(f"On {back_end}", "Program", *columns)
    rows: dict[str, Row] = {}
    for name, program in programs.items():
        try:
            row = rows[name] = in_new_process(_measure, program, back_end, options, seconds, CONTESTANTS)
        except Failed as reason:
            tables.row(name, tables.failure(f"{name}, {back_end}", reason), *[""] * (len(columns) - 1))
            continue
        before: Any = row[ORIGINAL]
        running = [_cell(row, each, "running") for each in CONTESTANTS]
        compiling = [_cell(row, each, "compiling") for each in compiled]
        tables.row(name, tables.duration(before.running), *running, tables.duration(before.compiling), *compiling)
    running = [_mean(rows, each, "running") if each != EXPERT else "" for each in CONTESTANTS]
    tables.row("Geometric mean", "", *running, "", *(_mean(rows, each, "compiling") for each in compiled))
    return rows


def ratio(row: Row, contestant: str, figure: str = "running") -> float | None:
    times = row.get(contestant)
    return getattr(times, figure) / getattr(row[ORIGINAL], figure) if isinstance(times, Times) else None


def _cell(row: Row, contestant: str, figure: str) -> str:
    found = ratio(row, contestant, figure)
    return str(row.get(contestant, "")) if found is None else f"{found:.2f}"


def _mean(rows: dict[str, Row], contestant: str, figure: str) -> str:
    """A user whose tool fails keeps the original, so that counts as 1."""
    return f"{geometric_mean([ratio(row, contestant, figure) or 1 for row in rows.values()] or [1]):.2f}"


def least_times(actions: Sequence[Callable[[], object]], seconds: float) -> list[float]:
    """The least CPU time of each. They take turns, and each runs twice in a turn, to have the caches once."""
    least, turns, deadline = [float("inf")] * len(actions), 0, time.process_time() + seconds
    while turns < _FEWEST_TURNS or time.process_time() < deadline:
        for index in sorted(2 * list(range(len(actions)))):
            start = time.process_time()
            actions[index]()
            least[index] = min(least[index], time.process_time() - start)
        turns += 1
    return least


def agree(wanted: Sequence[Any], found: Sequence[Any]) -> bool:
    pairs = [(np.asarray(old).astype(float), np.asarray(new).astype(float)) for old, new in zip(wanted, found)]
    return len(wanted) == len(found) and all(
        old.shape == new.shape
        and np.allclose(new, old, 0, _TOLERANCE * np.abs(old[np.isfinite(old)]).max(initial=0), equal_nan=True)
        for old, new in pairs
    )


def _measure(program: Program, back_end: str, options: dict[str, Any], seconds: float, names: Sequence[str]) -> Row:
    # The back ends size their thread pools by this, so it comes before they are imported.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    from tools.benchmark.runners import RUNNERS, arguments_for
    from tools.benchmark.writing import Function

    original = text_of(program.path)
    runner: Any = RUNNERS[back_end](arguments_for(original))
    warm_up = Function()
    runner.compile(warm_up.returning(warm_up.op("abs", warm_up.argument(8))))
    row: Row = {}
    runs: dict[str, Callable[[], Any]] = {}
    compiling = {}
    for name in (ORIGINAL, *(name for name in names if name != EXPERT or program.rewrite)):
        try:
            text = _form(name, original, program, back_end, options)
            start = _cpu_seconds_with_children()
            executable = runner.compile(text)
            compiling[name] = _cpu_seconds_with_children() - start
            run = runner.load(executable)
            if name == ORIGINAL or agree(runs[ORIGINAL](), run()):
                runs[name] = run
            else:
                row[name] = "differs"
        except Exception as error:
            if name == ORIGINAL:
                raise
            row[name] = tables.failure(f"{program.path.name}, {name}", Failed(str(error)[:200]))
    times = least_times(list(runs.values()), seconds)
    return row | {name: Times(running, compiling[name]) for name, running in zip(runs, times)}


def _form(name: str, original: str, program: Program, back_end: str, options: dict[str, Any]) -> str:
    from mlir_passes import simplify_text
    from tools.benchmark.simplifiers import enzyme_jax

    if name in (PORTABLE, TUNED):
        return simplify_text(original, **options, backend=back_end.lower() if name == TUNED else None)
    if name == ENZYME:
        return enzyme_jax("fast")(original)
    return text_of(program.rewrite) if name == EXPERT and program.rewrite else original


def _cpu_seconds_with_children() -> float:
    """IREE compiles in a process of its own."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system
