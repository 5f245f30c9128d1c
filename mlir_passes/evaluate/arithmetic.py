"""The elementwise ops on numpy arrays. What StableHLO leaves open raises `Unsupported`."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Any

import numpy as np

from mlir_passes.evaluate.conversion import convert, narrowed, widened
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.values import Unsupported

Array = np.ndarray

# XLA reads only this many bits of an integer exponent.
_EXPONENT_BITS = 6


def _is_float(x: Array) -> bool:
    return x.dtype.kind == "f"


def _real_only(x: Array) -> None:
    if x.dtype.kind == "c":
        raise Unsupported("back ends differ on the order of complex numbers")


def maximum(x: Array, y: Array) -> Array:
    _real_only(x)
    # numpy does not order the two zeros.
    return np.where(x == y, np.where(np.signbit(x), y, x), np.maximum(x, y)) if _is_float(x) else np.maximum(x, y)


def minimum(x: Array, y: Array) -> Array:
    return -maximum(-x, -y) if x.dtype.kind in "fc" else np.minimum(x, y)


def _remainder(op: ew.Elementwise, x: Array, y: Array) -> Array:
    if op.element.is_int and ((y == 0) | ((x == op.element.lowest) & (y == -1))).any():
        raise Unsupported("integer division by zero or with overflow is not defined")
    return np.fmod(x, y)


def _divide(op: ew.Elementwise, x: Array, y: Array) -> Array:
    return (x - _remainder(op, x, y)) // y if op.element.is_int else x / y


def _integer_power(op: ew.Elementwise, x: Array, y: Array) -> Array:
    if (y >> _EXPONENT_BITS).any():
        raise Unsupported("back ends differ on negative and very large integer exponents")
    return np.power(x, y)


def _bits_of(op: ew.Elementwise, x: Array) -> Array:
    return x.astype(np.uint64) & np.uint64((1 << op.element.bits) - 1)


def _shift_left(op: ew.Elementwise, x: Array, y: Array) -> Array:
    # numpy, like StableHLO's back ends, shifts everything out when the count is too large.
    return _bits_of(op, x) << _bits_of(op, y)


def _shift_right_logical(op: ew.Elementwise, x: Array, y: Array) -> Array:
    return _bits_of(op, x) >> _bits_of(op, y)


def _shift_right_arithmetic(op: ew.Elementwise, x: Array, y: Array) -> Array:
    spare = 64 - op.element.bits
    signed = (x.astype(np.int64) << spare) >> spare
    return signed >> np.minimum(_bits_of(op, y), 63).astype(np.int64)


def _count_leading_zeros(op: ew.Elementwise, x: Array) -> Array:
    smeared = reduce(lambda bits, step: bits | bits >> step, (1, 2, 4, 8, 16, 32), _bits_of(op, x))
    return op.element.bits - np.bitwise_count(smeared)


def _to_whole(function: Callable[[Array], Array]) -> Callable[..., Array]:
    def rounded(op: ew.Elementwise, x: Array) -> Array:
        if op.element.name == "f8E3M4":
            raise Unsupported("the reference interpreter overflows while it rounds this type")
        return function(x)

    return rounded


def _round_away_from_zero(x: Array) -> Array:
    whole = np.trunc(x)
    return np.copysign(abs(whole) + (abs(x - whole) >= 0.5), x)


def _complex(op: ew.Elementwise, real: Array, imag: Array) -> Array:
    return np.stack(np.broadcast_arrays(real, imag), axis=-1).view(op.element.dtype)[..., 0]


_COMPARISONS = {
    "EQ": np.equal,
    "NE": np.not_equal,
    "LT": np.less,
    "LE": np.less_equal,
    "GT": np.greater,
    "GE": np.greater_equal,
}


def _compare(op: ew.Compare, x: Array, y: Array) -> Array:
    if op.direction not in ("EQ", "NE"):
        _real_only(x)
    return _COMPARISONS[op.direction](x, y)


def _reduce_precision(op: ew.ReducePrecision, x: Array) -> Array:
    info, size = op.element.finfo, abs(x)
    if not op.element.has_infinity or (np.isnan(x) | ((size > 0) & (size < float(info.smallest_normal)))).any():
        raise Unsupported("back ends differ on reducing the precision of NaN and subnormal numbers")
    if op.mantissa_bits == 0:
        raise Unsupported("with no mantissa, back ends break ties by the exponent's encoding")
    fraction, exponent = np.frexp(x.astype(np.float64))
    digits = min(op.mantissa_bits, info.nmant) + 1
    rounded = np.ldexp(np.rint(np.ldexp(fraction, digits)), exponent - digits)
    if op.exponent_bits >= info.nexp:
        return rounded
    bound, size = 2.0**2 ** (op.exponent_bits - 1), abs(rounded)
    return np.copysign(np.where(size >= bound, np.inf, np.where(size < 4 / bound, 0, size)), x)


def _plain(function: Callable[..., Any]) -> Callable[..., Array]:
    return lambda op, *arrays: function(*arrays)


# Functions of the op and its widened operands, whose results every conforming back end gives bit for bit.
_EXACT: dict[type, Callable[..., Array]] = {
    ew.Add: _plain(np.add),
    ew.Subtract: _plain(np.subtract),
    ew.Multiply: _plain(np.multiply),
    ew.Divide: _divide,
    ew.Remainder: _remainder,
    ew.Power: _integer_power,
    ew.Maximum: _plain(maximum),
    ew.Minimum: _plain(minimum),
    ew.Clamp: _plain(lambda low, x, high: minimum(maximum(x, low), high)),
    ew.Negate: _plain(np.negative),
    ew.Abs: _plain(np.abs),
    ew.Sign: _plain(lambda x: np.where(x == 0, x, np.sign(x))),
    ew.Sqrt: _plain(np.sqrt),
    ew.Floor: _to_whole(np.floor),
    ew.Ceil: _to_whole(np.ceil),
    ew.RoundNearestEven: _to_whole(np.rint),
    ew.RoundNearestAfz: _to_whole(_round_away_from_zero),
    ew.IsFinite: _plain(np.isfinite),
    ew.ReducePrecision: _reduce_precision,
    ew.And: _plain(np.bitwise_and),
    ew.Or: _plain(np.bitwise_or),
    ew.Xor: _plain(np.bitwise_xor),
    ew.Not: _plain(np.invert),
    ew.ShiftLeft: _shift_left,
    ew.ShiftRightLogical: _shift_right_logical,
    ew.ShiftRightArithmetic: _shift_right_arithmetic,
    ew.Popcnt: lambda op, x: np.bitwise_count(_bits_of(op, x)),
    ew.CountLeadingZeros: _count_leading_zeros,
    ew.Real: _plain(np.real),
    ew.Imag: _plain(np.imag),
    ew.Complex: _complex,
    ew.Compare: _compare,
    ew.Convert: lambda op, x: convert(x, op.element),
}

# Functions in double precision, which back ends match only to the last bits.
_APPROXIMATE: dict[type, Callable[..., Array]] = {
    ew.Power: np.power,
    ew.Atan2: np.arctan2,
    ew.Rsqrt: lambda x: 1 / np.sqrt(x),
    ew.Cbrt: np.cbrt,
    ew.Exponential: np.exp,
    ew.ExponentialMinusOne: np.expm1,
    ew.Log: np.log,
    ew.LogPlusOne: np.log1p,
    ew.Logistic: lambda x: 1 / (1 + np.exp(-x)),
    ew.Sine: np.sin,
    ew.Cosine: np.cos,
    ew.Tan: np.tan,
    ew.Tanh: np.tanh,
}
# On complex numbers, these are approximate as well.
_COMPLEX: dict[type, Callable[..., Array]] = {
    ew.Multiply: np.multiply,
    ew.Divide: np.divide,
    ew.Abs: np.abs,
    ew.Sign: np.sign,
    ew.Sqrt: np.sqrt,
}
_NOT_ON_COMPLEX = (ew.Remainder, ew.Atan2, ew.Cbrt)
_CUT_ON_THE_REAL_AXIS = (ew.Sqrt, ew.Rsqrt, ew.Log, ew.LogPlusOne, ew.Power)

# The ops that are exact on some element type, and those that are approximate on some.
Exact: Any = reduce(or_, _EXACT, ew.Select | ew.BitcastConvert)
Approximate: Any = reduce(or_, [*_APPROXIMATE, *_COMPLEX])


def is_exact(op: ew.Elementwise) -> bool:
    element = op.operands[-1].type.element
    if element.is_complex and (type(op) in _COMPLEX or isinstance(op, _NOT_ON_COMPLEX)):
        return False
    return type(op) not in _APPROXIMATE or not element.is_inexact


@np.errstate(all="ignore")
def evaluate(op: ew.Elementwise, arrays: Sequence[Array]) -> Array:
    """The op's result on arrays that broadcast together, and have at least one axis."""
    if type(op) is ew.Select:
        return np.where(*arrays)
    if type(op) is ew.BitcastConvert:
        return _bitcast(op, arrays[0])
    element = op.operands[-1].type.element
    if is_exact(op):
        return narrowed(_EXACT[type(op)](op, *[widened(x, element) for x in arrays]), op.type.element)
    if element.is_complex:
        return _on_complex(op, [x.astype(np.complex128) for x in arrays])
    return narrowed(_APPROXIMATE[type(op)](*[x.astype(np.float64) for x in arrays]), op.type.element)


def _bitcast(op: ew.BitcastConvert, x: Array) -> Array:
    if op.element.bits != op.operand.element.bits:
        raise Unsupported("the element types differ in width")
    return x.view(op.element.dtype)


def _on_complex(op: ew.Elementwise, arrays: list[Array]) -> Array:
    if isinstance(op, _NOT_ON_COMPLEX):
        raise Unsupported("back ends differ on this function of complex numbers")
    x = arrays[0] + isinstance(op, ew.LogPlusOne)
    if isinstance(op, _CUT_ON_THE_REAL_AXIS) and ((x.imag == 0) & (x.real <= 0)).any():
        raise Unsupported("a complex number lies on the branch cut")
    result = narrowed((_COMPLEX | _APPROXIMATE)[type(op)](*arrays), op.element)
    if not all(np.isfinite(array).all() for array in (result, *arrays)):
        raise Unsupported("back ends differ on complex infinities and NaNs")
    return result
