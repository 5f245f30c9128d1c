"""Telling the user what was simplified, and what could not be."""

import sys
import warnings
from collections import deque
from typing import NamedTuple

from mlir_passes.bindings.diagnostics import shorten
from mlir_passes.errors import Error
from mlir_passes.report.summary import Report, headline_of, rows_of


class Record(NamedTuple):
    name: str
    report: Report


# A server may compile for months.
_records: deque[Record] = deque(maxlen=10_000)


def reports() -> list[Record]:
    """The name and the `Report` of each program that `enable` or `jit` has simplified, oldest first."""
    return list(_records)


def add(name: str, report: Report, prints: bool) -> None:
    _records.append(Record(name, report))
    if prints:
        figures = ", ".join(f"{label} {old} -> {new}" for label, old, new, _ in rows_of(report))
        cost = f"{report.fired.total():,} rewrites in {sum(report.seconds.values()) * 1000:,.0f} ms"
        measured = f"; {headline_of(report.measured)}" if report.measured else ""
        sys.stderr.write(f"mlir_passes: {name}: {figures}; {cost}{measured}\n")


def describe(error: Exception) -> str:
    """As text, since the exception would keep the failed module alive."""
    return shorten(str(error) if isinstance(error, Error) else f"{type(error).__name__}: {error}")


def warn_of(name: str, failure: str) -> None:
    warnings.warn(
        f"mlir_passes: {name} is compiled as it was written, because simplifying it failed: {failure}\n"
        "To save the program for a report, run again with JAX_DUMP_IR_TO set to a folder.",
        stacklevel=2,
    )
