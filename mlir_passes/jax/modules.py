"""Moving functions between JAX's modules."""

from collections.abc import Iterator
from threading import RLock
from typing import Any

from jaxlib.mlir import ir

from mlir_passes.bindings.copies import copy_of
from mlir_passes.bindings.native import operations_named

# Held while we edit a module. Threads may share one, and its context is not made for threads.
LOCK = RLock()
ENTRY = "main"


def name_of(symbol: Any) -> str:
    return symbol.operation.attributes["sym_name"].value


def functions_in(module: Any) -> dict[str, Any]:
    return {
        name_of(op): op.operation for op in module.operation.regions[0].blocks[0] if op.operation.name == "func.func"
    }


def extract(module: Any, functions: dict[str, Any], name: str) -> Any:
    """A program whose entry is a copy of the function `name`, with all that it refers to."""
    reached, waiting = {name: functions[name]}, [name]
    while waiting:
        for symbol in symbols_in(functions[waiting.pop()]):
            if symbol in functions and symbol not in reached:
                reached[symbol] = functions[symbol]
                waiting.append(symbol)
    meshes = [op for op in module.body if op.operation.name != "func.func"]
    part = copy_of(module, [*meshes, *reached.values()])
    entry = functions_in(part)[name]
    ir.SymbolTable.set_symbol_name(entry, ENTRY)
    ir.SymbolTable.set_visibility(entry, "public")
    return part


def merge(part: Any, module: Any, name: str) -> dict[str, Any]:
    """Copy the functions of `part` into `module`, and return them. Its entry is called `name`, which must be new."""
    functions = functions_in(part)
    for old, function in functions.items():
        new = name if old == ENTRY else f"{name}.{old}"
        for other in functions.values():
            ir.SymbolTable.replace_all_symbol_uses(old, new, other)
        ir.SymbolTable.set_symbol_name(function, new)
        ir.SymbolTable.set_visibility(function, "private")
    end = ir.InsertionPoint(module.body)
    return {new: function.clone(end).operation for new, function in functions_in(part).items()}


def symbols_in(function: Any) -> Iterator[str]:
    for op in operations_named(function, "func.call"):
        yield op.attributes["callee"].value
    for op in operations_named(function, "stablehlo.composite"):
        yield op.attributes["decomposition"].value
    for op in operations_named(function, "stablehlo.custom_call"):
        if "called_computations" in op.attributes:
            yield from (symbol.value for symbol in op.attributes["called_computations"])
