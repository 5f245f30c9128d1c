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


def seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]{0,9}\.?[0-9]{1,9}", text) or not float(text):
        raise ArgumentTypeError(f"expected a number of seconds above 0, not {text!r}")
    return float(text)


def names(text: str) -> list[str]:
    """`a,b` as `["a", "b"]`."""
    found = text.replace(",", " ").split()
    if not found:
        raise ArgumentTypeError("expected names, separated by commas")
    return found


def positions(text: str) -> list[int]:
    """`0,2` as `[0, 2]`."""
    if not re.fullmatch(f"{_NUMBER}(,{_NUMBER})*", text):
        raise ArgumentTypeError(f"expected positions, counted from 0 and separated by commas, not {text!r}")
    return [int(word) for word in text.split(",")]


def pair_of_positions(text: str) -> tuple[int, int]:
    """`1=2` as `(1, 2)`."""
    found = re.fullmatch(f"({_NUMBER})=({_NUMBER})", text)
    if not found:
        raise ArgumentTypeError(f"expected two positions, such as 1=2, not {text!r}")
    return int(found[1]), int(found[2])


def argument_shape(text: str) -> tuple[int, tuple[int | None, ...]]:
    """`0=2x128` as `(0, (2, 128))`, and a `?` as None. A scalar has no sizes: `0=`."""
    size = rf"(?:{_NUMBER}|\?)"
    found = re.fullmatch(f"({_NUMBER})=((?:{size}x)*{size})?", text)
    if not found:
        raise ArgumentTypeError(f"expected an argument's index and its sizes, such as 0=2x128, not {text!r}")
    return int(found[1]), tuple(None if word == "?" else int(word) for word in found[2].split("x")) if found[2] else ()
