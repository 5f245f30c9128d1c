"""Ops that move, repeat or drop elements and compute nothing."""

from itertools import accumulate
from typing import Any

import numpy as np

from mlir_passes.datatypes.attributes import FLAG, GATHER_AXES, INT, INTS, GatherAxes, Ints
from mlir_passes.datatypes.types import Type
from mlir_passes.ir.lazy import lazy
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.values import Op, Value, attribute, operand_at


class Reshape(Op):
    name = "stablehlo.reshape"
    is_simple = True
    operand: Value = operand_at(0)


class Transpose(Op):
    name = "stablehlo.transpose"
    is_simple = True
    operand: Value = operand_at(0)
    permutation: Ints = attribute("permutation", INTS)


class BroadcastInDim(Op):
    """Axis `i` of the operand becomes axis `dims[i]` of the result. `dims` need not be sorted."""

    name = "stablehlo.broadcast_in_dim"
    is_simple = True
    operand: Value = operand_at(0)
    dims: Ints = attribute("broadcast_dimensions", INTS)

    @property
    def is_constant(self) -> bool:  # type: ignore[override]
        return isinstance(self.operands[0], Constant)

    @property
    def splat(self) -> Any:  # type: ignore[override]
        source = self.operands[0]
        return source.splat if isinstance(source, Constant) and self.type.size else None

    @property
    def array(self) -> np.ndarray:
        return self.applied_to(self.operand.array) if self.is_constant else super().array

    def applied_to(self, array: np.ndarray) -> np.ndarray:
        """The broadcast of `array`, as a view."""
        new_axes = [axis for axis in range(self.rank) if axis not in self.dims]
        ordered = array.transpose(sorted(range(array.ndim), key=self.dims.__getitem__))
        return np.broadcast_to(np.expand_dims(ordered, new_axes), self.shape)


class Reverse(Op):
    name = "stablehlo.reverse"
    operand: Value = operand_at(0)
    dims: Ints = attribute("dimensions", INTS)


class Slice(Op):
    name = "stablehlo.slice"
    operand: Value = operand_at(0)
    starts: Ints = attribute("start_indices", INTS)
    limits: Ints = attribute("limit_indices", INTS)
    strides: Ints = attribute("strides", INTS)

    @property
    def ranges(self) -> list[range]:
        """The indices that it takes on each axis."""
        return list(map(range, *self.attrs))


class Concatenate(Op):
    name = "stablehlo.concatenate"
    dimension: int = attribute("dimension", INT)

    @lazy
    def offsets(self) -> Ints:
        """Where each operand starts on the joined axis, and where the last one ends. Sizes must be static."""
        axis = self.dimension
        return tuple(accumulate([x.type.shape[axis] for x in self.operands], initial=0))


class Pad(Op):
    name = "stablehlo.pad"
    operand: Value = operand_at(0)
    fill: Value = operand_at(1)
    low: Ints = attribute("edge_padding_low", INTS)
    high: Ints = attribute("edge_padding_high", INTS)
    interior: Ints = attribute("interior_padding", INTS)

    @property
    def ranges(self) -> list[range]:
        """Where the operand's elements land on each axis, which is outside the result under a negative edge."""
        axes = zip(self.operands[0].type.shape, self.low, self.interior)
        return [range(low, low + size * (gap + 1), gap + 1) for size, low, gap in axes]


class DynamicSlice(Op):
    name = "stablehlo.dynamic_slice"
    operand: Value = operand_at(0)
    starts: list[Value] = operand_at(slice(1, None))
    sizes: Ints = attribute("slice_sizes", INTS)


class DynamicUpdateSlice(Op):
    name = "stablehlo.dynamic_update_slice"
    operand: Value = operand_at(0)
    update: Value = operand_at(1)
    starts: list[Value] = operand_at(slice(2, None))


class Gather(Op):
    name = "stablehlo.gather"
    operand: Value = operand_at(0)
    indices: Value = operand_at(1)
    axes: GatherAxes = attribute("dimension_numbers", GATHER_AXES)
    sizes: Ints = attribute("slice_sizes", INTS)
    indices_are_sorted: bool = attribute("indices_are_sorted", FLAG, False)

    @classmethod
    def describes(cls, operands: list[Value], type_: Type, attrs: tuple) -> bool:
        return not operands[1].element.is_bool


def unmoved(x: Value) -> Value:
    """The value whose elements `x` only rearranges or repeats."""
    while isinstance(x, Reshape | Transpose | BroadcastInDim):
        x = x.operand
    return x
