"""Typed views of ops, one family a module. Importing a module registers its views."""

from mlir_passes.ir.ops import chlo, combining, constant, control, elementwise, memory, movement, products

__all__ = ["chlo", "combining", "constant", "control", "elementwise", "memory", "movement", "products"]
