"""What a user has declared about a value, with an attribute."""

from typing import Any

from mlir_passes.ir.values import Argument, Value

POSITIVE = "mlir_passes.positive"


def is_declared_positive(value: Value) -> bool:
    """Whether the function argument, or the op that makes the value, carries `mlir_passes.positive`."""
    attributes = _argument_attributes(value) if isinstance(value, Argument) else value.raw.owner.attributes
    return says_positive(attributes)


def says_positive(attributes: Any) -> bool:
    return POSITIVE in attributes and str(attributes[POSITIVE]) in ("unit", "true")


def _argument_attributes(argument: Argument) -> Any:
    block = argument.block.raw
    function = block.owner.operation
    if function.name != "func.func" or "arg_attrs" not in function.attributes or block != function.regions[0].blocks[0]:
        return {}
    return function.attributes["arg_attrs"][argument.index]
