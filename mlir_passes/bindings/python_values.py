"""Attributes as the Python values that they stand for."""

from collections.abc import Mapping
from typing import Any


class Verbatim(str):
    """An attribute as MLIR prints it, for the kinds that have no Python form."""

    __slots__ = ()


def to_python(ir: Any, attribute: Any) -> Any:
    if isinstance(attribute, ir.BoolAttr | ir.IntegerAttr | ir.FloatAttr | ir.StringAttr):
        return attribute.value
    if isinstance(attribute, ir.DictAttr):
        return {entry.name: to_python(ir, entry.attr) for entry in attribute}
    if isinstance(attribute, ir.ArrayAttr):
        return [to_python(ir, each) for each in attribute]
    if isinstance(attribute, ir.DenseI64ArrayAttr):
        return tuple(attribute)
    return Verbatim(attribute)


def from_python(ir: Any, value: Any, context: Any) -> Any:
    """Numbers become i64 or f64, a tuple an array of i64, and a list an array of attributes."""
    if isinstance(value, Verbatim):
        return ir.Attribute.parse(str(value), context)
    if isinstance(value, str):
        return ir.StringAttr.get(value, context)
    if isinstance(value, bool):
        return ir.BoolAttr.get(value, context)
    if isinstance(value, int):
        return ir.IntegerAttr.get(ir.IntegerType.get_signless(64, context), value)
    if isinstance(value, float):
        return ir.FloatAttr.get(ir.F64Type.get(context), value, ir.Location.unknown(context))
    if isinstance(value, tuple):
        return ir.DenseI64ArrayAttr.get(list(value), context)
    if isinstance(value, list):
        return ir.ArrayAttr.get([from_python(ir, each, context) for each in value], context)
    if isinstance(value, Mapping):
        return ir.DictAttr.get({key: from_python(ir, each, context) for key, each in value.items()}, context)
    raise TypeError(f"no attribute stands for the {type(value).__name__} {value!r}")
