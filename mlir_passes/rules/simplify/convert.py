"""Conversions between element types, and rounding."""

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.datatypes.elements import ELEMENTS, FLOAT, INT, Element
from mlir_passes.ir.ops.constant import Iota
from mlir_passes.ir.ops.elementwise import (
    BitcastConvert,
    Ceil,
    Convert,
    Floor,
    ReducePrecision,
    RoundNearestAfz,
    RoundNearestEven,
)
from mlir_passes.ir.ops.movement import Reshape, Transpose
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome, Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule

group("convert")

Rounding = Floor | Ceil | RoundNearestAfz | RoundNearestEven
Product = DotGeneral | Convolution


@rule("convert-identity", dynamic=True, traits=Trait.TIDIES)
def convert_identity(op: Convert | BitcastConvert, b: Builder) -> Outcome:
    """convert(x) or bitcast_convert(x) -> x, when the type stays"""
    x = op.operands[0]
    return x if x.type is op.type else None


@rule("convert-of-convert", dynamic=True)
def convert_of_convert(op: Convert, inner: Convert, b: Builder) -> Outcome:
    """convert(convert(x)) -> convert(x), when the first conversion loses nothing that the second keeps"""
    x, middle, target = inner.operand, inner.element, op.element
    truncates_again = x.element.is_int and middle.is_int and target.is_int and target.bits <= middle.bits
    if not truncates_again and not _keeps_values(x, middle):
        return Decline("the first conversion changes values")
    if x.element.is_int and middle.is_inexact and target.is_int and not _keeps_values(x, target):
        return Decline("an integer out of range wraps around, but a float does not")
    if _needs_zero_extension(x.element, target) and _feeds_product(op):
        return Decline("IREE would extend the sign of an unsigned operand of a product")
    return b.convert(x, target)


@rule("unsigned-into-product", at=EITHER, dynamic=True)
def unsigned_into_product(op: Product, operand: Convert | Reshape | Transpose, b: Builder) -> Outcome:
    """dot(convert(x), y) -> dot(select(x, 1, 0), y) for a boolean x, and two converts for an unsigned one; adds an op

    IREE drops a widening convert before a dot or a convolution, and then reads the narrow operand as signed.
    """
    wide: Value = operand
    while isinstance(wide, Reshape | Transpose):
        wide = wide.operand
    if not isinstance(wide, Convert) or not _needs_zero_extension(wide.operand.element, wide.element):
        return None
    x, target = wide.operand, wide.element
    with b.before(wide):
        if x.element.is_bool and wide.is_static:
            return {wide: b.select(x, b.splat(1, wide.type), b.splat(0, wide.type))}
        # The second convert does not widen, so it stays.
        bits = max(32, target.bits)
        middle = ELEMENTS[f"ui{bits}" if target.name == f"i{bits}" else f"i{bits}"]
        return {wide: b.convert(b.convert(x, middle), target)}


def _needs_zero_extension(source: Element, target: Element) -> bool:
    return (source.is_bool or source.is_unsigned) and source.bits < target.bits and not target.is_complex


def _feeds_product(x: Value) -> bool:
    """Whether a dot or a convolution reads `x`, as it is or with its axes rearranged."""
    waiting = x.users
    while waiting:
        user = waiting.pop()
        if isinstance(user, Product):
            return True
        if isinstance(user, Reshape | Transpose):
            waiting += user.users
    return False


@rule("convert-of-iota", on=INT | FLOAT)
def convert_of_iota(op: Convert, iota: Iota, b: Builder) -> Outcome:
    """convert(iota) -> iota, when both types hold every index"""
    if not iota.element.is_int or op.element.is_bool or iota.shape[iota.dimension] - 1 > iota.element.highest:
        return Decline("the iota wraps or rounds, or the result is boolean")
    return b.iota(op.type, iota.dimension) if _keeps_values(iota, op.element) else Decline("an index does not fit")


@rule("round-of-whole-number", dynamic=True)
def round_of_whole_number(op: Rounding, x: Rounding | Convert, b: Builder) -> Outcome:
    """floor(x), ceil(x) or round(x) -> x, when x is already rounded or comes from an integer"""
    return Decline("it comes from a float") if isinstance(x, Convert) and x.operand.element.is_inexact else x


def _keeps_values(x: Value, element: Element) -> bool:
    if element.holds_all_of(x.element):
        return True
    if not x.element.is_int or element.is_complex:
        return False
    known = range_of(x)
    return known.fits(element) and (not element.is_float or max(-known.low, known.high) <= 2 << element.finfo.nmant)


@rule("bitcast-of-bitcast", dynamic=True)
def bitcast_of_bitcast(op: BitcastConvert, inner: BitcastConvert, b: Builder) -> Outcome:
    """bitcast_convert(bitcast_convert(x)) -> bitcast_convert(x)"""
    return inner.operand if inner.operand.type is op.type else b.like(op, inner.operands)


@rule("reduce-precision-identity", dynamic=True)
def reduce_precision_identity(op: ReducePrecision, b: Builder) -> Outcome:
    """reduce_precision(x) -> x, when x is f32 or f64 and keeps all its bits"""
    if op.element.bits < 32:
        return Decline("it stops a back end from holding a narrow float in a wider one")
    info = op.element.finfo
    return op.operand if op.exponent_bits >= info.nexp and op.mantissa_bits >= info.nmant else Decline("it drops bits")
