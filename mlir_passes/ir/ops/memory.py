"""MHLO's ops on physical layouts, which XLA's import of HLO leaves among StableHLO ops."""

from mlir_passes.datatypes.attributes import AXIS_ORDER, VERBATIM, Ints
from mlir_passes.ir.values import Op, Value, attribute, operand_at


class Copy(Op):
    name = "mhlo.copy"
    operand: Value = operand_at(0)


class Bitcast(Op):
    """The operand's memory, read as the result's type. Its layouts say what it computes, so they are no hints."""

    name = "mhlo.bitcast"
    operand: Value = operand_at(0)
    source_layout: Ints | None = attribute("source_layout", AXIS_ORDER)
    result_layout: Ints | None = attribute("result_layout", AXIS_ORDER)
    xla_shape: str | None = attribute("xla_shape", VERBATIM)
