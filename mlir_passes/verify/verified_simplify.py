"""Turning comparisons into a pass or an error."""

from typing import Any

from mlir_passes.api import simplify
from mlir_passes.bindings.diagnostics import UNNAMED
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.verify.inputs import Inputs
from mlir_passes.verify.program_comparison import compare, compare_functions
from mlir_passes.verify.rule_at_fault import blame
from mlir_passes.verify.verdict import Comparison, Outcome, VerificationError


def simplify_verified(
    text: str | bytes, *, function: str | None = None, inputs: Inputs | None = None, seed: int = 0, **options: Any
) -> str:
    """`simplify_text`, but raise `VerificationError` unless the program runs and agrees before and after."""
    module = read_module(text)
    before = to_text(module, debug_info=True)
    simplify(module, **options)
    after = to_text(module)
    numerics = options.get("numerics", "rounding")
    require_agreement(before, after, UNNAMED, options, numerics=numerics, function=function, inputs=inputs, seed=seed)
    return after


def require_agreement(
    before: str, after: str, name: str, simplified_with: dict[str, Any] | None, **how: Any
) -> list[Comparison]:
    """Compare every public function, or just one if `how`, the options of `compare`, has a function or inputs.

    `simplified_with` holds the options that made `after` from `before`, if that is how it was made.
    """
    if how["function"] is None and how["inputs"] is None:
        del how["function"]
        found = list(compare_functions(before, after, **how).values())
    else:
        found = [compare(before, after, **how)]
    if differing := [each for each in found if each.outcome is Outcome.DIFFER]:
        if simplified_with is None:
            raise VerificationError(f"{name}: error: the programs differ\n{differing[0]}", differing[0])
        fault = blame(before, name, differing[0], simplified_with)
        message = f"{fault.position}: error: {fault.explanation}\n{fault.comparison}"
        raise VerificationError(message, fault.comparison, fault.rule)
    if not_run := [each for each in found if not each]:
        lines = [f"{name}: error: the results could not be compared", *map(str, found)]
        raise VerificationError("\n".join(lines), not_run[0])
    return found
