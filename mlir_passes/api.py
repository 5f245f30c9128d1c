"""The functions that users call."""

from typing import Any

from mlir_passes.analysis.program_size import measure
from mlir_passes.bindings.native import verification_error
from mlir_passes.bindings.pass_managers import add_python_pass
from mlir_passes.errors import InputError
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.passes.pipeline import run_pipeline
from mlir_passes.passes.selection import chosen_rules
from mlir_passes.report.summary import Report, report_of
from mlir_passes.rewrite.options import parse_options


def simplify(module: Any, **options: Any) -> Report:
    """Simplify an `ir.Module` or a function in place, in its own context."""
    parsed, root = parse_options(options), module.operation
    if fault := verification_error(root):
        raise InputError(f"error: the program is not valid: {fault}")
    before = measure(root)
    run_pipeline(root, parsed)
    return report_of(before, measure(root), parsed.tally)


def simplify_text(text: str | bytes, **options: Any) -> str:
    """Simplify a program given as MLIR text, bytecode or a portable artifact, and return its text."""
    parsed, module = parse_options(options), read_module(text)
    run_pipeline(module.operation, parsed)
    return to_text(module)


def add_to(pass_manager: Any, **options: Any) -> None:
    """Append the simplifier to a `PassManager` as one pass. If it fails, `run` raises `MLIRError` with the reason."""
    # Bad options are refused here, and not in the middle of a pipeline.
    chosen_rules(parse_options(options))
    add_python_pass(pass_manager, "simplify", lambda operation: simplify(operation, **options))
