"""Negation and absolute values."""

from mlir_passes.datatypes.elements import COMPLEX, FLOAT, INT, NUMBER, SIGNED
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.patterns import ANY_ZERO, MINUS_ONE, Var, absolute, add, cosine, div, mul, neg, once, sub
from mlir_passes.rewrite.rule import group, rule

group("arithmetic")

x, y, z = Var("x"), Var("y"), Var("z")

rule("neg-neg", neg(neg(x)), x)
rule("add-neg", add(x, neg(y)), sub(x, y))
rule("sub-neg", sub(x, neg(y)), add(x, y))
rule("mul-neg-neg", mul(neg(x), neg(y)), mul(x, y), on=INT | FLOAT)
rule("div-neg-neg", div(neg(x), neg(y)), div(x, y), on=FLOAT)
rule("mul-minus-one", mul(x, MINUS_ONE), neg(x), on=FLOAT)

# These change the sign of a zero result.
rule("neg-sub", neg(once(sub(x, y))), sub(y, x), on=NUMBER, numerics=ROUNDING)
rule("zero-minus", sub(ANY_ZERO, x), neg(x), on=FLOAT | COMPLEX, numerics=ROUNDING)

# A negation inside a product or a quotient turns the sum that uses it into a difference.
rule("add-neg-product", add(x, once(mul(once(neg(y)), z))), sub(x, mul(y, z)), on=INT | FLOAT)
rule("add-neg-quotient", add(x, once(div(once(neg(y)), z))), sub(x, div(y, z)), on=FLOAT)

rule("abs-abs", absolute(absolute(x)), absolute(x), on=SIGNED)
rule("abs-neg", absolute(neg(x)), absolute(x))
rule("square-abs", mul(absolute(x), absolute(x)), mul(x, x), on=INT | FLOAT)
rule("cos-neg", cosine(neg(x)), cosine(x), on=FLOAT, numerics=ROUNDING)
