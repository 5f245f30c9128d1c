"""Sums of products."""

from mlir_passes.datatypes.attributes import (
    CONV_AXES,
    DOT_AXES,
    F32,
    FLAGS,
    INT,
    INTS,
    PAIRS,
    PRECISION,
    ConvAxes,
    DotAxes,
    Ints,
)
from mlir_passes.datatypes.types import Type
from mlir_passes.ir.values import Op, Value, attribute, operand_at
from mlir_passes.shapes.permutation import other_axes


class Product(Op):
    lhs: Value = operand_at(0)
    rhs: Value = operand_at(1)

    @classmethod
    def describes(cls, operands: list[Value], type_: Type, attrs: tuple) -> bool:
        # Back ends differ on when such a product truncates, and no rule for sums holds across that.
        result = type_.element
        return all(
            x.element.is_inexact <= result.is_inexact and x.element.is_complex <= result.is_complex for x in operands
        )


class DotGeneral(Product):
    """The result's axes are the batch axes, the free axes of `lhs`, then those of `rhs`.

    Its element type may differ from the operands'. A dot that names an algorithm stays opaque.
    """

    name = "stablehlo.dot_general"
    axes: DotAxes = attribute("dot_dimension_numbers", DOT_AXES)
    precision: tuple[str, ...] | None = attribute("precision_config", PRECISION)

    @property
    def lhs_free(self) -> Ints:
        return other_axes(self.lhs.rank, self.axes.lhs_batching_dimensions + self.axes.lhs_contracting_dimensions)

    @property
    def rhs_free(self) -> Ints:
        return other_axes(self.rhs.rank, self.axes.rhs_batching_dimensions + self.axes.rhs_contracting_dimensions)


class Convolution(Product):
    """An attribute that the op leaves out is None: strides and dilations of 1, no padding and no reversal."""

    name = "stablehlo.convolution"
    axes: ConvAxes = attribute("dimension_numbers", CONV_AXES)
    strides: Ints | None = attribute("window_strides", INTS)
    padding: tuple[tuple[int, int], ...] | None = attribute("padding", PAIRS)
    lhs_dilation: Ints | None = attribute("lhs_dilation", INTS)
    rhs_dilation: Ints | None = attribute("rhs_dilation", INTS)
    reversal: tuple[bool, ...] | None = attribute("window_reversal", FLAGS)
    feature_groups: int = attribute("feature_group_count", INT)
    batch_groups: int = attribute("batch_group_count", INT)
    precision: tuple[str, ...] | None = attribute("precision_config", PRECISION)


class BatchNormInference(Op):
    """The operands after the first are the scale, the offset, the mean and the variance."""

    name = "stablehlo.batch_norm_inference"
    operand: Value = operand_at(0)
    epsilon: float = attribute("epsilon", F32)
    feature_axis: int = attribute("feature_index", INT)
