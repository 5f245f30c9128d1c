"""Markdown output. Rows are printed as they are measured, which also shows progress."""

import re
import sys
from pathlib import Path

# The lines of each table that has been printed, by its title.
_printed: dict[str, list[str]] = {}


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    _printed.pop(title, None)
    _printed[title] = []
    row(*columns)
    _line("|---|" + "--:|" * (len(columns) - 1))


def row(*cells: str) -> None:
    _line("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")


def _line(text: str) -> None:
    next(reversed(_printed.values())).append(text + "\n")
    print(text, flush=True)


def put_into(page: Path) -> None:
    """Each table that has been printed replaces the one right under its heading in the page."""

    def replaced(found: re.Match[str]) -> str:
        return f"### {found[1]}\n\n{''.join(_printed[found[1]])}" if found[1] in _printed else found[0]

    page.write_text(
        re.sub(r"(?m)^### (.*)\n\n(?:\|.*\n)+", replaced, page.read_text(encoding="utf-8")), encoding="utf-8"
    )


def duration(seconds: float) -> str:
    number, unit = (seconds, "s") if seconds >= 0.9995 else (seconds * 1e3, "ms")
    return f"{number:.{(number < 9.95) + (number < 0.995)}f} {unit}"


def memory(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def failure(what: str, reason: Exception) -> str:
    """The cell for a failed measurement. The reason goes to standard error."""
    print(f"{what}: {reason}", file=sys.stderr)
    return "fails"
