"""The run times as a picture."""

from collections.abc import Sequence
from pathlib import Path

from tools.benchmark.contestants import DEFAULT, ENZYME, FAST, MEASURED, ONNX
from tools.benchmark.programs import LIBRARIES, PYTORCH
from tools.benchmark.results import Run, is_on_xla
from tools.benchmark.run_time import ratio

_STYLES = {
    DEFAULT: {"marker": "o", "facecolors": "none", "edgecolors": "#0072b2", "s": 60},
    FAST: {"marker": "o", "color": "#0072b2", "s": 16},
    MEASURED: {"marker": "x", "color": "#009e73", "s": 30},
    ENZYME: {"marker": "s", "color": "#e69f00", "s": 18, "zorder": 2},
    ONNX: {"marker": "|", "color": "black", "s": 100},
}


def draw(runs: Sequence[Run], path: Path) -> None:
    """Other people's programs, with a panel for each release of XLA."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator, NullFormatter

    releases: dict[str, dict] = {}
    for run in runs:
        if run.suite in (LIBRARIES, PYTORCH) and is_on_xla(run):
            releases.setdefault(run.back_end, {}).update(run.rows)
    if not releases:
        return
    names = list(dict.fromkeys(name for rows in releases.values() for name in rows))
    figure = Figure(figsize=(3 + 3.5 * len(releases), 1.2 + 0.2 * len(names)), layout="constrained")
    panels = figure.subplots(1, len(releases), sharex=True, sharey=True, squeeze=False)[0]
    for panel, (release, rows) in zip(panels, releases.items()):
        for contestant, style in _STYLES.items():
            found = {names.index(name): each for name, row in rows.items() if (each := ratio(row, contestant))}
            panel.scatter(list(found.values()), list(found), label=contestant.replace("`", ""), **{"zorder": 3} | style)
        panel.set(xscale="log", title=release, xlabel="run time, after / before", ylim=(len(names) - 0.5, -0.5))
        panel.set_yticks(range(len(names)), names, fontsize=9)
        panel.xaxis.set(
            major_locator=LogLocator(subs=(1, 2, 5)), major_formatter="{x:g}", minor_formatter=NullFormatter()
        )
        panel.tick_params("x", labelsize=8)
        panel.axvline(1, color="grey", linewidth=1, zorder=1)
        panel.set_axisbelow(True)
        panel.grid(color="#e8e8e8")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(_STYLES), frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "run-time"}):
        figure.savefig(path, metadata={"Date": None})
