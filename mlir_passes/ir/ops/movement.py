"""Ops that move, repeat or drop elements and compute nothing."""

from itertools import accumulate
from typing import Any

import numpy as np

from mlir_passes.datatypes.attributes import FLAG, GATHER_AXES, INT, INTS, GatherAxes, Ints
from mlir_passes.datatypes.types import Type
from mlir_passes.ir.axes import (
    Factors,
    Labels,
    Restating,
    Role,
    Shapes,
    axis_for_axis,
    differing,
    indexing_axes,
    labelled,
    window_dims,
)
from mlir_passes.ir.lazy import lazy
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.values import Op, Value, attribute, operand_at
from mlir_passes.shapes.permutation import inverse, other_axes
from mlir_passes.shapes.reshape import reshape_groups


class Reshape(Op):
    name = "stablehlo.reshape"
    is_simple = True
    operand: Value = operand_at(0)

    def factors(self: Any, shape: Shapes) -> Factors:
        old, new = shape(self.operand), shape(self)
        known, roles = {}, dict.fromkeys(range(len(new) + len(old)), Role.REGROUPED)
        for sources, targets in reshape_groups(old, new):
            if sources and targets:
                known[sources[0]] = targets[0]
            if len(sources) == len(targets) == 1:
                del roles[targets[0]]
        return Factors(len(new), (labelled(len(old), known, len(new)),), roles, (0,))


class Transpose(Op):
    name = "stablehlo.transpose"
    is_simple = True
    operand: Value = operand_at(0)
    permutation: Ints = attribute("permutation", INTS)

    def factors(self, shape: Shapes) -> Factors:
        return Factors(self.rank, (inverse(self.permutation),), together=(0,))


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

    def factors(self: Any, shape: Shapes) -> Factors:
        old, new = shape(self.operand), shape(self)
        known = {axis: place for axis, place in enumerate(self.dims) if old[axis] != 1 or new[place] == 1}
        return Factors(len(new), (labelled(len(old), known, len(new)),), together=(0,))


class Reverse(Op):
    name = "stablehlo.reverse"
    operand: Value = operand_at(0)
    dims: Ints = attribute("dimensions", INTS)

    def factors(self, shape: Shapes) -> Factors:
        return axis_for_axis(self, 1, self.dims, Role.WINDOWED)

    def restated(self, to: Restating) -> dict[str, Any]:
        return {"dims": to.places(self.dims)}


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

    def factors(self, shape: Shapes) -> Factors:
        return axis_for_axis(self, 1, differing(shape(self), shape(self.operand)), Role.WINDOWED)

    def restated(self, to: Restating) -> dict[str, Any]:
        starts, limits, strides = self.attrs
        return {"starts": to.per_axis(starts, 0), "limits": to.per_axis(limits), "strides": to.per_axis(strides, 1)}


class Concatenate(Op):
    name = "stablehlo.concatenate"
    dimension: int = attribute("dimension", INT)

    @lazy
    def offsets(self) -> Ints:
        """Where each operand starts on the joined axis, and where the last one ends. Sizes must be static."""
        axis = self.dimension
        return tuple(accumulate([x.type.shape[axis] for x in self.operands], initial=0))

    def factors(self, shape: Shapes) -> Factors:
        return axis_for_axis(self, len(self.operands), [self.dimension], Role.WINDOWED)

    def restated(self, to: Restating) -> dict[str, Any]:
        return {"dimension": to.result.index(self.dimension)}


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

    def factors(self, shape: Shapes) -> Factors:
        return axis_for_axis(self, 1, [axis for axis, each in enumerate(zip(*self.attrs)) if any(each)], Role.WINDOWED)

    def restated(self, to: Restating) -> dict[str, Any]:
        return {name: to.per_axis(amounts, 0) for name, amounts in zip(self.field_names, self.attrs)}


class DynamicSlice(Op):
    name = "stablehlo.dynamic_slice"
    operand: Value = operand_at(0)
    starts: list[Value] = operand_at(slice(1, None))
    sizes: Ints = attribute("slice_sizes", INTS)

    def factors(self, shape: Shapes) -> Factors:
        return axis_for_axis(self, 1, differing(shape(self), shape(self.operand)), Role.INDEXED)

    def restated(self, to: Restating) -> dict[str, Any]:
        return {"sizes": to.per_axis(self.sizes)}


class DynamicUpdateSlice(Op):
    name = "stablehlo.dynamic_update_slice"
    operand: Value = operand_at(0)
    update: Value = operand_at(1)
    starts: list[Value] = operand_at(slice(2, None))

    def factors(self, shape: Shapes) -> Factors:
        return axis_for_axis(self, 2, differing(shape(self), shape(self.update)), Role.INDEXED)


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

    def factors(self: Any, shape: Shapes) -> Factors:
        axes, old, new = self.axes, shape(self.operand), shape(self)
        listed = dict(zip(other_axes(self.indices.rank, [axes.index_vector_dim]), other_axes(len(new), axes[0])))
        windows = window_dims(self)
        paired = {axis: listed[source] for axis, source in zip(*axes[2:4])}
        operand, vector = labelled(len(old), windows | paired, len(new)), len(new) + len(old)
        roles = {place: Role.WINDOWED for axis, place in windows.items() if old[axis] != new[place]}
        roles |= {operand[axis]: Role.INDEXED for axis in axes.collapsed_slice_dims + axes.start_index_map}
        indices = tuple([listed.get(axis, vector) for axis in range(self.indices.rank)])
        return Factors(len(new), (operand, indices), roles | {vector: Role.WHOLE}, apart=(0, 1))

    def restated(self: Any, to: Restating) -> dict[str, Any]:
        vector, sizes = self.rank + self.operand.rank, dict(zip(to.result, to.shape))
        axes = GatherAxes(*indexing_axes(to, to.operands[1], vector, to.result, self.axes.start_index_map))
        window = tuple([1 if label in to.operands[1] else sizes.get(label, 1) for label in to.operands[0]])
        return {"axes": axes, "sizes": window, "indices_are_sorted": False}

    def result_order(self: Any, to: Restating) -> Labels:
        operand, indices = to.operands[:2]
        windows = (label for label in operand if label in to.result and label not in indices)
        listed = (label for label in indices if label in to.result)
        return tuple([next(listed if label in indices else windows) for label in to.result])


def unmoved(x: Value) -> Value:
    """The value whose elements `x` only rearranges or repeats."""
    while isinstance(x, Reshape | Transpose | BroadcastInDim):
        x = x.operand
    return x
