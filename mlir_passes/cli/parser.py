"""One parser for some families of flags."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from typing import NoReturn

from mlir_passes.cli.flags import Flags
from mlir_passes.errors import OptionError, unknown


class Parser(ArgumentParser):
    def __init__(self, families: Iterable[Flags]) -> None:
        super().__init__(
            prog="opt-tool",
            usage="%(prog)s [FLAG ...] [FILE ...]",
            description="Make a StableHLO program smaller and cheaper without changing what it computes.",
            epilog="Exit status: 0 on success, 1 for bad input or a failed comparison, 2 for bad usage.",
            # An abbreviation that works today would break when a flag is added.
            allow_abbrev=False,
        )
        for family in families:
            family.add_to(self)

    def error(self, message: str) -> NoReturn:
        raise OptionError(message)

    def read(self, words: Sequence[str]) -> Namespace:
        known = self._option_string_actions
        # mlir-opt takes a long flag with one dash too, and lit tests are often written so.
        flags = [f"-{word}" if f"-{word.partition('=')[0]}" in known else word for word in words]
        args, left_over = self.parse_known_intermixed_args(flags)
        if left_over:
            raise OptionError(unknown("flag", left_over[0].partition("=")[0], known))
        return args
