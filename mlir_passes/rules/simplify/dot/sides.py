"""A dot as two operands that play the same part, so that a rule is written once for both."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from mlir_passes.datatypes.attributes import DotAxes, Ints
from mlir_passes.datatypes.types import Shape, tensor_type
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.shapes.permutation import other_axes, permute


class Side(NamedTuple):
    value: Value
    batch: Ints
    summed: Ints
    is_rhs: bool

    @property
    def free(self) -> Ints:
        return other_axes(self.value.rank, self.batch + self.summed)

    def reading(self, value: Value, new_axis: Sequence[int] | None = None) -> "Side":
        """The side with another operand, in which axis `i` of the present one is `new_axis[i]`."""
        if new_axis is None:
            return Side(value, self.batch, self.summed, self.is_rhs)
        return Side(value, permute(new_axis, self.batch), permute(new_axis, self.summed), self.is_rhs)


def sides_of(dot: DotGeneral, first: Value | None = None) -> tuple[Side, Side]:
    """The two sides, from left to right or starting with the one that reads `first`."""
    lhs_batch, rhs_batch, lhs_summed, rhs_summed = dot.axes
    lhs, rhs = Side(dot.lhs, lhs_batch, lhs_summed, False), Side(dot.rhs, rhs_batch, rhs_summed, True)
    return (lhs, rhs) if first is None or first is dot.lhs else (rhs, lhs)


def in_order(one: Side, other: Side) -> tuple[Side, Side]:
    return (other, one) if one.is_rhs else (one, other)


def result_shape(lhs: Side, rhs: Side) -> Shape:
    return permute(lhs.value.shape, lhs.batch + lhs.free) + permute(rhs.value.shape, rhs.free)


def result_axes(dot: DotGeneral, side: Side) -> dict[int, int]:
    """Where each batch or free axis of one side is in the result."""
    return dot.factors(attrgetter("shape")).links(side.is_rhs)


def rebuild(b: Builder, dot: DotGeneral, lhs: Side, rhs: Side, shape: Shape | None = None) -> Value:
    """A dot with the element type of `dot`, in which each side keeps its precision."""
    axes = DotAxes(lhs.batch, rhs.batch, lhs.summed, rhs.summed)
    precision = dot.precision[::-1] if dot.precision and lhs.is_rhs else dot.precision
    type_ = tensor_type(result_shape(lhs, rhs) if shape is None else shape, dot.element)
    return b.op(DotGeneral, (lhs.value, rhs.value), type_, axes, precision)
