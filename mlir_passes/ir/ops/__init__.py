"""Typed views of ops, one family a module. Importing a module registers its views."""

from mlir_passes.ir.ops import chlo, combining, constant, control, elementwise, movement, products

__all__ = ["chlo", "combining", "constant", "control", "elementwise", "movement", "products"]
