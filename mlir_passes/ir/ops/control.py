"""Control flow, tuples and random draws."""

from mlir_passes.datatypes.attributes import INT32, VERBATIM, enum_codec
from mlir_passes.ir.values import Block, Op, Value, attribute, operand_at, region_at


class ControlFlow(Op):
    takes_any_type = reads_dynamic_shapes = captures = True


class While(ControlFlow):
    name = "stablehlo.while"
    cond: Block = region_at(0)
    body: Block = region_at(1)


class If(ControlFlow):
    name = "stablehlo.if"
    pred: Value = operand_at(0)


class Case(ControlFlow):
    name = "stablehlo.case"
    index: Value = operand_at(0)


class Call(Op):
    name = "func.call"
    is_pure = False
    takes_any_type = reads_dynamic_shapes = True
    callee: str = attribute("callee", VERBATIM)


class Tuple(Op):
    name = "stablehlo.tuple"
    takes_any_type = reads_dynamic_shapes = True


class GetTupleElement(Op):
    name = "stablehlo.get_tuple_element"
    takes_any_type = reads_dynamic_shapes = True
    operand: Value = operand_at(0)
    index: int = attribute("index", INT32)


class Rng(Op):
    name = "stablehlo.rng"
    is_pure = False
    distribution: str = attribute("rng_distribution", enum_codec("rng_distribution"))
