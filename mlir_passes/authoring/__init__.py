"""What a file of your own rules imports. `patterns` and `ops` hold the vocabulary of the two forms of rule."""

from mlir_passes.datatypes.elements import BOOL, COMPLEX, FLOAT, INT, SIGNED, UNSIGNED
from mlir_passes.ir.values import Value
from mlir_passes.numerics import EXACT, FAST, ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.patterns import Const, Splat, Var, guard, once
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import rule

__all__ = [
    "BOOL", "COMPLEX", "EITHER", "EXACT", "FAST", "FLOAT", "INT", "ROUNDING", "SIGNED", "UNSIGNED",
    "Builder", "Const", "Decline", "Outcome", "Splat", "Value", "Var", "guard", "once", "rule",
]  # fmt: skip
