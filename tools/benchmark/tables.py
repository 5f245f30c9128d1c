"""Markdown output."""

import sys
from collections.abc import Iterable, Sequence

# The lines that `heading` and `row` have printed, and that nobody has taken.
_printed: list[str] = []


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join([_line(columns), _rule(columns), *map(_line, rows)]) + "\n"


def heading(title: str, *columns: str) -> None:
    """Starts a table whose rows are printed as they are measured, which also shows progress."""
    _print(f"\n### {title}\n\n{_line(columns)}\n{_rule(columns)}")


def row(*cells: str) -> None:
    _print(_line(cells))


def take_printed() -> str:
    text = "\n".join(_printed).strip() + "\n"
    _printed.clear()
    return text


def _print(text: str) -> None:
    _printed.append(text)
    print(text, flush=True)


def _line(cells: Sequence[str]) -> str:
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _rule(columns: Sequence[str]) -> str:
    return "|---|" + "--:|" * (len(columns) - 1)


def ratio(number: float) -> str:
    return f"{number:.2f}" if number >= 0.0095 else f"{number:.3f}"


def duration(seconds: float) -> str:
    number, unit = (seconds, "s") if seconds >= 0.9995 else (seconds * 1e3, "ms")
    return f"{number:.{(number < 9.95) + (number < 0.995)}f} {unit}"


def memory(size: float) -> str:
    return f"{size / 1e6:,.{int(size < 9.95e6)}f} MB" if size >= 995e3 else f"{size / 1e3:.0f} kB"


def failure(what: str, reason: Exception) -> str:
    """The cell for a failed measurement. The reason goes to standard error."""
    print(f"{what}: {reason}", file=sys.stderr)
    return "fails"
