"""Operands that change nothing, or that decide the result alone."""

from mlir_passes.datatypes.elements import BOOL, COMPLEX, FLOAT, INT
from mlir_passes.numerics import EXACT, FAST, ROUNDING
from mlir_passes.rewrite.base import Trait
from mlir_passes.rewrite.patterns import (
    ANY_ZERO,
    HIGHEST,
    LOWEST,
    NEGATIVE_ZERO,
    ONE,
    ZERO,
    Var,
    add,
    div,
    maximum,
    minimum,
    mul,
    shift_left,
    shift_right_arithmetic,
    shift_right_logical,
    sub,
)
from mlir_passes.rewrite.rule import group, rule

group("neutral")

x = Var("x")

rule("add-zero", add(x, NEGATIVE_ZERO), x, traits=Trait.TIDIES)
# -0.0 + 0.0 is +0.0.
rule("add-positive-zero", add(x, ANY_ZERO), x, on=FLOAT | COMPLEX, numerics=ROUNDING)
rule("sub-zero", sub(x, ZERO), x)
rule("sub-negative-zero", sub(x, ANY_ZERO), x, on=FLOAT | COMPLEX, numerics=ROUNDING)

# A complex one has a zero part, which turns an infinite part of x into NaN.
rule("mul-one", mul(x, ONE), x, numerics={FLOAT: EXACT, COMPLEX: FAST}, traits=Trait.TIDIES)
rule("div-one", div(x, ONE), x, numerics={FLOAT: EXACT, COMPLEX: FAST})

rule("mul-zero-int", mul(x, ZERO), ZERO, on=INT | BOOL)
rule("mul-zero-float", mul(x, ANY_ZERO), ZERO, on=FLOAT | COMPLEX, numerics=FAST)

rule("max-lowest", maximum(x, LOWEST), x)
rule("min-highest", minimum(x, HIGHEST), x)

rule("shift-left-zero", shift_left(x, ZERO), x)
rule("shift-right-logical-zero", shift_right_logical(x, ZERO), x)
rule("shift-right-arithmetic-zero", shift_right_arithmetic(x, ZERO), x)
