"""Putting the body of each function in the place of its calls."""

from typing import Any

from mlir_passes.verify.emitting import ir, ops_in, replace_with_body, run_passes


def inline_all_calls(module: Any, name: str) -> None:
    """jaxlib's inliner does nothing, and the simplifier's is among the things being checked."""
    symbols = ir.SymbolTable(module.operation)

    def inline_within(op: Any, callers: tuple[str, ...]) -> None:
        for call in [inner for inner in ops_in(op) if inner.name == "func.call"]:
            callee = call.attributes["callee"].value
            if callee in callers or len(symbols[callee].regions[0].blocks) != 1:
                continue
            copy = symbols[callee].operation.clone(ir.InsertionPoint(call)).operation
            inline_within(copy, (*callers, callee))
            for argument, operand in zip(copy.regions[0].blocks[0].arguments, call.operands):
                argument.replace_all_uses_with(operand)
            replace_with_body(call, copy)
            copy.erase()

    inline_within(symbols[name], (name,))
    run_passes(module.operation, "symbol-dce")
