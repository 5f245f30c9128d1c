"""The errors that a caller can expect."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mlir_passes.verify.comparison import Comparison


class Error(Exception):
    """Base of every error that this package raises on purpose. Its message is written for the user."""


class InputError(Error):
    """The program cannot be read, is not valid, or contradicts the options."""


class OptionError(Error, ValueError):
    """An option has a value that does not exist."""


class VerificationError(Error):
    """Running the program before and after did not show that it computes the same."""

    def __init__(self, message: str, comparison: "Comparison", rule: str | None = None) -> None:
        super().__init__(message)
        self.comparison, self.rule = comparison, rule

    def __reduce__(self) -> tuple:
        return type(self), (str(self), self.comparison, self.rule)


class RuleError(Error):
    """A rule raised, built invalid IR or never stopped firing."""
