"""Cancelling and factoring. Integers wrap, so for them each of these is exact."""

from mlir_passes.datatypes.elements import FLOAT, INT, NUMBER
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.patterns import ONE, ZERO, Const, Splat, Var, add, div, mul, once, power, sub
from mlir_passes.rewrite.rule import group, rule

group("arithmetic")

w, x, y, z = Var("w"), Var("x"), Var("y"), Var("z")
c, d = Const("c"), Const("d")

rule("sub-self", sub(x, x), ZERO, numerics=FAST)
# Not for floats even at `fast`: programs write these on purpose, to find a rounding error or to round.
rule("add-then-sub", sub(add(x, y), y), x, on=INT)
rule("sub-then-add", add(sub(x, y), y), x, on=INT)
rule("sub-of-difference", sub(x, sub(x, y)), y, on=INT)

rule("factor-sum", add(once(mul(x, z)), once(mul(y, z))), mul(add(x, y), z), on=NUMBER, numerics=FAST)
rule("factor-difference", sub(once(mul(x, z)), once(mul(y, z))), mul(sub(x, y), z), on=NUMBER, numerics=FAST)
rule("factor-divisor", add(once(div(x, z)), once(div(y, z))), div(add(x, y), z), on=FLOAT, numerics=FAST)

rule("div-self", div(x, x), ONE, on=FLOAT, numerics=FAST)
rule("div-of-divs", div(once(div(w, x)), once(div(y, z))), div(mul(w, z), mul(x, y)), on=FLOAT, numerics=FAST)
rule("div-of-div", div(once(div(x, y)), z), div(x, mul(y, z)), on=FLOAT, numerics=FAST)
rule("div-by-div", div(x, once(div(y, z))), div(mul(x, z), y), on=FLOAT, numerics=FAST)
rule("mul-by-reciprocal", mul(x, once(div(ONE, y))), div(x, y), on=FLOAT, numerics=FAST)

# Horner's form lets the two constants of an odd cubic, as in GELU, merge.
rule(
    "scaled-cubic",
    mul(once(add(x, once(mul(once(mul(x, y)), c)))), d),
    mul(x, add(mul(y, mul(c, d)), d)),
    on=FLOAT,
    numerics=FAST,
)
rule(
    "scaled-cubic-power",
    mul(once(add(x, once(mul(once(power(x, Splat(3))), c)))), d),
    mul(x, add(mul(mul(x, x), mul(c, d)), d)),
    on=FLOAT,
    numerics=FAST,
)
