"""Making the program of a fault small, and naming the rule."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.verify.emitting import children, ir, ops_in, run_passes
from mlir_passes.verify.rule_at_fault import blame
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


def _main(module: Any) -> Any:
    return ir.SymbolTable(module.operation)["main"].operation


def smaller_programs(text: str) -> Iterator[str]:
    original = read_module(text)
    size = _size(original)
    count = len(list(children(_main(original)))) - 1
    edits = [(_return_only, i) for i in range(count)] + [(_make_argument, i) for i in reversed(range(count))]
    for edit, position in edits:
        module = read_module(text, context=original.context)
        with module.context, ir.Location.unknown():
            main = _main(module)
            block = main.regions[0].blocks[0]
            edit(block, block.operations[position])
            *_, last = children(main)
            signature = ir.FunctionType.get([a.type for a in block.arguments], [v.type for v in last.operands])
            main.attributes["function_type"] = ir.TypeAttr.get(signature)
            for name in ("arg_attrs", "res_attrs"):
                if name in main.attributes:
                    del main.attributes[name]
            run_passes(module.operation, "cse,symbol-dce")
        if signature.results and _size(module) < size:
            yield printed(module)


def _size(module: Any) -> int:
    return sum(1 + len(op.operands) for op in ops_in(module))


def _return_only(block: Any, op: Any) -> None:
    *_, last = block
    if op.results and isinstance(op.results[0].type, ir.RankedTensorType) and "index" not in str(op.results[0].type):
        ir.Operation.create("func.return", operands=list(op.results), ip=ir.InsertionPoint(last))
        last.erase()


def _make_argument(block: Any, op: Any) -> None:
    for result in op.results:
        if isinstance(result.type, ir.RankedTensorType) and result.type.has_static_shape and op.operands:
            result.replace_all_uses_with(block.add_argument(result.type, ir.Location.unknown()))
