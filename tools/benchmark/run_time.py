"""What users gain on a back end: run time, memory and the wait for the first call, before and after simplifying."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from tools.benchmark import tables
from tools.benchmark.contestants import ENZYME, ONNX, ORIGINAL, Contest, entrants, form_of, prepare_enzyme
from tools.benchmark.isolation import Failed, in_new_process
from tools.benchmark.programs import Program, source_of

# A result agrees if no element is further off than this share of the largest.
_TOLERANCE = 2e-3
_FEWEST_TURNS = 5


class Figures(NamedTuple):
    running: float
    # Simplifying plus compiling.
    waiting: float | None = None
    memory: int | None = None


# For each contestant, its figures or what went wrong.
Row = dict[str, Figures | str]


def measure(programs: dict[str, Program], contest: Contest) -> dict[str, Row]:
    """Each row also goes to standard error, to show progress."""
    rows: dict[str, Row] = {}
    for name, program in programs.items():
        names = entrants(program, contest)
        try:
            if ENZYME in names:
                prepare_enzyme(program, contest)
            row = in_new_process(_row, program, contest, names)
        except Failed as reason:
            row = dict.fromkeys((ORIGINAL, *names), tables.failure(name, reason))
        print(f"{name}: {', '.join(f'{each} {cell(row, each)}' for each in names)}", file=sys.stderr, flush=True)
        rows[f"{name} (`{program.rule}`)" if program.rule else name] = row
    return rows


def ratio(row: Row, contestant: str, figure: str = "running") -> float | None:
    after, before = (getattr(row.get(name), figure, None) for name in (contestant, ORIGINAL))
    return after / before if after and before else None


def cell(row: Row, contestant: str, figure: str = "running") -> str:
    if isinstance(outcome := row.get(contestant, ""), str):
        return outcome
    return tables.ratio(found) if (found := ratio(row, contestant, figure)) else ""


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
    pairs = [(np.asarray(old).astype(complex), np.asarray(new).astype(complex)) for old, new in zip(wanted, found)]
    return len(wanted) == len(found) and all(
        old.shape == new.shape
        and np.allclose(new, old, 0, _TOLERANCE * np.abs(old[np.isfinite(old)]).max(initial=0), equal_nan=True)
        for old, new in pairs
    )


def _row(program: Program, contest: Contest, names: Sequence[str]) -> Row:
    # `--measure` must search, and not find what an earlier run decided.
    with tempfile.TemporaryDirectory() as os.environ["XDG_CACHE_HOME"]:
        return _race(program, contest, names)


def _race(program: Program, contest: Contest, names: Sequence[str]) -> Row:
    from tools.benchmark.runners import RUNNERS, Compiled, arguments_for, on_onnx_runtime, use_one_core
    from tools.benchmark.simplifiers import WARM_UP, simplified

    use_one_core()
    original, arguments = source_of(program.path), arguments_for(program)
    runner = RUNNERS[contest.back_end](arguments)
    runner.compile(simplified(WARM_UP.encode(), backend=contest.back_end))
    # Forms that are the same share an executable, and so a time.
    compiled: dict[bytes, Compiled] = {}

    def enter(name: str) -> tuple[Compiled, float | None]:
        if name == ONNX:
            assert program.reference
            return on_onnx_runtime(program.reference, arguments), None
        form = form_of(name, original, program, arguments, contest)
        if form.source not in compiled:
            compiled[form.source] = runner.compile(form.source)
        return compiled[form.source], form.seconds

    row: Row = {}
    entered = {ORIGINAL: enter(ORIGINAL)}
    wanted = entered[ORIGINAL][0].run()
    for name in names:
        try:
            executable, making = enter(name)
            if agree(wanted, executable.run()):
                entered[name] = executable, making
            else:
                row[name] = "differs"
        except Exception as error:
            row[name] = tables.failure(f"{program.path.name}, {name}", Failed(str(error)[:200]))
    runs = list(dict.fromkeys(executable.run for executable, _ in entered.values()))
    times = dict(zip(runs, least_times(runs, contest.seconds)))
    for name, (executable, making) in entered.items():
        waiting = None if making is None or executable.seconds is None else making + executable.seconds
        row[name] = Figures(times[executable.run], waiting, executable.peak_bytes)
    return row
