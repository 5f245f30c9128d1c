"""Exponentials, logarithms, powers and roots."""

from mlir_passes.datatypes.elements import COMPLEX, FLOAT
from mlir_passes.numerics import EXACT, FAST, ROUNDING
from mlir_passes.rewrite.guards import non_negative
from mlir_passes.rewrite.patterns import (
    ANY_ZERO,
    MINUS_ONE,
    ONE,
    ZERO,
    Splat,
    Var,
    absolute,
    add,
    div,
    eq,
    exp,
    log,
    logistic,
    mul,
    neg,
    once,
    power,
    rsqrt,
    select,
    sqrt,
    sub,
    tanh,
)
from mlir_passes.rewrite.rule import group, rule

group("exp-log")

x, y, z = Var("x"), Var("y"), Var("z")
TWO, HALF = Splat(2), Splat(0.5)
INEXACT = FLOAT | COMPLEX

rule("pow-zero", power(x, ANY_ZERO), ONE, numerics={FLOAT: EXACT, COMPLEX: FAST})
rule("pow-one", power(x, ONE), x, numerics={FLOAT: EXACT, COMPLEX: FAST})
rule("pow-of-one", power(ONE, x), ONE, on=FLOAT)
rule("pow-two", power(x, TWO), mul(x, x), numerics={FLOAT: ROUNDING, COMPLEX: FAST})
rule("pow-minus-one", power(x, MINUS_ONE), div(ONE, x), on=INEXACT, numerics={FLOAT: ROUNDING, COMPLEX: FAST})
# At -inf the power is a number and the root is NaN.
rule("pow-half", power(x, HALF), sqrt(x), on=FLOAT, numerics=ROUNDING, when=non_negative(x))
rule("pow-minus-half", power(x, Splat(-0.5)), rsqrt(x), on=FLOAT, numerics=ROUNDING, when=non_negative(x))
# pow(pow(-2, 2), 0.5) is 2, but pow(-2, 1) is -2.
rule("pow-of-pow", power(once(power(x, y)), z), power(x, mul(y, z)), on=FLOAT, numerics=FAST, when=non_negative(x))
rule("pow-of-exp", power(once(exp(x)), y), exp(mul(x, y)), on=FLOAT, numerics=FAST)

rule("exp-mul-exp", mul(once(exp(x)), once(exp(y))), exp(add(x, y)), on=INEXACT, numerics=FAST)
rule("exp-div-exp", div(once(exp(x)), once(exp(y))), exp(sub(x, y)), on=INEXACT, numerics=FAST)
# These two add a negation to save a division.
rule("div-by-exp", div(x, once(exp(y))), mul(x, exp(neg(y))), on=INEXACT, numerics=FAST)
rule("div-by-pow", div(x, once(power(y, z))), mul(x, power(y, neg(z))), on=FLOAT, numerics=FAST)
rule("to-logistic", div(ONE, once(add(once(exp(neg(x))), ONE))), logistic(x), on=FLOAT, numerics=ROUNDING)
rule("div-to-logistic", div(y, once(add(once(exp(neg(x))), ONE))), mul(y, logistic(x)), on=FLOAT, numerics=FAST)

# A complex logarithm wraps its imaginary part.
rule("log-of-exp", log(exp(x)), x, on=FLOAT, numerics=FAST)
rule("exp-of-log", exp(log(x)), x, on=FLOAT, numerics=FAST)
rule("log-of-sqrt", log(once(sqrt(x))), mul(log(x), HALF), on=FLOAT, numerics=ROUNDING)
# At -0.0 the left side is NaN, and the right side has the value at +0.0.
rule("log-of-rsqrt", log(once(rsqrt(x))), mul(log(x), Splat(-0.5)), on=FLOAT, numerics=ROUNDING)
# It adds ops to save a power. The abs is for a negative x with an even y, and the select for x = y = 0.
rule("log-of-pow", log(once(power(x, y))), select(eq(y, ZERO), ZERO, mul(log(absolute(x)), y)), on=FLOAT, numerics=FAST)

rule("div-by-sqrt", div(x, once(sqrt(y))), mul(x, rsqrt(y)), on=FLOAT, numerics=ROUNDING)
rule("div-by-rsqrt", div(x, once(rsqrt(y))), mul(x, sqrt(y)), on=FLOAT, numerics=ROUNDING)
rule("sqrt-of-square", sqrt(mul(x, x)), absolute(x), on=FLOAT, numerics=FAST)
rule("rsqrt-of-inverse-square", rsqrt(power(x, Splat(-2))), absolute(x), on=FLOAT, numerics=FAST)
rule("rsqrt-of-reciprocal", rsqrt(div(ONE, x)), sqrt(x), on=FLOAT, numerics=FAST, when=non_negative(x))
rule(
    "rsqrt-squared", mul(once(rsqrt(x)), once(rsqrt(x))), div(ONE, x), on=FLOAT, numerics=ROUNDING, when=non_negative(x)
)
rule("sqrt-squared", mul(sqrt(x), sqrt(x)), x, on=FLOAT, numerics=ROUNDING, when=non_negative(x))

# The tanh form of GELU.
rule("tanh-to-logistic", mul(once(add(once(tanh(x)), ONE)), HALF), logistic(mul(x, TWO)), on=FLOAT, numerics=FAST)
rule(
    "scaled-tanh-to-logistic",
    mul(once(add(once(tanh(x)), ONE)), once(mul(y, HALF))),
    mul(y, logistic(mul(x, TWO))),
    on=FLOAT,
    numerics=FAST,
    priority=1,
)
