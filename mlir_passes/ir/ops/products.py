"""Sums of products."""

from typing import Any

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
from mlir_passes.ir.axes import (
    Factors,
    Labels,
    Restating,
    Role,
    Shapes,
    labelled,
)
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

    def factors(self, shape: Shapes) -> Factors:
        lhs_batch, rhs_batch, lhs_summed, rhs_summed = self.axes
        left = {axis: place for place, axis in enumerate(lhs_batch + self.lhs_free)}
        right = {axis: place for place, axis in [*enumerate(rhs_batch), *enumerate(self.rhs_free, len(left))]}
        for factor, (own, other) in enumerate(zip(lhs_summed, rhs_summed), self.rank):
            left[own] = right[other] = factor
        return Factors(self.rank, (labelled(len(left), left, 0), labelled(len(right), right, 0)), apart=(0, 1))

    def restated(self, to: Restating) -> dict[str, Any]:
        left, right = to.operands
        batch = [label for label in to.result if label in left and label in right]
        sums = to.places(self.axes[2]), to.places(self.axes[3], 1)
        return {"axes": DotAxes(tuple(map(left.index, batch)), tuple(map(right.index, batch)), *sums)}

    def result_order(self, to: Restating) -> Labels:
        left, right = to.operands
        batch = [label for label in to.result if label in left and label in right]
        return (*batch, *[label for label in left + right if (label in left) != (label in right)])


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

    def factors(self, shape: Shapes) -> Factors:
        axes, rank, kernel, ones = self.axes, self.rank, shape(self.rhs), (1,) * self.rank
        image = dict(zip(axes.input_spatial, axes.output_spatial)) | {axes.input_batch: axes.output_batch}
        weights = {axes.kernel_input_feature: rank, axes.kernel_output_feature: axes.output_feature}
        operands = labelled(rank, image | {axes.input_feature: rank}, 0), labelled(rank, weights, rank + 1)
        roles, steps = (
            dict[int, Role](),
            zip(self.strides or ones, self.lhs_dilation or ones, self.padding or [(0, 0)] * rank),
        )
        for axis, tap, step in zip(axes.output_spatial, axes.kernel_spatial, steps):
            if kernel[tap] != 1 or step != (1, 1, (0, 0)):
                roles |= {axis: Role.WINDOWED, operands[1][tap]: Role.WHOLE}
        if self.feature_groups * self.batch_groups > 1:
            roles |= dict.fromkeys(
                [rank, axes.output_feature, *[axes.output_batch] * (self.batch_groups > 1)], Role.WHOLE
            )
        return Factors(rank, operands, roles, (0,), keeps_rank=True)


class BatchNormInference(Op):
    """The operands after the first are the scale, the offset, the mean and the variance."""

    name = "stablehlo.batch_norm_inference"
    operand: Value = operand_at(0)
    epsilon: float = attribute("epsilon", F32)
    feature_axis: int = attribute("feature_index", INT)

    def factors(self, shape: Shapes) -> Factors:
        operands = tuple(range(self.rank)), *[(self.feature_axis,)] * 4
        return Factors(self.rank, operands, together=(0,), keeps_rank=True)
