"""Ops whose each result element depends on the operands' elements at the same index."""

from mlir_passes.datatypes.attributes import INT32, enum_codec
from mlir_passes.datatypes.elements import ELEMENTS, I1, Element
from mlir_passes.datatypes.types import Type
from mlir_passes.ir.axes import (
    Factors,
    Shapes,
)
from mlir_passes.ir.values import Op, Value, attribute, operand_at


class Elementwise(Op):
    is_simple = True
    # Operands that may have rank 0 while the result does not.
    scalar_operands: tuple[int, ...] = ()

    @classmethod
    def describes(cls, operands: list[Value], type_: Type, attrs: tuple) -> bool:
        # StableHLO lets a static size meet a dynamic one, and a CHLO op broadcast.
        for value in operands:
            if value.type is not type_ and value.type.shape != type_.shape:
                return all(
                    x.type.shape == type_.shape or (not x.type.shape and index in cls.scalar_operands)
                    for index, x in enumerate(operands)
                )
        return True

    @classmethod
    def result_element(cls, operands: list[Value]) -> Element:
        return operands[-1].type.element

    def factors(self, shape: Shapes) -> Factors:
        operands = tuple([tuple(range(x.rank)) for x in self.operands])
        return Factors(self.rank, operands, together=tuple(range(len(operands))))


class Unary(Elementwise):
    operand: Value = operand_at(0)


class Binary(Elementwise):
    lhs: Value = operand_at(0)
    rhs: Value = operand_at(1)


class Commutative(Binary):
    """Commutative, and associative up to rounding."""

    is_commutative = True


class Extremum(Commutative):
    @classmethod
    def describes(cls, operands: list[Value], type_: Type, attrs: tuple) -> bool:
        # The order of complex numbers is lexicographic, so with NaN parts the operands do not commute.
        return not type_.element.is_complex and super().describes(operands, type_, attrs)


class ToReal(Unary):
    @classmethod
    def result_element(cls, operands: list[Value]) -> Element:
        return operands[0].element.part


class Add(Commutative):
    name = "stablehlo.add"

    def sign_of(self, operand: Value) -> int:
        return 1


class Multiply(Commutative):
    name = "stablehlo.multiply"


class And(Commutative):
    name = "stablehlo.and"


class Or(Commutative):
    name = "stablehlo.or"


class Xor(Commutative):
    name = "stablehlo.xor"


class Maximum(Extremum):
    name = "stablehlo.maximum"


class Minimum(Extremum):
    name = "stablehlo.minimum"


class Subtract(Binary):
    name = "stablehlo.subtract"

    def sign_of(self, operand: Value) -> int:
        """1 for the operand that is added, and -1 for the other."""
        return 1 if operand is self.operands[0] else -1


class Divide(Binary):
    name = "stablehlo.divide"


class Remainder(Binary):
    name = "stablehlo.remainder"


class Power(Binary):
    name = "stablehlo.power"


class Atan2(Binary):
    name = "stablehlo.atan2"


class ShiftLeft(Binary):
    name = "stablehlo.shift_left"


class ShiftRightArithmetic(Binary):
    name = "stablehlo.shift_right_arithmetic"


class ShiftRightLogical(Binary):
    name = "stablehlo.shift_right_logical"


class Abs(ToReal):
    name = "stablehlo.abs"


class Real(ToReal):
    name = "stablehlo.real"


class Imag(ToReal):
    name = "stablehlo.imag"


class Negate(Unary):
    name = "stablehlo.negate"


class Not(Unary):
    name = "stablehlo.not"


class Sign(Unary):
    name = "stablehlo.sign"


class Sqrt(Unary):
    name = "stablehlo.sqrt"


class Rsqrt(Unary):
    name = "stablehlo.rsqrt"


class Cbrt(Unary):
    name = "stablehlo.cbrt"


class Exponential(Unary):
    name = "stablehlo.exponential"


class ExponentialMinusOne(Unary):
    name = "stablehlo.exponential_minus_one"


class Log(Unary):
    name = "stablehlo.log"


class LogPlusOne(Unary):
    name = "stablehlo.log_plus_one"


class Logistic(Unary):
    name = "stablehlo.logistic"


class Sine(Unary):
    name = "stablehlo.sine"


class Cosine(Unary):
    name = "stablehlo.cosine"


class Tan(Unary):
    name = "stablehlo.tan"


class Tanh(Unary):
    name = "stablehlo.tanh"


class Floor(Unary):
    name = "stablehlo.floor"


class Ceil(Unary):
    name = "stablehlo.ceil"


class RoundNearestAfz(Unary):
    name = "stablehlo.round_nearest_afz"


class RoundNearestEven(Unary):
    name = "stablehlo.round_nearest_even"


class Popcnt(Unary):
    name = "stablehlo.popcnt"


class CountLeadingZeros(Unary):
    name = "stablehlo.count_leading_zeros"


class Convert(Unary):
    name = "stablehlo.convert"


class BitcastConvert(Unary):
    """Between types of one width. Others change the shape, and stay opaque."""

    name = "stablehlo.bitcast_convert"


class ReducePrecision(Unary):
    name = "stablehlo.reduce_precision"
    exponent_bits: int = attribute("exponent_bits", INT32)
    mantissa_bits: int = attribute("mantissa_bits", INT32)


class IsFinite(Unary):
    name = "stablehlo.is_finite"

    @classmethod
    def result_element(cls, operands: list[Value]) -> Element:
        return I1


class Complex(Binary):
    name = "stablehlo.complex"

    @classmethod
    def result_element(cls, operands: list[Value]) -> Element:
        return ELEMENTS[f"complex<{operands[0].element}>"]


class Compare(Binary):
    """A comparison in the usual order of its element type. One in total order stays opaque."""

    name = "stablehlo.compare"
    direction: str = attribute("comparison_direction", enum_codec("comparison_direction"))
    compare_type: str | None = attribute("compare_type", enum_codec("comparison_type"))

    @staticmethod
    def usual_order(element: Element) -> str:
        return "FLOAT" if element.is_inexact else "SIGNED" if element.is_signed else "UNSIGNED"

    @classmethod
    def describes(cls, operands: list[Value], type_: Type, attrs: tuple) -> bool:
        usual = attrs[1] in (None, "NOTYPE", cls.usual_order(operands[0].element))
        return usual and super().describes(operands, type_, attrs)

    @classmethod
    def result_element(cls, operands: list[Value]) -> Element:
        return I1


class Select(Elementwise):
    name = "stablehlo.select"
    scalar_operands = (0,)
    pred: Value = operand_at(0)
    on_true: Value = operand_at(1)
    on_false: Value = operand_at(2)


class Clamp(Elementwise):
    name = "stablehlo.clamp"
    scalar_operands = (0, 2)
    low: Value = operand_at(0)
    operand: Value = operand_at(1)
    high: Value = operand_at(2)
