"""The tables that are made of runs."""

from collections.abc import Sequence
from statistics import geometric_mean, median

from tools.benchmark import tables
from tools.benchmark.contestants import CONTESTANTS, DEFAULT, ENZYME, FAST, ONNX, ORIGINAL, OURS
from tools.benchmark.programs import LIBRARIES, NETWORKS, PYTORCH
from tools.benchmark.results import Run
from tools.benchmark.run_time import Figures, cell, ratio

_TITLES = {LIBRARIES: "library programs", PYTORCH: "PyTorch models", NETWORKS: "small networks"}
COLUMNS = {"running": (*OURS, ENZYME, ONNX), "waiting": (DEFAULT, FAST, ENZYME), "memory": (*OURS, ENZYME)}


def ratios(run: Run, contestant: str, figure: str) -> list[float]:
    """A user whose tool fails keeps the original, so that counts as 1."""
    if not any(ratio(row, contestant, figure) for row in run.rows.values()):
        return []
    return [ratio(row, contestant, figure) or 1 for row in run.rows.values() if isinstance(row[ORIGINAL], Figures)]


def overview(runs: Sequence[Run], figure: str) -> str:
    """A row for each run that has the figure. A cell has the geometric mean, the median and the worst."""

    def spread(run: Run, name: str) -> str:
        if not (found := ratios(run, name, figure)):
            return ""
        mean, middle, worst = (tables.ratio(summary(found)) for summary in (geometric_mean, median, max))
        return f"**{mean}** / {middle} / {worst}"

    runs = [run for run in runs if ratios(run, FAST, figure)]
    names = [name for name in COLUMNS[figure] if any(ratios(run, name, figure) for run in runs)]
    rows = [
        [
            f"{len(ratios(run, FAST, figure))} {_TITLES.get(run.suite, run.suite)}, {run.back_end}",
            *(spread(run, name) for name in names),
        ]
        for run in runs
    ]
    return tables.table(["Programs", *names], rows)


def in_full(run: Run) -> str:
    """A row for each program, with what it was measured with."""
    names = [name for name in CONTESTANTS if any(name in row for row in run.rows.values())]
    others = {"waiting": "Compiles in", "memory": "Memory"}
    others = {figure: title for figure, title in others.items() if ratios(run, FAST, figure)}
    units = {"running": tables.duration, "waiting": tables.duration, "memory": tables.memory}
    rows = []
    for program, row in run.rows.items():
        before, cells = row[ORIGINAL], [program]
        for figure, compared in {"running": names, **dict.fromkeys(others, (FAST,))}.items():
            cells.append(units[figure](getattr(before, figure)) if isinstance(before, Figures) else before)
            cells += [cell(row, name, figure) for name in compared]
        rows.append(cells)
    columns = ["Program", "Runs in", *names, *(each for title in others.values() for each in (title, FAST))]
    return f"On {run.back_end} ({run.setting}):\n\n{tables.table(columns, rows)}"
