"""Parsers of flag values, for argparse's `type`."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Sequence

from mlir_passes.errors import unknown

# Eighteen digits always fit MLIR's 64-bit sizes.
_NUMBER = "[0-9]{1,18}"


def one_of(choices: Sequence[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text not in choices:
            raise ArgumentTypeError(f"{unknown('value', text, choices)} (one of {', '.join(choices)})")
        return text

    return parse


def at_least(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(_NUMBER, text) or int(text) < least:
            raise ArgumentTypeError(f"expected a whole number, {least} or more, not {text!r}")
        return int(text)

    return parse


def names(text: str) -> list[str]:
    """`a,b` as `["a", "b"]`."""
    found = text.replace(",", " ").split()
    if not found:
        raise ArgumentTypeError("expected names, separated by commas")
    return found


def argument_shape(text: str) -> tuple[int, tuple[int, ...]]:
    """`0=2x128` as `(0, (2, 128))`. A scalar has no sizes: `0=`."""
    found = re.fullmatch(f"({_NUMBER})=((?:{_NUMBER}x)*{_NUMBER})?", text)
    if not found:
        raise ArgumentTypeError(f"expected an argument's index and its sizes, such as 0=2x128, not {text!r}")
    return int(found[1]), tuple(int(size) for size in found[2].split("x")) if found[2] else ()
