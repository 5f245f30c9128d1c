"""The parts of the README and of the manual that the benchmark writes. Each lies between two markers."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from tools.benchmark import summaries
from tools.benchmark.isolation import Failed
from tools.benchmark.programs import FORMULAS, IDIOMS, LIBRARIES, PYTORCH, SUITES
from tools.benchmark.results import Run, is_on_xla

_ROOT = Path(__file__).parents[2]
RESULTS = Path(__file__).with_name("runs")
README, MANUAL, PLOT = _ROOT / "README.md", _ROOT / "docs" / "performance.md", _ROOT / "docs" / "run-time.svg"


def parts_from(runs: Sequence[Run]) -> dict[Path, dict[str, str]]:
    """The text for each marker of each page."""
    leading = [run for run in runs if run.suite in (LIBRARIES, PYTORCH, FORMULAS) and is_on_xla(run)]
    manual = {
        figure: summaries.overview([run for run in runs if run.suite != IDIOMS], figure) for figure in summaries.COLUMNS
    }
    manual |= {suite: "\n".join(summaries.in_full(run) for run in runs if run.suite == suite) for suite in SUITES}
    return {README: {"running": summaries.overview(leading, "running")}, MANUAL: manual}


def filled(page: Path, parts: Mapping[str, str]) -> str:
    text = page.read_text(encoding="utf-8")
    for name, part in parts.items():
        start, end = f"<!-- benchmark: {name} -->\n", "<!-- end -->"
        if not (found := re.search(f"(?s){re.escape(start)}(.*?){end}", text)):
            raise Failed(f"{page} lacks the markers {start.strip()} and {end}")
        text = f"{text[: found.start(1)]}\n{part}\n{text[found.end(1) :]}"
    return text


def fill(page: Path, parts: Mapping[str, str]) -> None:
    page.write_text(filled(page, parts), encoding="utf-8")
