"""The command line's grammar: all families of flags in one parser."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from typing import Any, NoReturn

from mlir_passes.cli.embedding_flags import EmbeddingFlags
from mlir_passes.cli.file_flags import FileFlags
from mlir_passes.cli.flags import Flags
from mlir_passes.cli.report_flags import ReportFlags
from mlir_passes.cli.rule_flags import RuleFlags
from mlir_passes.cli.simplify_flags import SimplifyFlags
from mlir_passes.cli.verify_flags import VerifyFlags
from mlir_passes.errors import OptionError, unknown

FAMILIES: tuple[Flags, ...] = (
    FileFlags(),
    RuleFlags(),
    SimplifyFlags(),
    EmbeddingFlags(),
    VerifyFlags(),
    ReportFlags(),
)


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(message)


def new_parser() -> ArgumentParser:
    parser = _Parser(
        prog="opt-tool",
        usage="%(prog)s [FLAG ...] [FILE ...]",
        description="Make a StableHLO program smaller and cheaper without changing what it computes.",
        epilog="Exit status: 0 on success, 1 for bad input or a failed comparison, 2 for bad usage.",
        # An abbreviation that works today would break when a flag is added.
        allow_abbrev=False,
    )
    for family in FAMILIES:
        family.add_to(parser)
    return parser


def parse_arguments(words: Sequence[str]) -> Namespace:
    parser = new_parser()
    known = parser._option_string_actions
    end_of_flags = words.index("--") if "--" in words else len(words)
    # mlir-opt takes a long flag with one dash too, and lit tests are often written so.
    flags = [f"-{word}" if f"-{word.partition('=')[0]}" in known else word for word in words[:end_of_flags]]
    args, left_over = parser.parse_known_intermixed_args(flags)
    if left_over:
        raise OptionError(unknown("flag", left_over[0].partition("=")[0], known))
    args.files = [*args.files, *words[end_of_flags + 1 :]] or ["-"]
    return args


def simplify_options(args: Namespace) -> dict[str, Any]:
    return {name: value for family in FAMILIES for name, value in family.options(args).items()}
