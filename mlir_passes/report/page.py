"""The report as one HTML page that loads nothing and runs no script."""

from collections.abc import Iterable, Mapping
from html import escape
from importlib.resources import files
from typing import Any, NamedTuple

from mlir_passes.formats.writing import to_excerpt
from mlir_passes.report.drawing import draw
from mlir_passes.report.summary import Report, headline_of, rows_of, trial_rows
from mlir_passes.rewrite.base import Rule

# A browser lays out only the parts that are open, so a long listing is folded.
_LINES_PER_PART, _MOST_PARTS, _LONGEST_LINE = 1000, 25, 400


class Snapshot(NamedTuple):
    """A program at one moment, as HTML."""

    listing: str
    drawing: str | None


def snapshot(module: Any) -> Snapshot:
    return Snapshot(_listing(to_excerpt(module).splitlines()), draw(module.operation))


def render(name: str, report: Report, before: Snapshot, after: Snapshot, rules: Mapping[str, Rule]) -> str:
    totals = rows_of(report)
    fired = [
        (rule.name, f"{count:,}", rule.group, rule.level_text, rule.summary)
        for rule, count in ((rules[name], count) for name, count in report.fired.most_common())
    ]
    phases = [(phase, f"{seconds * 1000:,.0f}") for phase, seconds in report.seconds.items()]
    sections = {
        "Summary": _table(("", "Before", "After", "Change"), totals, numbers=(1, 2, 3)),
        "Ops by kind": _chart(report.before.ops_by_kind, report.after.ops_by_kind),
        "Rules that fired": _table(("Rule", "Count", "Group", "Numerics", "Rewrite"), fired, numbers=(1,)),
        "Measured": _measured(report),
        "Time": _table(("Phase", "ms"), phases, numbers=(1,)),
        "Data flow": _pair(before.drawing, after.drawing) if before.drawing and after.drawing else "",
        "IR": _pair(before.listing, after.listing),
    }
    body = "\n".join(f"<h2>{title}</h2>\n{content}" for title, content in sections.items() if content)
    style = files(__package__).joinpath("page.css").read_text()
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(name)}</title>\n<style>\n{style}</style>\n<h1>{escape(name)}</h1>\n{body}\n</html>\n"
    )


def _measured(report: Report) -> str:
    if not report.measured:
        return ""
    lines = "".join(f"<p>{escape(line)}</p>" for line in (headline_of(report.measured), *report.measured.notes))
    rows = trial_rows(report.measured)
    return lines + (_table(("Trial", "Time", "Its rival's", "Verdict"), rows, numbers=(1, 2)) if rows else "")


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]], numbers: tuple[int, ...]) -> str:
    def row(tag: str, cells: Iterable[str]) -> str:
        tags = (f"<{tag}{' class=number' * (i in numbers)}>{escape(cell)}</{tag}>" for i, cell in enumerate(cells))
        return f"<tr>{''.join(tags)}</tr>\n"

    return f"<table>{row('th', headings)}{''.join(row('td', cells) for cells in rows)}</table>"


def _chart(before: Mapping[str, int], after: Mapping[str, int]) -> str:
    most = max([*before.values(), *after.values()], default=1)

    def bar(side: str, count: int) -> str:
        return f'<div><span class="bar {side}" style="width:{85 * count / most:.2f}%"></span>{count:,}</div>'

    bars = {kind: bar("before", before.get(kind, 0)) + bar("after", after.get(kind, 0)) for kind in {**before, **after}}
    rows = (f"<tr><td>{escape(kind)}</td><td>{both}</td></tr>" for kind, both in bars.items())
    legend = '<p><span class="bar before key"></span>before <span class="bar after key"></span>after</p>'
    return f'{legend}<table class="chart">{"".join(rows)}</table>'


def _pair(before: str, after: str) -> str:
    sides = (f"<section><h3>{title}</h3>{html}</section>" for title, html in (("Before", before), ("After", after)))
    return f'<div class="pair">{"".join(sides)}</div>'


def _listing(lines: list[str]) -> str:
    parts = []
    for start in range(0, min(len(lines), _LINES_PER_PART * _MOST_PARTS), _LINES_PER_PART):
        part = lines[start : start + _LINES_PER_PART]
        text = "\n".join(line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in part)
        summary = f"<summary>Lines {start + 1:,} to {start + len(part):,}</summary>"
        parts.append(f"<details{' open' * (not start)}>{summary}<pre>{escape(text)}</pre></details>")
    left_out = len(lines) - _LINES_PER_PART * _MOST_PARTS
    return "".join(parts) + (f"<p>{left_out:,} more lines are not shown.</p>" if left_out > 0 else "")
