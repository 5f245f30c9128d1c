"""Ops that a back end gets wrong for some values, restated so that it never meets those."""

from math import inf, nan

from mlir_passes.backends.forms.edge_values import power_of_negative, top_k_with_ties
from mlir_passes.datatypes.elements import ELEMENTS, F32, I32, I64
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.top_k import TopK
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.extents import Extents
from mlir_passes.rules.common.lacking import lacks_form

group("legal-edge-values", LEGALIZE)


@rule("power-of-magnitude", dynamic=True)
def power_of_magnitude(op: ew.Power, b: Builder) -> Outcome:
    """power(x, y) -> power(abs(x), y) with the sign put back, for a back end that computes exp(y * log(x))"""
    if not lacks_form(b, op, power_of_negative):
        return None
    if not op.element.has_infinity:
        return Decline("the type has no infinity")
    x, y, e = op.lhs, op.rhs, Extents(b)
    zero, one, half = (e.full_like(x, value) for value in (0, 1, 0.5))

    def is_whole(value: Value) -> Value:
        return b.compare("EQ", b.elementwise(ew.Floor, value), value)

    magnitude = b.abs(x)
    is_one = b.or_(b.compare("EQ", y, zero), b.compare("EQ", magnitude, one))
    power = b.select(is_one, one, b.elementwise(ew.Power, magnitude, y))
    bits = _bitcast(x, f"i{op.element.bits}", b)
    has_sign = b.compare("LT", bits, e.full_like(bits, 0))
    is_odd = b.and_(is_whole(y), b.not_(is_whole(b.multiply(y, half))))
    signed = b.select(b.and_(has_sign, is_odd), b.negate(power), power)
    is_finite_negative = b.and_(b.compare("LT", x, zero), b.compare("GT", x, e.full_like(x, -inf)))
    return b.select(b.and_(is_finite_negative, b.not_(is_whole(y))), e.full_like(x, nan), signed)


@rule("top-k-of-distinct-keys", dynamic=True)
def top_k_of_distinct_keys(op: TopK, b: Builder) -> Outcome:
    """top_k(x) -> top_k of i64 keys that hold the order of x above its negated index, so that none are equal"""
    if not lacks_form(b, op, top_k_with_ties):
        return None
    x, e = op.operand, Extents(b)
    if not (x.element.is_int or x.element.has_infinity):
        return Decline("the elements are neither integers nor floats with an infinity")
    order = b.convert(_mirrored(_bitcast(b.convert(x, F32), "i32", b), e) if x.element.is_float else x, I64)
    # 31 bits hold any index, and leave room for the sign beside an unsigned element.
    scaled = b.elementwise(ew.ShiftLeft, order, e.full_like(order, 31))
    keys = b.add(scaled, b.subtract(e.full_like(order, I32.highest), e.iota(e.of(x), x.rank - 1, I64)))
    values, indices = op.results
    types = [tensor_type(values.shape, I64), indices.type]
    top, places = b.op(TopK, [keys], types, op.k, None).results
    found = b.elementwise(ew.ShiftRightArithmetic, top, e.full_like(top, 31))
    if x.element.is_float:
        found = _bitcast(_mirrored(b.convert(found, I32), e), "f32", b)
    return b.convert(found, x.element), places


def _bitcast(x: Value, element: str, b: Builder) -> Value:
    return b.op(ew.BitcastConvert, (x,), tensor_type(x.shape, ELEMENTS[element]))


def _mirrored(bits: Value, e: Extents) -> Value:
    """Turns the bits of floats into integers in their total order, and back."""
    is_negative = e.b.compare("LT", bits, e.full_like(bits, 0))
    return e.b.select(is_negative, e.b.xor(bits, e.full_like(bits, I32.highest)), bits)
