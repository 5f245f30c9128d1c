"""Reading and writing the attribute that names the dimensions of a value."""

from collections.abc import Sequence
from typing import Any

from mlir_passes.ir.attribute_policies import DIM_NAMES
from mlir_passes.ir.values import Op
from mlir_passes.shapes import DimNameError

Names = tuple[str, ...]


def names_on(op: Op) -> list[Names | None]:
    """What an op says of each result. With several results, the attribute is a list of lists."""
    attribute, count = op.operation.attributes.get(DIM_NAMES), len(op.results)
    if attribute is None:
        return [None] * count
    lists = [attribute] if count == 1 else _items(attribute)
    if len(lists) != count:
        raise DimNameError(f"expected names for {count} results, found {attribute}")
    return [_decode(each) for each in lists]


def names_in_signature(function: Op, side: str, count: int) -> list[Names | None]:
    """`side` is `arg_attrs` or `res_attrs`."""
    entries = function.operation.attributes.get(side) or [{}] * count
    return [_decode(entry[DIM_NAMES]) if DIM_NAMES in entry else None for entry in entries]


def write_names(op: Op, names: Sequence[Names]) -> None:
    ir = op.block.graph.host.ir
    lists = [_encode(ir, each) for each in names]
    op.operation.attributes[DIM_NAMES] = lists[0] if len(lists) == 1 else ir.ArrayAttr.get(lists)


def write_result_names(function: Op, names: Sequence[Names | None]) -> None:
    ir, attributes = function.block.graph.host.ir, function.operation.attributes
    entries = [
        {named.name: named.attr for named in entry} for entry in attributes.get("res_attrs") or [()] * len(names)
    ]
    for entry, each in zip(entries, names):
        if each is not None:
            entry[DIM_NAMES] = _encode(ir, each)
    attributes["res_attrs"] = ir.ArrayAttr.get([ir.DictAttr.get(entry) for entry in entries])


def _items(attribute: Any) -> list[Any]:
    if type(attribute).__name__ != "ArrayAttr":
        raise DimNameError(f"dimension names must be a list of strings, not {attribute}")
    return list(attribute)


def _decode(attribute: Any) -> Names:
    items = _items(attribute)
    if any(type(item).__name__ != "StringAttr" for item in items):
        raise DimNameError(f"dimension names must be a list of strings, not {attribute}")
    return tuple(item.value_bytes.decode(errors="replace") for item in items)


def _encode(ir: Any, names: Names) -> Any:
    return ir.ArrayAttr.get([ir.StringAttr.get(name) for name in names])
