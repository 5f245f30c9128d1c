"""What a file of your own rules imports. `patterns` and `ops` hold the vocabulary of the two forms of rule."""

from mlir_passes.bindings.python_values import Verbatim
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import BOOL, COMPLEX, ELEMENTS, FLOAT, INT, SIGNED, UNSIGNED
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.foreign import attributes_of, target_of
from mlir_passes.ir.values import Value
from mlir_passes.numerics import EXACT, FAST, ROUNDING
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.patterns import Const, Splat, Var, guard, once
from mlir_passes.rewrite.phases import LEGALIZE, OPTIMIZE, SIMPLIFY, TUNE
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule

__all__ = [
    "BOOL", "COMPLEX", "EITHER", "ELEMENTS", "EXACT", "FAST", "FLOAT", "INT", "LEGALIZE", "OPTIMIZE", "ROUNDING",
    "SIGNED", "SIMPLIFY", "TUNE", "UNSIGNED",
    "Builder", "Cheapest", "Const", "Decline", "DotAxes", "Outcome", "Splat", "Value", "Var", "Verbatim",
    "attributes_of", "group", "guard", "once", "rule", "target_of", "tensor_type",
]  # fmt: skip
