"""Cutting one function out of a module as plain StableHLO."""

from typing import Any

from mlir_passes.verify.child.devices import drop_placement
from mlir_passes.verify.child.inlining import inline_all_calls
from mlir_passes.verify.child.lowering.dialects import lower_to_stablehlo
from mlir_passes.verify.child.resources import require_dense_constants
from mlir_passes.verify.child.size_operands import is_dynamic
from mlir_passes.verify.emitting import children, clone, ir, ops_in, outline, run_passes
from mlir_passes.verify.protocol import CannotRun, Devices

# What these ops do shows in no result, or not the same in two runs.
_NOT_COMPARABLE = {
    "stablehlo.rng": "draws other numbers in every run",
    **{f"stablehlo.{name}": "talks to the world outside the program" for name in ("infeed", "outfeed", "send", "recv")},
}


def cut_out(whole: Any, name: str) -> Any:
    """A new module with function `name` and what it calls."""
    module = clone(whole)
    for op in _definitions(module):
        visibility = "public" if op.attributes["sym_name"].value == name else "private"
        op.attributes["sym_visibility"] = ir.StringAttr.get(visibility)
    run_passes(module.operation, "symbol-dce")
    return module


def isolate(whole: Any, name: str, devices: Devices) -> Any:
    """`cut_out`, in no dialect but StableHLO and func, and with shardings only if there are several partitions."""
    module = cut_out(whole, name)
    names = {op.name for op in ops_in(module)}
    for op_name in sorted(names & _NOT_COMPARABLE.keys()):
        raise CannotRun(f"{op_name} {_NOT_COMPARABLE[op_name]}")
    require_dense_constants(module)
    if devices.partitions == 1:
        drop_placement(module)
    if "stablehlo.composite" in names:
        run_passes(module.operation, "func.func(stablehlo-legalize-composite-to-call)")
    if "!quant." in outline(module):
        run_passes(module.operation, "func.func(stablehlo-legalize-quant-to-math)")
    run_passes(
        module.operation,
        "func.func(chlo-legalize-to-stablehlo,stablehlo-legalize-deprecated-ops{fail-on-unused=false})",
    )
    lower_to_stablehlo(module)
    if is_dynamic(module):
        inline_all_calls(module, name)
    return module


def functions_of(module: Any) -> dict[str, bool]:
    return {
        op.attributes["sym_name"].value: (
            "sym_visibility" not in op.attributes or op.attributes["sym_visibility"].value == "public"
        )
        for op in _definitions(module)
    }


def function_named(module: Any, name: str) -> Any:
    return next(op for op in _definitions(module) if op.attributes["sym_name"].value == name)


def takes_only_tensors(module: Any, name: str) -> bool:
    """Whether the function's arguments and results are tensors of StableHLO's own types."""
    signature = function_named(module, name).attributes["function_type"].value
    types = [*signature.inputs, *signature.results]
    return all(isinstance(type_, ir.RankedTensorType) and "index" not in str(type_) for type_ in types)


def _definitions(module: Any) -> list[Any]:
    return [op for op in children(module.operation) if op.name == "func.func" and len(op.regions[0].blocks)]
