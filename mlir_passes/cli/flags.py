"""What a family of related flags is, and the program that it works on."""

from argparse import ArgumentParser, Namespace
from dataclasses import dataclass
from typing import Any


@dataclass
class Job:
    """One program on its way through the command: a file, or a part of a split file."""

    args: Namespace
    name: str
    module: Any
    options: dict[str, Any]  # The keyword arguments of `simplify`, from all families.


class Flags:
    """A family of flags. Each step is called on every family in turn, in the order of the steps below.

    A step raises `OptionError` for bad usage (exit 2) and any other `Error` for a failure (exit 1); then no output is
    written. Every run loads every family, so a step imports what it needs only once it sees that its flag is set.
    """

    def add_to(self, parser: ArgumentParser) -> None:
        """Declare the flags."""

    def answer(self, args: Namespace) -> str | None:
        """Text to write instead of reading any program, as for `--list-rules`."""
        return None

    def check(self, args: Namespace) -> None:
        """Refuse flags that do not go together, before any input is read."""

    def options(self, args: Namespace) -> dict[str, Any]:
        """The keyword arguments that these flags add to `simplify`."""
        return {}

    def prepare(self, job: Job) -> None:
        """Change which program the input stands for. The steps that follow take the result for the original."""

    def replacement(self, job: Job) -> str | None:
        """The text of a program to write instead, which ends the work on this one."""
        return None

    def before(self, job: Job) -> None:
        """Look at the program as it was read."""

    def transform(self, job: Job) -> None:
        """Change `job.module` in place."""

    def after(self, job: Job) -> None:
        """Look at the result, before it is written."""
