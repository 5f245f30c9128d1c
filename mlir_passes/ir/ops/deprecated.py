"""Ops that StableHLO has dropped from its specification, and that exporters still emit."""

from mlir_passes.datatypes.attributes import INT, INTS, PRECISION, VERBATIM, Ints
from mlir_passes.ir.values import Op, Value, attribute, operand_at


class Dot(Op):
    name = "stablehlo.dot"
    reads_dynamic_shapes = True
    precision: tuple[str, ...] | None = attribute("precision_config", PRECISION)


class Broadcast(Op):
    name = "stablehlo.broadcast"
    operand: Value = operand_at(0)
    sizes: Ints = attribute("broadcast_sizes", INTS)


class Einsum(Op):
    name = "stablehlo.einsum"
    config: str = attribute("einsum_config", VERBATIM)


class UnaryEinsum(Op):
    name = "stablehlo.unary_einsum"
    config: str = attribute("einsum_config", VERBATIM)


class TorchIndexSelect(Op):
    name = "stablehlo.torch_index_select"
    dim: int = attribute("dim", INT)
    batch_dims: int = attribute("batch_dims", INT)
