"""The functions that users call."""

import os
import warnings
from typing import TYPE_CHECKING, Any

from mlir_passes.analysis.program_size import Size, measure
from mlir_passes.bindings.diagnostics import UNNAMED
from mlir_passes.bindings.native import verification_error
from mlir_passes.bindings.pass_managers import add_python_pass
from mlir_passes.errors import InputError
from mlir_passes.formats.dialects import convert_to_stablehlo
from mlir_passes.formats.exports import platforms_in_export
from mlir_passes.formats.reading import plain_bytes, read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.passes.pipeline import run_pipeline
from mlir_passes.passes.platforms import settle_platform
from mlir_passes.passes.reach import never_firing
from mlir_passes.passes.selection import chosen_rules
from mlir_passes.report.summary import Report, report_of
from mlir_passes.rewrite import user_rules
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.options import Options, parse_options

if TYPE_CHECKING:
    from mlir_passes.measuring.setting import Setting
    from mlir_passes.verify.given_inputs import Inputs


def simplify(module: Any, **options: Any) -> Report:
    """Simplify an `ir.Module` or a function in place, in its own context.

    Take handles to the ops, values and blocks inside it anew afterwards. The bindings cannot tell that an op has been
    erased, so the use of an old handle may crash Python.
    """
    if not hasattr(module, "operation"):
        raise InputError(
            f"error: expected an ir.Module or a function, not a {type(module).__name__}; "
            "simplify_text takes a program's text or bytes"
        )
    root = module.operation
    if fault := verification_error(root):
        raise InputError(f"error: the program is not valid: {fault}")
    return simplify_with(root, parse_options(settle_platform(root, options)))


def simplify_with(root: Any, options: Options, setting: "Setting | None" = None) -> Report:
    """`root` must be valid."""
    before = size_under(options, root)
    run_simplifier(root, options, setting)
    return report_of(before, size_under(options, root), options.tally)


def run_simplifier(root: Any, options: Options, setting: "Setting | None" = None) -> None:
    """With the judge that the options ask for: the cost model, or this machine."""
    if not options.measure:
        run_pipeline(root, options)
        return
    from mlir_passes.measuring.setting import Setting
    from mlir_passes.measuring.simplifying import simplify_measured

    simplify_measured(root, options, setting or Setting())


def simplify_text(text: str | bytes | bytearray, **options: Any) -> str:
    """Simplify a program given in any form that the command reads, and return its text."""
    # Bad options are refused before a large program is read.
    parse_options(options)
    data = plain_bytes(text)
    module = read_module(data)
    for warning in convert_to_stablehlo(module, data):
        warnings.warn(warning, stacklevel=2)
    settled = settle_platform(module.operation, options, platforms_in_export(data))
    run_simplifier(module.operation, parse_options(settled))
    return to_text(module)


def simplify_verified(
    text: str | bytes, *, function: str | None = None, inputs: "Inputs | None" = None, seed: int = 0, **options: Any
) -> str:
    """`simplify_text`, but raise `VerificationError` unless the program runs and agrees before and after."""
    from mlir_passes.measuring.setting import Setting
    from mlir_passes.verify.verified_simplify import require_agreement

    data = plain_bytes(text)
    module = read_module(data)
    options = settle_platform(module.operation, options, platforms_in_export(data))
    before, timed_on = module.operation.clone(False), {"inputs": inputs} if options.get("measure") else {}
    run_simplifier(module.operation, parse_options(options | timed_on), Setting(function=function, seed=seed))
    numerics = options.get("numerics", "rounding")
    require_agreement(before, module, UNNAMED, options, numerics=numerics, function=function, inputs=inputs, seed=seed)
    return to_text(module)


def add_to(pass_manager: Any, **options: Any) -> list[Report]:
    """Append the simplifier to a `PassManager` as one pass. If it fails, `run` raises `MLIRError` with the reason.

    Returns a list that gains a report each time that the pass runs.
    """
    # Bad options are refused here, and not in the middle of a pipeline.
    chosen_rules(parse_options(options))
    reports: list[Report] = []
    add_python_pass(pass_manager, "simplify", lambda operation: reports.append(simplify(operation, **options)))
    return reports


def size_under(options: Options, root: Any) -> Size:
    """A program's figures, with its time estimated for the back end of these options."""
    return measure(root, options.backend.figures if options.backend else None)


def load_rules(path: str | os.PathLike[str]) -> list[Rule]:
    """Run a Python file and return the rules that it defines, for the `rules` option. Its name is their group."""
    rules = user_rules.load_rules(path)
    for line in never_firing(rules):
        warnings.warn(f"{path}: {line}", stacklevel=2)
    return rules
