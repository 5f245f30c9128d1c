"""Edits to functions and their calls, made on the IR itself while no graph is open."""

from collections.abc import Sequence
from typing import Any

from mlir_passes.bindings.host import host_of
from mlir_passes.passes.functions.summaries import Function, is_pure_op


def is_unused(value: Any) -> bool:
    return next(iter(value.uses), None) is None


def body_of(function: Function) -> Any:
    return function.operation.regions[0].blocks[0]


def text_without_name(function: Function) -> str:
    text = function.operation.get_asm(use_local_scope=True, assume_verified=True)
    name = function.operation.attributes["sym_name"]
    return text.replace(str(host_of(function.operation).ir.FlatSymbolRefAttr.get(name.value)), "", 1)


def redirect(call: Any, callee: str) -> None:
    call.attributes["callee"] = host_of(call).ir.FlatSymbolRefAttr.get(callee)


def replace_call(call: Any, values: Sequence[Any]) -> None:
    for result, value in zip(call.results, values):
        result.replace_all_uses_with(value)
    call.erase()


def erase_with_inputs(call: Any) -> None:
    """Erase an unused call and the plain ops that only it used, which may leave an earlier call unused."""
    waiting = [call]
    while waiting:
        operation = waiting.pop()
        sources = {source for source in map(_producer, operation.operands) if source is not None}
        operation.erase()
        waiting += [
            source
            for source in sources
            if is_pure_op(source.name) and not len(source.regions) and all(map(is_unused, source.results))
        ]


def are_one_constant(values: Sequence[Any]) -> bool:
    first = _constant_of(values[0])
    return first is not None and all(other is not None and other == first for other in map(_constant_of, values[1:]))


def _constant_of(value: Any) -> Any:
    """The attribute of the plain constant op that makes `value`, or None."""
    source = _producer(value)
    is_plain = source is not None and source.name == "stablehlo.constant" and len(source.attributes) == 1
    # The bindings cannot read a complex one.
    return source.attributes["value"] if is_plain and "complex" not in str(value.type) else None


def copy_into(function: Function, constant: Any) -> Any:
    point = host_of(function.operation).ir.InsertionPoint.at_block_begin(body_of(function))
    return _producer(constant).clone(point).operation.result


def narrow_signature(
    function: Function, calls: Sequence[Any], arguments: Sequence[int], results: Sequence[int]
) -> list[Any]:
    """Keep only these arguments and results; the others must be unused. Returns the new calls."""
    operation, body, ir = function.operation, body_of(function), host_of(function.operation).ir
    terminator = body.operations[len(body.operations) - 1].operation
    returned = [terminator.operands[index] for index in results]
    _in_place_of(terminator, returned, [], {})
    terminator.erase()
    for index in sorted(set(range(len(body.arguments))) - set(arguments), reverse=True):
        body.erase_argument(index)
    types = [value.type for value in returned]
    signature = ir.FunctionType.get([argument.type for argument in body.arguments], types)
    operation.attributes["function_type"] = ir.TypeAttr.get(signature)
    for key, kept in (("arg_attrs", arguments), ("res_attrs", results)):
        if key in operation.attributes:
            entries = operation.attributes[key]
            operation.attributes[key] = ir.ArrayAttr.get([entries[index] for index in kept])
    new_calls = []
    for call in calls:
        operands = [call.operands[index] for index in arguments]
        new_calls.append(_in_place_of(call, operands, types, {"callee": call.attributes["callee"]}))
        for index, value in zip(results, new_calls[-1].results):
            call.results[index].replace_all_uses_with(value)
        call.erase()
    return new_calls


def _in_place_of(old: Any, operands: list[Any], types: list[Any], attributes: dict) -> Any:
    ir = host_of(old).ir
    point = ir.InsertionPoint(old)
    return ir.Operation.create(old.name, types, operands, attributes, loc=old.location, ip=point).operation


def _producer(value: Any) -> Any:
    """The op that makes a value, or None for a block's argument."""
    return getattr(value.owner, "operation", None)
