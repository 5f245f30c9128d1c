"""StableHLO ops that read sizes, or take them as operands."""

from typing import Any

from mlir_passes.datatypes.attributes import CONV_AXES, FLAG, FLAGS, GATHER_AXES, INT, INTS, PRECISION, GatherAxes, Ints
from mlir_passes.ir.axes import Factors, Labels, Restating, Shapes
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.movement import BroadcastInDim, Gather, Reshape
from mlir_passes.ir.values import Op, Value, attribute, operand_at


class GetDimensionSize(Op):
    name = "stablehlo.get_dimension_size"
    reads_dynamic_shapes = True
    operand: Value = operand_at(0)
    dimension: int = attribute("dimension", INT)


class TakesSizes(Op):
    reads_dynamic_shapes = True
    operand: Value = operand_at(0)
    # Which operands are vectors of sizes. Where there are several, they have one type.
    size_operands: tuple[int, ...] = (1,)
    # The op that does the same with fixed sizes. Its factors hold for the operands before the sizes.
    fixed: Any = None

    def factors(self, shape: Shapes) -> Factors | None:
        factors: Factors | None = self.fixed and self.fixed.factors(self, shape)
        return factors


class DynamicReshape(TakesSizes):
    name, fixed = "stablehlo.dynamic_reshape", Reshape
    target: Value = operand_at(1)


class DynamicBroadcastInDim(TakesSizes):
    """An axis of the operand is stretched if its size turns out to be 1. It may be empty, even as a splat."""

    name, fixed = "stablehlo.dynamic_broadcast_in_dim", BroadcastInDim
    target: Value = operand_at(1)
    dims: Ints = attribute("broadcast_dimensions", INTS)
    stretched_hint: Ints | None = attribute("known_expanding_dimensions", INTS)
    unstretched_hint: Ints | None = attribute("known_nonexpanding_dimensions", INTS)

    @property
    def splat(self) -> Any:  # type: ignore[override]
        source = self.operands[0]
        return source.splat if isinstance(source, Constant) else None


class DynamicIota(TakesSizes):
    name = "stablehlo.dynamic_iota"
    size_operands = (0,)
    target: Value = operand_at(0)
    dimension: int = attribute("iota_dimension", INT)


class RealDynamicSlice(TakesSizes):
    """Its size operands are the starts, limits and strides."""

    name = "stablehlo.real_dynamic_slice"
    size_operands = (1, 2, 3)


class DynamicPad(TakesSizes):
    """Its size operands are the low, high and interior padding."""

    name = "stablehlo.dynamic_pad"
    size_operands = (2, 3, 4)
    fill: Value = operand_at(1)


class DynamicGather(TakesSizes):
    name, fixed = "stablehlo.dynamic_gather", Gather
    size_operands = (2,)
    indices: Value = operand_at(1)
    axes: GatherAxes = attribute("dimension_numbers", GATHER_AXES)
    indices_are_sorted: bool = attribute("indices_are_sorted", FLAG, False)

    def restated(self, to: Restating) -> dict[str, Any]:
        return Gather.restated(self, to)

    def result_order(self, to: Restating) -> Labels:
        return Gather.result_order(self, to)


class DynamicConv(TakesSizes):
    """Its fields are those of `Convolution`, but the padding is its last operand."""

    name = "stablehlo.dynamic_conv"
    size_operands = (2,)
    axes = attribute("dimension_numbers", CONV_AXES)
    strides = attribute("window_strides", INTS)
    lhs_dilation = attribute("lhs_dilation", INTS)
    rhs_dilation = attribute("rhs_dilation", INTS)
    reversal = attribute("window_reversal", FLAGS)
    feature_groups = attribute("feature_group_count", INT)
    batch_groups = attribute("batch_group_count", INT)
    precision = attribute("precision_config", PRECISION)


def reads_only_sizes(op: Op) -> bool:
    return op.name in (GetDimensionSize.name, "tensor.dim", "shape.shape_of")


def is_shape_assertion(op: Op) -> bool:
    """Whether it is the call with which JAX stops a program unless the first operand is true."""
    return (
        op.name == "stablehlo.custom_call"
        and bool(op.operands)
        and op.operation.attributes["call_target_name"].value == "shape_assertion"
    )


def assertion_message(op: Op) -> str:
    """The text of a shape assertion, in which `{0}` stands for its second operand, and so on."""
    message = op.operation.attributes.get("error_message")
    return "a shape assertion fails" if message is None else message.value
