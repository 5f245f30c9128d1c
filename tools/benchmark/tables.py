"""Markdown output. Rows are printed as they are measured, which also shows progress."""

import sys


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|---|" + "--:|" * (len(columns) - 1), flush=True)


def row(*cells: str) -> None:
    print("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |", flush=True)


def duration(seconds: float) -> str:
    number, unit = (seconds, "s") if seconds >= 0.9995 else (seconds * 1e3, "ms")
    return f"{number:.{(number < 9.95) + (number < 0.995)}f} {unit}"


def memory(size: int) -> str:
    return f"{size / 1e6:,.0f} MB"


def failure(what: str, reason: Exception) -> str:
    """The cell for a failed measurement. The reason goes to standard error."""
    print(f"{what}: {reason}", file=sys.stderr)
    return "fails"
