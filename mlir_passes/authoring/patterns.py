"""The elementwise ops that a declarative rule is written with."""

# fmt: off
# isort: off
from mlir_passes.rewrite.patterns import (
    absolute, add, and_, ceil, clamp, complex_, cosine, div, elementwise, eq, exp, expm1, floor, ge, gt, imag,
    is_finite, le, log, log1p, logistic, lt, maximum, minimum, mul, ne, neg, not_, or_, power, real, rem, rsqrt, select,
    shift_left, shift_right_arithmetic, shift_right_logical, sign, sine, sqrt, sub, tanh, xor,
)

__all__ = [
    "absolute", "add", "and_", "ceil", "clamp", "complex_", "cosine", "div", "elementwise", "eq", "exp", "expm1",
    "floor", "ge", "gt", "imag", "is_finite", "le", "log", "log1p", "logistic", "lt", "maximum", "minimum", "mul", "ne",
    "neg", "not_", "or_", "power", "real", "rem", "rsqrt", "select", "shift_left", "shift_right_arithmetic",
    "shift_right_logical", "sign", "sine", "sqrt", "sub", "tanh", "xor",
]
