"""What a function takes, gives and needs."""

import re
from collections.abc import Iterator
from typing import Any

from mlir_passes.ir.declarations import says_positive
from mlir_passes.verify.child.isolation import function_named
from mlir_passes.verify.child.landmarks import LANDMARK_OPS
from mlir_passes.verify.child.size_operands import size_operands
from mlir_passes.verify.emitting import call_target, dtype_of, ir, is_token, members, ops_in, outline, shape_of
from mlir_passes.verify.protocol import CannotRun, Description, Port, element_of

_NEEDS_DEFINITE = re.compile("cholesky|potrf|triangular_solve|trsm")


def describe(module: Any, name: str) -> Description:
    function = function_named(module, name)
    signature = function.attributes["function_type"].value
    ops = ops_in(module)
    numbers = re.findall(r"dense<(-?\d+)(\.\d*(?:[eE][-+]?\d+)?)?>", outline(module))
    return Description(
        arguments=tuple(port for type_ in signature.inputs for port in ports_of(type_)),
        results=tuple(port for type_ in signature.results for port in ports_of(type_)),
        size_arguments=_size_arguments(function, ops),
        literals=tuple(sorted({float(whole + rest) if rest else int(whole) for whole, rest in numbers})),
        has_loops=any(op.name == "stablehlo.while" for op in ops),
        has_landmarks=any(op.name in LANDMARK_OPS for op in ops),
        op_count=len(ops),
        needs_definite=any(_NEEDS_DEFINITE.search(call_target(op) or op.name) for op in ops),
    )


def positive_arguments(whole: Any, name: str) -> frozenset[int]:
    function = function_named(whole, name)
    if "arg_attrs" not in function.attributes:
        return frozenset()
    arguments = zip(function.attributes["function_type"].value.inputs, function.attributes["arg_attrs"])
    declared = [says_positive(attributes) for type_, attributes in arguments for _ in ports_of(type_)]
    return frozenset(i for i, is_positive in enumerate(declared) if is_positive)


def ports_of(type_: Any) -> Iterator[Port]:
    if isinstance(type_, ir.TupleType):
        for member in members(type_):
            yield from ports_of(member)
    elif isinstance(type_, ir.RankedTensorType):
        yield Port(shape_of(type_), dtype_of(type_.element_type))
    elif not is_token(type_):
        raise CannotRun(f"values of type {type_} cannot be passed in or out")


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
    ports = [(value, port) for value in function.regions[0].blocks[0].arguments for port in ports_of(value.type)]
    return frozenset(
        i for i, (value, port) in enumerate(ports) if value in reached and not element_of(port.dtype).is_inexact
    )
