"""The builder for a program with dynamic sizes. It takes their stand-ins in a shape, and builds ops that read them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mlir_passes.analysis.sizes.scope import Sizes
from mlir_passes.analysis.sizes.stand_ins import shape_of, stand_ins_at
from mlir_passes.datatypes.types import Type, tensor_type
from mlir_passes.ir.ops.constant import Iota
from mlir_passes.ir.ops.dynamic import DynamicGather, RealDynamicSlice
from mlir_passes.ir.ops.movement import BroadcastInDim, DynamicSlice, Gather, Reshape, Slice
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.sizing import Sizing, type_of


class DynamicBuilder(Builder):
    def op(
        self, view: type[Op], operands: Sequence[Value], type_: Type | Sequence[Type], *attrs: Any, regions: Any = ()
    ) -> Any:
        if not isinstance(type_, Type):
            types = [type_of(sizes, each.element) if (sizes := self._sizes(each)) else each for each in type_]
            return super().op(view, operands, types, *attrs, regions=regions)
        if not (sizes := self._sizes(type_)):
            return super().op(view, operands, type_, *attrs, regions=regions)
        sizing, stated = Sizing(self.anchor, self, in_stablehlo=True), type_of(sizes, type_.element)
        if view is Reshape:
            return sizing.reshape(operands[0], sizes)
        if view is BroadcastInDim:
            return sizing.broadcast(operands[0], sizes, attrs[0])
        if view is Iota:
            return sizing.iota(sizes, attrs[0], stated)
        if view is Slice:
            return self._slice(operands[0], type_, attrs, sizing)
        if view is Gather and (window := self._sizes(tensor_type(attrs[1], type_.element))):
            return super().op(DynamicGather, (*operands, sizing.vector(window)), stated, attrs[0], attrs[2])
        if view is DynamicSlice:
            raise Unsupported("a window at a run-time place cannot have a dynamic size")
        return super().op(view, operands, stated, *attrs, regions=regions)

    def filled(self, value: Any, type_: Type) -> Value:
        if not self._sizes(type_):
            return super().filled(value, type_)
        return self.broadcast(self.scalar(value, type_.element), type_.shape)

    def dense(self, data: np.ndarray, type_: Type) -> Value:
        if not self._sizes(type_):
            return super().dense(data, type_)
        return self.broadcast(super().dense(data, tensor_type((), type_.element)), type_.shape)

    def _sizes(self, type_: Type) -> Sizes | None:
        """None unless the type holds a stand-in."""
        return stand_ins_at(self.anchor).sizes(type_.shape) if type_.is_regular else None

    def _slice(self, x: Value, type_: Type, box: tuple, sizing: Sizing) -> Value:
        if shape_of(x) == type_.shape:
            return x
        starts, limits, strides = box
        stand_ins = stand_ins_at(self.anchor)
        ends = sizing.vector(stand_ins.sizes(limits) or limits)
        vectors = sizing.constant(starts, ends.type), ends, sizing.constant(strides, ends.type)
        stated = type_of(stand_ins.sizes(type_.shape) or (), type_.element)
        result: Value = super().op(RealDynamicSlice, (x, *vectors), stated)
        return result
