"""Turning comparisons into a pass or an error."""

from typing import Any

from mlir_passes.api import simplify_with
from mlir_passes.bindings.diagnostics import UNNAMED
from mlir_passes.formats.exports import platforms_in_export
from mlir_passes.formats.reading import plain_bytes, read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.passes.platforms import settle_platform
from mlir_passes.rewrite.options import parse_options
from mlir_passes.verify.given_inputs import Inputs
from mlir_passes.verify.program_comparison import compare_programs, public_functions
from mlir_passes.verify.programs import Programs
from mlir_passes.verify.rule_at_fault import blame
from mlir_passes.verify.verdict import Comparison, Outcome, VerificationError


def simplify_verified(
    text: str | bytes, *, function: str | None = None, inputs: Inputs | None = None, seed: int = 0, **options: Any
) -> str:
    """`simplify_text`, but raise `VerificationError` unless the program runs and agrees before and after."""
    data = plain_bytes(text)
    module = read_module(data)
    options = settle_platform(module.operation, options, platforms_in_export(data))
    before = module.operation.clone(False)
    simplify_with(module.operation, parse_options(options))
    numerics = options.get("numerics", "rounding")
    require_agreement(before, module, UNNAMED, options, numerics=numerics, function=function, inputs=inputs, seed=seed)
    return to_text(module)


def require_agreement(
    before: Any, after: Any, name: str, simplified_with: dict[str, Any] | None, **how: Any
) -> list[Comparison]:
    """Compare the public functions of two modules: one if `how`, the options of `compare`, has a function or inputs.

    `simplified_with` holds the options that made `after` from `before`, if that is how it was made.
    """
    programs = Programs()
    first, second = programs.of_module(before), programs.of_module(after)
    backend = parse_options({"backend": simplified_with.get("backend")}).backend if simplified_with else None
    chosen = how.pop("function")
    functions = public_functions(first) if chosen is None and how["inputs"] is None else [chosen]
    found = [compare_programs(first, second, function=function, backend=backend, **how) for function in functions]
    differing = next((each for each in found if each.outcome is Outcome.DIFFER), None)
    if differing is not None:
        if simplified_with is None:
            raise VerificationError(f"{name}: error: the programs differ\n{differing}", differing)
        again: dict[str, Any] = how | {"function": differing.function, "inputs": differing.inputs}
        if backend and compare_programs(first, second, **again).outcome is not Outcome.DIFFER:
            raise VerificationError(f"{name}: error: {backend.name} gets the output wrong\n{differing}", differing)
        fault = blame(before, name, differing, simplified_with)
        message = f"{fault.position}: error: {fault.explanation}\n{fault.comparison}"
        raise VerificationError(message, fault.comparison, fault.rule)
    if not_run := [each for each in found if not each]:
        lines = [f"{name}: error: the results could not be compared", *map(str, found)]
        raise VerificationError("\n".join(lines), not_run[0])
    return found
