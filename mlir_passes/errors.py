"""The errors that a caller can expect."""

from collections.abc import Iterable
from difflib import get_close_matches


class Error(Exception):
    """Base of every error that this package raises on purpose. Its message is written for the user."""


class InputError(Error):
    """The program cannot be read, is not valid, or contradicts the options."""


class OptionError(Error, ValueError):
    """An option has a value that does not exist."""


class RuleError(Error):
    """A rule raised, built invalid IR or never stopped firing."""


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that does not exist, with the nearest that does."""
    nearest = get_close_matches(str(name), list(known), n=1, cutoff=0.5)
    return f"unknown {what} {name!r}" + (f"; did you mean {nearest[0]!r}?" if nearest else "")
