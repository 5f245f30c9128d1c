"""What a user has declared about a value, with an attribute."""

from mlir_passes.ir.values import Argument, Value

POSITIVE = "mlir_passes.positive"


def is_declared_positive(value: Value) -> bool:
    """Whether the function argument, or the op that makes the value, carries `mlir_passes.positive`."""
    if not isinstance(value, Argument):
        return POSITIVE in value.raw.owner.attributes
    block = value.block.raw
    function = block.owner.operation
    if function.name != "func.func" or "arg_attrs" not in function.attributes:
        return False
    return block == function.regions[0].blocks[0] and POSITIVE in function.attributes["arg_attrs"][value.index]
