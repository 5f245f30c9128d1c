"""Typed views of ops, one family a module. Importing a module registers its views."""

from mlir_passes.ir.ops import (
    arith,
    chlo,
    combining,
    constant,
    control,
    deprecated,
    dynamic,
    elementwise,
    memory,
    movement,
    products,
    shape,
    tensor,
)

__all__ = [
    "arith",
    "chlo",
    "combining",
    "constant",
    "control",
    "deprecated",
    "dynamic",
    "elementwise",
    "memory",
    "movement",
    "products",
    "shape",
    "tensor",
]
