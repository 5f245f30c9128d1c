"""The command line's grammar: all families of flags in one parser."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from mlir_passes.cli.embedding_flags import EmbeddingFlags
from mlir_passes.cli.file_flags import FileFlags
from mlir_passes.cli.flags import Flags
from mlir_passes.cli.interface_flags import InterfaceFlags
from mlir_passes.cli.measure_flags import MeasureFlags
from mlir_passes.cli.parser import Parser
from mlir_passes.cli.reduce_flags import ReduceFlags
from mlir_passes.cli.report_flags import ReportFlags
from mlir_passes.cli.rule_flags import RuleFlags
from mlir_passes.cli.simplify_flags import SimplifyFlags
from mlir_passes.cli.verify_flags import VerifyFlags

FAMILIES: tuple[Flags, ...] = (
    FileFlags(),
    InterfaceFlags(),
    RuleFlags(),
    SimplifyFlags(),
    MeasureFlags(),
    EmbeddingFlags(),
    VerifyFlags(),
    ReduceFlags(),
    ReportFlags(),
)


def new_parser() -> Parser:
    return Parser(FAMILIES)


def parse_arguments(words: Sequence[str]) -> Namespace:
    end_of_flags = words.index("--") if "--" in words else len(words)
    args = new_parser().read(words[:end_of_flags])
    args.files = [*args.files, *words[end_of_flags + 1 :]] or ["-"]
    return args


def simplify_options(args: Namespace) -> dict[str, Any]:
    return {name: value for family in FAMILIES for name, value in family.options(args).items()}
