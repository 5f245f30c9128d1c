"""Cutting one function out of a module as plain StableHLO, and describing what it needs."""

import re
from collections.abc import Iterator
from typing import Any

from mlir_passes.ir.declarations import says_positive
from mlir_passes.verify.emitting import (
    children,
    clone,
    dtype_of,
    ir,
    ops_in,
    replace,
    replace_with_body,
    run_passes,
    shape_of,
)
from mlir_passes.verify.lowering import lower_to_stablehlo
from mlir_passes.verify.protocol import CannotRun, Description, Port, element_of
from mlir_passes.verify.resources import require_dense_constants

# For each op that takes sizes as values, the first of the operands that hold them.
_FIRST_SIZE_OPERAND = {
    "stablehlo.dynamic_broadcast_in_dim": 1,
    "stablehlo.dynamic_conv": 2,
    "stablehlo.dynamic_gather": 2,
    "stablehlo.dynamic_iota": 0,
    "stablehlo.dynamic_pad": 2,
    "stablehlo.dynamic_reshape": 1,
    "stablehlo.real_dynamic_slice": 1,
}
_PLACEMENT_OPS = {"sdy.sharding_constraint", "sdy.reshard", "mhlo.copy"}
_PLACEMENT_CALLS = {"Sharding", "LayoutConstraint", "annotate_device_placement"}
_PLACEMENT_ATTRIBUTES = ("arg_attrs", "res_attrs", "sdy.sharding", "mhlo.sharding")


def functions_of(module: Any) -> dict[str, bool]:
    return {
        op.attributes["sym_name"].value: (
            "sym_visibility" not in op.attributes or op.attributes["sym_visibility"].value == "public"
        )
        for op in _definitions(module)
    }


def function_named(module: Any, name: str) -> Any:
    return next(op for op in _definitions(module) if op.attributes["sym_name"].value == name)


def isolate(whole: Any, name: str) -> Any:
    """A new module with function `name` and what it calls, for one device, in no dialect but StableHLO and func."""
    module = clone(whole)
    for op in _definitions(module):
        visibility = "public" if op.attributes["sym_name"].value == name else "private"
        op.attributes["sym_visibility"] = ir.StringAttr.get(visibility)
    run_passes(module.operation, "symbol-dce")
    if any(op.name == "stablehlo.rng" for op in ops_in(module)):
        raise CannotRun("stablehlo.rng draws other numbers in every run")
    require_dense_constants(module)
    _drop_placement(module)
    if "!quant." in _outline(module):
        run_passes(module.operation, "func.func(stablehlo-legalize-quant-to-math)")
    run_passes(
        module.operation,
        "func.func(chlo-legalize-to-stablehlo,stablehlo-legalize-deprecated-ops{fail-on-unused=false})",
    )
    lower_to_stablehlo(module)
    if is_dynamic(module):
        inline_all_calls(module, name)
    return module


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


def is_dynamic(module: Any) -> bool:
    return any(map(size_operands, ops_in(module))) or "?x" in _outline(module)


def size_operands(op: Any) -> range:
    """The positions of the operands that must be constants before `op` can run."""
    count = len(op.operands)
    return range(0 if call_target(op) == "shape_assertion" else _FIRST_SIZE_OPERAND.get(op.name, count), count)


def describe(module: Any, name: str) -> Description:
    function = function_named(module, name)
    signature = function.attributes["function_type"].value
    ops = ops_in(module)
    numbers = re.findall(r"dense<(-?\d+)(\.\d*(?:[eE][-+]?\d+)?)?>", _outline(module))
    return Description(
        arguments=tuple(port for type_ in signature.inputs for port in _ports(type_)),
        results=tuple(port for type_ in signature.results for port in _ports(type_)),
        size_arguments=_size_arguments(function, ops),
        literals=tuple(sorted({float(whole + rest) if rest else int(whole) for whole, rest in numbers})),
        has_loops=any(op.name == "stablehlo.while" for op in ops),
        op_count=len(ops),
    )


def positive_arguments(whole: Any, name: str) -> frozenset[int]:
    function = function_named(whole, name)
    if "arg_attrs" not in function.attributes:
        return frozenset()
    arguments = zip(function.attributes["function_type"].value.inputs, function.attributes["arg_attrs"])
    declared = [says_positive(attributes) for type_, attributes in arguments for _ in _ports(type_)]
    return frozenset(i for i, is_positive in enumerate(declared) if is_positive)


def is_token(type_: Any) -> bool:
    return str(type_) == "!stablehlo.token"


def members(tuple_type: Any) -> list[Any]:
    return [tuple_type.get_type(i) for i in range(tuple_type.num_types)]


def call_target(op: Any) -> str | None:
    return op.attributes["call_target_name"].value if op.name == "stablehlo.custom_call" else None


def _definitions(module: Any) -> list[Any]:
    return [op for op in children(module.operation) if op.name == "func.func" and len(op.regions[0].blocks)]


def _outline(module: Any) -> str:
    return module.operation.get_asm(large_elements_limit=8, large_resource_limit=8, assume_verified=True)


def _ports(type_: Any) -> Iterator[Port]:
    if isinstance(type_, ir.TupleType):
        for member in members(type_):
            yield from _ports(member)
    elif isinstance(type_, ir.RankedTensorType):
        yield Port(shape_of(type_), dtype_of(type_.element_type))
    elif not is_token(type_):
        raise CannotRun(f"values of type {type_} cannot be passed in or out")


def _drop_placement(module: Any) -> None:
    """Where a value lives does not change it, and only one device is at hand."""
    for op in ops_in(module):
        if op.name in _PLACEMENT_OPS or call_target(op) in _PLACEMENT_CALLS:
            replace(op, list(op.operands))
            continue
        for attribute in _PLACEMENT_ATTRIBUTES:
            if attribute in op.attributes:
                del op.attributes[attribute]


def _size_arguments(function: Any, ops: list[Any]) -> frozenset[int]:
    pending = [op.operands[i] for op in ops for i in size_operands(op)]
    reached = set()
    while pending:
        value = pending.pop()
        if value not in reached:
            reached.add(value)
            if isinstance(value.owner, ir.Block):
                pending += value.owner.owner.operands
            elif value.owner.operation.name != "stablehlo.get_dimension_size":
                pending += value.owner.operands
    ports = [(value, port) for value in function.regions[0].blocks[0].arguments for port in _ports(value.type)]
    return frozenset(
        i for i, (value, port) in enumerate(ports) if value in reached and not element_of(port.dtype).is_inexact
    )
