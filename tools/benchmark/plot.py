"""The run times as a picture."""

from pathlib import Path

from tools.benchmark.run_time import ENZYME, EXPERT, PORTABLE, TUNED, Row, ratio

_STYLES = {
    EXPERT: {"marker": "|", "color": "black", "s": 120},
    ENZYME: {"marker": "s", "color": "#e69f00", "s": 22},
    PORTABLE: {"marker": "o", "facecolors": "none", "edgecolors": "#0072b2", "s": 60},
    TUNED: {"marker": "o", "color": "#0072b2", "s": 18},
}


def draw(results: dict[str, dict[str, Row]], path: Path) -> None:
    """`results` holds the rows of each back end."""
    import matplotlib
    from matplotlib.figure import Figure

    names = list(dict.fromkeys(name for rows in results.values() for name in rows))
    figure = Figure(figsize=(2 + 4 * len(results), 1.5 + 0.26 * len(names)), layout="constrained")
    panels = figure.subplots(1, len(results), sharex=True, sharey=True, squeeze=False)[0]
    for panel, (back_end, rows) in zip(panels, results.items()):
        for contestant, style in _STYLES.items():
            found = {names.index(name): each for name, row in rows.items() if (each := ratio(row, contestant))}
            panel.scatter(list(found.values()), list(found), label=contestant.replace("`", ""), zorder=3, **style)
        panel.set(xscale="log", title=back_end, xlabel="run time, after / before", ylim=(len(names) - 0.5, -0.5))
        panel.set_yticks(range(len(names)), names)
        panel.xaxis.set_major_formatter("{x:g}")
        panel.axvline(1, color="grey", linewidth=1)
        panel.grid(color="#e8e8e8")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=len(_STYLES), frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "run-time"}):
        figure.savefig(path, metadata={"Date": None})
