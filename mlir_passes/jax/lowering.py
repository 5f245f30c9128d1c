"""Lowering a simplified call: its jaxpr goes into a module of its own, which is simplified and merged into JAX's."""

from collections.abc import Callable
from typing import Any

from jax.interpreters import mlir

from mlir_passes.api import simplify
from mlir_passes.passes.selection import chosen_rules
from mlir_passes.report.summary import Report
from mlir_passes.rewrite.options import parse_options


class Simplifier:
    """The options of one `jit`, and where its reports go."""

    def __init__(self, options: dict[str, Any], publish: Callable[[Report], None]) -> None:
        # Bad options are refused here, and not at the first call.
        chosen_rules(parse_options(options))
        self._options, self._publish = options, publish

    def __repr__(self) -> str:
        return " ".join(f"{name}={value}" for name, value in self._options.items()) or "default"

    def run(self, module: Any, is_for_cpu: bool) -> None:
        # The profile describes XLA's back end for CPUs.
        defaults = {"backend": "xla"} if is_for_cpu else {}
        self._publish(simplify(module, **defaults | self._options))


def lower_simplified(context: Any, *operands: Any, call_jaxpr: Any, simplifier: Simplifier) -> Any:
    ir, outer = mlir.ir, context.module_context
    module = ir.Module.create()
    for name, attribute in outer.module.operation.attributes.items():
        module.operation.attributes[name] = attribute
    # Callbacks and channels stay shared with the outer module. Caches of functions cannot be.
    inner = outer.replace(
        module=module,
        ip=ir.InsertionPoint(module.body),
        symbol_table=ir.SymbolTable(module.operation),
        lowering_cache={},
        cached_primitive_lowerings={},
    )
    inner_context = context.replace(module_context=inner)
    # This defines the function in `module`, and calls it from the block that JAX is filling.
    results = mlir.core_call_lowering(inner_context, *operands, name="main", call_jaxpr=call_jaxpr)
    context.set_tokens_out(inner_context.tokens_out)
    calls = (op for op in ir.InsertionPoint.current.block.operations if op.operation.name == "func.call")
    (call,) = (op for op in calls if op.attributes["callee"].value == "main")

    ir.SymbolTable.set_visibility(inner.symbol_table["main"], "public")
    simplifier.run(module, tuple(outer.platforms) == ("cpu",) and not outer.lowering_parameters.for_export)
    name = mlir.merge_mlir_modules(outer.module, "simplified", module, dst_symtab=outer.symbol_table)
    call.attributes["callee"] = ir.FlatSymbolRefAttr.get(name)
    return results
