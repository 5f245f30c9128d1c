"""Turning comparisons into a pass or an error."""

from typing import Any

from mlir_passes.rewrite.options import parse_options
from mlir_passes.verify.program_comparison import compare_programs, public_functions
from mlir_passes.verify.programs import Programs
from mlir_passes.verify.rule_at_fault import blame
from mlir_passes.verify.verdict import Comparison, Outcome, VerificationError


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
