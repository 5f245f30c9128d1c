"""Operands that change nothing, or that decide the result alone."""

from mlir_passes.ir.elements import BOOL, COMPLEX, FLOAT, INT
from mlir_passes.numerics import EXACT, FAST, ROUNDING
from mlir_passes.rewrite.patterns import ANY_ZERO, NEGATIVE_ZERO, ONE, ZERO, Var, add, div, mul, sub
from mlir_passes.rewrite.rule import rule

x = Var("x")

rule("add-zero", add(x, NEGATIVE_ZERO), x)
# -0.0 + 0.0 is +0.0.
rule("add-positive-zero", add(x, ANY_ZERO), x, on=FLOAT | COMPLEX, numerics=ROUNDING)
rule("sub-zero", sub(x, ZERO), x)
rule("sub-negative-zero", sub(x, ANY_ZERO), x, on=FLOAT | COMPLEX, numerics=ROUNDING)

# A complex one has a zero part, which turns an infinite part of x into NaN.
rule("mul-one", mul(x, ONE), x, numerics={FLOAT: EXACT, COMPLEX: FAST})
rule("div-one", div(x, ONE), x, numerics={FLOAT: EXACT, COMPLEX: FAST})

rule("mul-zero-int", mul(x, ZERO), ZERO, on=INT | BOOL)
rule("mul-zero-float", mul(x, ANY_ZERO), ZERO, on=FLOAT | COMPLEX, numerics=FAST)
