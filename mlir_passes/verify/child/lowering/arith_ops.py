"""The ops of the arith dialect."""

from typing import Any

import numpy as np

from mlir_passes.verify.emitting import (
    compare,
    constant,
    convert,
    emit,
    ir,
)

_ELEMENTWISE = {
    **{"addi": "add", "subi": "subtract", "muli": "multiply", "divsi": "divide", "remsi": "remainder"},
    **{"maxsi": "maximum", "minsi": "minimum", "addf": "add", "subf": "subtract", "mulf": "multiply"},
    **{"divf": "divide", "negf": "negate", "maximumf": "maximum", "minimumf": "minimum"},
}
_BITWISE = {"andi": "and", "ori": "or", "xori": "xor", "select": "select"}
_UNSIGNED = {"divui": "divide", "remui": "remainder", "maxui": "maximum", "minui": "minimum"}
_CASTS = {"index_cast", "extsi", "trunci", "sitofp", "fptosi", "extf", "truncf"}
_UNSIGNED_CASTS = {"index_castui", "extui", "uitofp"}
_PREDICATES = ("EQ", "NE", "LT", "LE", "GT", "GE", "LT", "LE", "GT", "GE")
_FIRST_UNSIGNED_PREDICATE = 6


def lower_arith(op: Any, name: str, operands: list[Any]) -> Any:
    result = op.result.type
    if name == "constant":
        value = op.attributes["value"]
        if "index" in str(value.type):
            numbers = value.value if isinstance(value, ir.IntegerAttr) else np.array(value)
            return constant(np.broadcast_to(numbers, result.shape))
        is_tensor = isinstance(value.type, ir.RankedTensorType)
        return emit("constant", [], result, value=value if is_tensor else ir.DenseElementsAttr.get_splat(result, value))
    if name in _BITWISE:
        return emit(_BITWISE[name], operands, result)
    if name in _UNSIGNED:
        return emit(_UNSIGNED[name], [_unsigned(operand) for operand in operands])
    if name in _UNSIGNED_CASTS:
        return _unsigned(operands[0])
    if name == "cmpi":
        predicate = op.attributes["predicate"].value
        unsigned = predicate >= _FIRST_UNSIGNED_PREDICATE
        return compare(_PREDICATES[predicate], *(map(_unsigned, operands) if unsigned else operands))
    if any(str(value.type.element_type) == "i1" for value in [*operands, op.result]):
        return None  # To arith an i1 is a signed number, and to StableHLO a truth value.
    if name in _ELEMENTWISE:
        return emit(_ELEMENTWISE[name], operands, result)
    if name in ("floordivsi", "ceildivsi"):
        return _rounded_quotient(*operands, is_up=name == "ceildivsi")
    return operands[0] if name in _CASTS else None


def _rounded_quotient(x: Any, y: Any, *, is_up: bool) -> Any:
    """Division cuts towards zero, which is one short where the remainder points the other way."""
    rest, zero = emit("remainder", [x, y]), emit("subtract", [x, x])
    way = emit("multiply", [emit("sign", [rest]), emit("sign", [y])])
    return emit("add", [emit("divide", [x, y]), emit("maximum" if is_up else "minimum", [way, zero])])


def _unsigned(value: Any) -> Any:
    width = value.type.element_type.width
    return value if width == 1 else convert(value, f"ui{width}")
