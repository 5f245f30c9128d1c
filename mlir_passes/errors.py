"""The errors that a caller can expect."""


class Error(Exception):
    """Base of every error that this package raises on purpose. Its message is written for the user."""


class InputError(Error):
    """The program cannot be read, is not valid, or contradicts the options."""


class OptionError(Error, ValueError):
    """An option has a value that does not exist."""


class RuleError(Error):
    """A rule raised, built invalid IR or never stopped firing."""
