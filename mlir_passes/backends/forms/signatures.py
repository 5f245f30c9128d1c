"""Forms of functions."""

from mlir_passes.backends.form import form
from mlir_passes.ir.values import Op


@form("dynamic-arguments", "func.func", way_out="fix their sizes with --arg-shape")
def dynamic_arguments(op: Op) -> bool:
    """arguments of dynamic shape, except in an export that JAX refines before it compiles"""
    if not op.regions or all(argument.type.is_static for argument in op.regions[0].arguments):
        return False
    is_private = "private" in str(op.operation.attributes.get("sym_visibility"))
    return not is_private and "jax.uses_shape_polymorphism" not in op.operation.parent.attributes
