"""The arith ops that compute sizes. Their integers are signless, and are read as signed."""

import numpy as np

from mlir_passes.bindings.dense import read_dense
from mlir_passes.datatypes.attributes import INT, VERBATIM
from mlir_passes.datatypes.types import Type
from mlir_passes.ir.lazy import lazy
from mlir_passes.ir.values import Op, Value, attribute, operand_at

MAY_WRAP = "#arith.overflow<none>"


class Upstream(Op):
    """An op of the tensor, shape or arith dialect. A program that has none must not gain one."""

    reads_dynamic_shapes = True
    operand: Value = operand_at(0)


class ArithConstant(Upstream):
    """Not a constant to the rules for StableHLO, which would answer with ops that cannot hold an `index`."""

    name = "arith.constant"
    holds_data = True

    @lazy
    def data(self) -> np.ndarray | None:
        """The elements, or None if they are elided."""
        if self.type.is_tensor:
            return read_dense(self.operation, self.attrs[0], self.type)
        return np.array(self.attrs[0].value)


class Wrapping(Upstream):
    overflow: str = attribute("overflowFlags", VERBATIM, MAY_WRAP)

    @classmethod
    def describes(cls, operands: list[Value], type_: Type, attrs: tuple) -> bool:
        return attrs[0] == MAY_WRAP


class AddI(Wrapping):
    name = "arith.addi"


class SubI(Wrapping):
    name = "arith.subi"


class MulI(Wrapping):
    name = "arith.muli"


class Division(Upstream):
    """Dividing by zero is undefined."""


class DivSI(Division):
    name = "arith.divsi"


class DivUI(Division):
    name = "arith.divui"


class FloorDivSI(Division):
    name = "arith.floordivsi"


class RemSI(Upstream):
    name = "arith.remsi"


class RemUI(Upstream):
    name = "arith.remui"


class MaxSI(Upstream):
    name = "arith.maxsi"


class MinSI(Upstream):
    name = "arith.minsi"


class AndI(Upstream):
    name = "arith.andi"


class OrI(Upstream):
    name = "arith.ori"


class CmpI(Upstream):
    name = "arith.cmpi"
    predicate: int = attribute("predicate", INT)

    @property
    def direction(self) -> str:
        return ("EQ", "NE", "LT", "LE", "GT", "GE", "LT", "LE", "GT", "GE")[self.predicate]

    @property
    def is_unsigned(self) -> bool:
        return self.predicate >= 6


class ArithSelect(Upstream):
    name = "arith.select"


class IndexCast(Upstream):
    name = "arith.index_cast"


class ExtSI(Upstream):
    name = "arith.extsi"


class TruncI(Wrapping):
    name = "arith.trunci"
