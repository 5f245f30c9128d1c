"""Making the program of a fault small, and naming the rule."""

from dataclasses import replace

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.verify.rule_at_fault import blame
from mlir_passes.verify.shrinking import smaller_programs
from tools.fuzzing.checking import Fault, examine, examine_on
from tools.fuzzing.program import printed

_MOST_TRIES = 60


def shrunk(fault: Fault) -> Fault:
    """A fault of the same kind in a program with fewer ops, or else the same one."""
    tries = 0
    while True:
        inputs = fault.comparison.inputs if fault.comparison else ()
        for text in smaller_programs(fault.program.text):
            tries += 1
            if tries > _MOST_TRIES:
                return fault
            smaller, options = replace(fault.program, text=text), fault.options
            found = (
                examine_on(fault.back_end, smaller, options) if fault.back_end else examine(smaller, options, inputs)
            )
            if isinstance(found, Fault) and found.kind == fault.kind:
                fault = found
                break
        else:
            return fault


def with_blame(fault: Fault) -> Fault:
    """Errors name their rule already. A wrong result takes a bisection."""
    if fault.back_end:
        fired = mlir_passes.simplify(read_module(fault.program.text), **fault.options).fired
        return replace(fault, detail=f"{fault.detail}\nThese rules fire: {', '.join(fired)}")
    if fault.comparison is None:
        return fault
    found = blame(fault.program.text, "main", fault.comparison, fault.options)
    return replace(fault, detail=f"{found.explanation}\n{found.comparison}")


def describe(fault: Fault) -> str:
    """The program as a file that can be run again, with the fault in comments."""
    header = f"{fault.kind}, with {fault.options}: {fault.detail}"
    return "".join(f"// {line}\n" for line in header.splitlines()) + printed(read_module(fault.program.text))
