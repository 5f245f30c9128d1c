"""Hiding from StableHLO's shape refinement the operands that it would fold wrongly.

It takes the sign of -0.0 for 0.0 and `true + true` for false, ignores a comparison's total order, and kills the process
when it divides by zero. It takes a call's leading integer constants for sizes, and refuses calls that differ in them.
"""

import re
from typing import Any

from mlir_passes.bindings.host import host_of
from mlir_passes.bindings.native import operations_in
from mlir_passes.passes.functions.summaries import functions_of

_MARK = "mlir_passes.shield"
_DIVISIONS = ("stablehlo.divide", "stablehlo.remainder")


def add_shields(root: Any) -> bool:
    """Returns whether there are any."""
    ir = host_of(root).ir
    operations = operations_in(root)
    risks = [(op, index) for op in operations if (index := _risky_operand(op, ir)) is not None]
    if calls := [op for op in operations if op.name == "func.call"]:
        static = {name for name, function in functions_of(root).items() if not function.is_dynamic}
        risks += [
            (op, index) for op in calls if op.attributes["callee"].value in static for index in _leading_scalar(op)
        ]
    for op, index in risks:
        value, mark, place = op.operands[index], {_MARK: ir.UnitAttr.get(root.context)}, ir.InsertionPoint(op)
        name = "stablehlo.optimization_barrier"
        op.operands[index] = ir.Operation.create(name, [value.type], [value], mark, loc=op.location, ip=place).result
    return bool(risks)


def lift_needless_shields(root: Any) -> bool:
    """Sizes may depend on a quotient, so a divisor found not to be zero is uncovered. Returns whether one was."""
    ir = host_of(root).ir
    needless = [
        shield
        for shield in _shields(root)
        if _is_nonzero_integer_constant(shield.operands[0], ir)
        and all(use.owner.operation.name in _DIVISIONS for use in shield.result.uses)
    ]
    _remove(needless)
    return bool(needless)


def remove_shields(root: Any) -> None:
    _remove(_shields(root))


def _shields(root: Any) -> list[Any]:
    return [op for op in operations_in(root) if _MARK in op.attributes]


def _remove(shields: list[Any]) -> None:
    for shield in shields:
        shield.result.replace_all_uses_with(shield.operands[0])
        shield.erase()


def _risky_operand(op: Any, ir: Any) -> int | None:
    if op.name in _DIVISIONS and isinstance(op.result.type.element_type, ir.IntegerType):
        return None if _is_nonzero_integer_constant(op.operands[1], ir) else 1
    if op.name == "stablehlo.sign" and isinstance(op.result.type.element_type, ir.FloatType):
        return 0
    if op.name == "stablehlo.add" and str(op.result.type.element_type) == "i1":
        return 0
    if op.name == "stablehlo.compare" and "TOTALORDER" in str(op.attributes.get("compare_type")):
        return 0
    return None


def _leading_scalar(call: Any) -> list[int]:
    """The index of the first operand that is no token, if it is an integer scalar."""
    for index, value in enumerate(call.operands):
        if "token" not in (type_ := str(value.type)):
            return [index] if re.fullmatch(r"tensor<u?i\d+>", type_) else []
    return []


def _is_nonzero_integer_constant(value: Any, ir: Any) -> bool:
    if not isinstance(value, ir.OpResult) or value.owner.operation.name != "stablehlo.constant":
        return False
    elements = value.owner.attributes["value"]
    if not isinstance(elements, ir.DenseIntElementsAttr):
        return False
    return all(elements[i] != 0 for i in range(min(1, len(elements)) if elements.is_splat else len(elements)))
