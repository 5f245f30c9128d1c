"""CHLO, the dialect of ops that StableHLO expands into several of its own."""

from typing import Any, ClassVar

from mlir_passes.datatypes.attributes import INTS, VERBATIM, Ints, enum_codec
from mlir_passes.datatypes.elements import I1, Element
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.values import Op, Value, attribute


class Square(ew.Unary):
    name = "chlo.square"


class ChloTan(ew.Unary):
    name = "chlo.tan"


class NextAfter(ew.Binary):
    name = "chlo.next_after"


class InfinityTest(ew.Unary):
    @classmethod
    def result_element(cls, operands: list[Value]) -> Element:
        return I1


class ChloConstant(Constant):
    name = "chlo.constant"


class ConstantLike(Op):
    name = "chlo.constant_like"
    value: str = attribute("value", VERBATIM)


class Broadcasting(Op):
    """`plain` on operands that broadcast as in numpy, or with the axes of the lower rank placed at `dims`."""

    plain: ClassVar[type[ew.Elementwise]]
    dims: Ints | None = attribute("broadcast_dimensions", INTS)


class BroadcastCompare(Broadcasting):
    name, plain = "chlo.broadcast_compare", ew.Compare
    direction: str = attribute("comparison_direction", enum_codec("comparison_direction", "chlo"))
    compare_type: str | None = attribute("compare_type", enum_codec("comparison_type", "chlo"))


def _view(name: str, base: type[Op], **members: object) -> Any:
    """Register a view that no rule needs to name."""
    return type(name.title().replace("_", ""), (base,), {"name": f"chlo.{name}", **members})


for _name in (
    *("acos", "acosh", "asin", "asinh", "atan", "atanh", "cosh", "sinh"),
    *("bessel_i1e", "conj", "digamma", "erf", "erf_inv", "erfc", "lgamma"),
):
    _view(_name, ew.Unary)
for _name in ("is_inf", "is_neg_inf", "is_pos_inf"):
    _view(_name, InfinityTest)
for _plain in (
    *(ew.Add, ew.Subtract, ew.Multiply, ew.Divide, ew.Remainder, ew.Power, ew.Atan2, ew.Maximum, ew.Minimum),
    *(ew.And, ew.Or, ew.Xor, ew.ShiftLeft, ew.ShiftRightArithmetic, ew.ShiftRightLogical, ew.Complex, ew.Select),
    *(NextAfter, _view("polygamma", ew.Binary), _view("zeta", ew.Binary)),
):
    _view(f"broadcast_{_plain.name.partition('.')[2]}", Broadcasting, plain=_plain)
