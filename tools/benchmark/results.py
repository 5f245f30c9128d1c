"""Stored runs: a JSON file for each suite on each release of a back end."""

import json
import platform
import re
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

from tools.benchmark.isolation import Failed
from tools.benchmark.programs import SUITES, version_of
from tools.benchmark.run_time import Figures, Row

_FORMAT = 1
_BACK_ENDS = {"xla": ("jaxlib", "jaxlib"), "iree": ("IREE", "iree-base-compiler")}


class Run(NamedTuple):
    suite: str
    # Such as "jaxlib 0.10.2".
    back_end: str
    # What it was measured with, in words.
    setting: str
    rows: dict[str, Row]


def release_of(back_end: str) -> str:
    name, package = _BACK_ENDS[back_end]
    return f"{name} {version_of(package)}"


def setting(*packages: str) -> str:
    """The commit, the machine, and the versions of those of the packages that are installed."""
    git = ["git", "-C", str(Path(__file__).parent), "rev-parse", "--short", "HEAD"]
    commit = subprocess.run(git, capture_output=True, text=True).stdout.strip()
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    parts = [f"commit {commit or 'unknown'}", processor[1] if processor else platform.machine()]
    parts.append(f"Python {platform.python_version()}")
    return ", ".join(parts + [f"{name} {found}" for name in packages if (found := version_of(name))])


def store(run: Run, folder: Path) -> None:
    def plain(outcome: Figures | str) -> Any:
        return outcome if isinstance(outcome, str) else [figure and float(f"{figure:.4g}") for figure in outcome]

    head = {"format": _FORMAT, **run._asdict(), "figures": Figures._fields}
    rows = {name: {each: plain(outcome) for each, outcome in row.items()} for name, row in head.pop("rows").items()}
    # A line for each program.
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(row)}" for name, row in rows.items())
    folder.mkdir(exist_ok=True)
    path = folder / f"{run.suite}-{run.back_end.lower().replace(' ', '-')}.json"
    path.write_text(f'{json.dumps(head)[:-1]}, "rows": {{\n{lines}\n}}}}\n')


def stored(folder: Path) -> list[Run]:
    """By suite, and then XLA's releases from the oldest, and IREE's."""

    def order(run: Run) -> tuple:
        return SUITES.index(run.suite), not is_on_xla(run), [int(n) for n in re.findall(r"\d+", run.back_end)]

    return sorted(map(_read, folder.glob("*.json")), key=order)


def is_on_xla(run: Run) -> bool:
    return run.back_end.startswith("jaxlib")


def _read(path: Path) -> Run:
    try:
        data = json.loads(path.read_text())
        if data["format"] != _FORMAT or data["suite"] not in SUITES:
            raise ValueError
        rows = {
            name: {each: outcome if isinstance(outcome, str) else Figures(*outcome) for each, outcome in row.items()}
            for name, row in data["rows"].items()
        }
        return Run(data["suite"], data["back_end"], data["setting"], rows)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Failed(f"{path} is not a run in format {_FORMAT}") from None
