"""Forms of constants."""

from mlir_passes.backends.form import form
from mlir_passes.ir.ops.constant import Constant


@form("resource-constant", Constant, way_out="its data is elided; export the program with its weights")
def resource_constant(op: Constant) -> bool:
    """constants whose data is a `dense_resource`"""
    return op.is_resource
