"""The batch axes of a region, and which ops keep its positions apart."""

from math import prod

from mlir_passes.analysis.factors import factors_of
from mlir_passes.analysis.structure.matrices import CHOLESKY, LU, SOLVE, routine_of
from mlir_passes.datatypes.types import Shape
from mlir_passes.ir.axes import window_dims
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.graph import Pin
from mlir_passes.ir.ops.combining import Combining, Reduce, Scatter
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.control import Call, While
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import (
    BroadcastInDim,
    Concatenate,
    DynamicSlice,
    DynamicUpdateSlice,
    Gather,
    Pad,
    Reshape,
    Reverse,
    Slice,
    Transpose,
)
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Block, Op, Value
from mlir_passes.rules.optimize.loops.trips import plain_counter

_MOST_ELEMENTS, _MOST_TRIPS = 256, 8
MOVING = (Reshape, Transpose, BroadcastInDim, Slice, Reverse, Concatenate, Pad, Constant, Iota)
_TRACED = (*MOVING, Elementwise, DynamicSlice, DynamicUpdateSlice, Gather, Scatter, Reduce, DotGeneral)


class BatchAxes:
    """A value has the lanes where its shape first has their sizes in a row. One that has none is the same in all."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self._axes: dict[Shape, range] = {}
        self._taken: dict[Op, bool] = {}

    def axes_in(self, x: Value) -> range:
        shape, count = x.type.shape, len(self.shape)
        if shape not in self._axes:
            starts = (start for start in range(len(shape)) if shape[start : start + count] == self.shape)
            self._axes[shape] = next((range(start, start + count) for start in starts), range(0))
        return self._axes[shape]

    def shape_of_one(self, x: Value) -> Shape:
        axes = self.axes_in(x)
        return tuple(1 if axis in axes else size for axis, size in enumerate(x.shape))

    def is_small(self, x: Value) -> bool:
        is_usual = x.type.is_regular and x.type.is_tensor and not is_narrow(x.element)
        return is_usual and 0 < prod(self.shape_of_one(x)) <= _MOST_ELEMENTS

    def takes(self, op: Op) -> bool:
        """Whether its results can be worked out element by element, for all lanes at once."""
        if op not in self._taken:
            # A function that calls itself stays out.
            self._taken[op] = False
            self._taken[op] = not op.notes and all(map(self.is_small, (*op.results, *op.operands))) and self._fits(op)
        return self._taken[op]

    def _fits(self, op: Op) -> bool:
        if isinstance(op, Constant):
            return not op.is_resource and (op.splat is not None or not self.axes_in(op))
        if isinstance(op, Iota):
            return op.dimension not in self.axes_in(op)
        if isinstance(op, While):
            counter = plain_counter(op)
            return counter is not None and counter.trips <= _MOST_TRIPS and self._takes_all(op.body)
        if isinstance(op, Call):
            body = op.block.graph.function_bodies.get(op.callee)
            return body is not None and len(op.operation.attributes) == 1 and self._takes_all(body)
        if routine := routine_of(op):
            places = {self.axes_in(x) for x in (*op.results, *op.operands)}
            is_apart = len(places) == 1 and places.pop().stop <= op.operands[0].rank - 2
            return routine.name in (CHOLESKY, SOLVE, LU) and (is_apart or not self.shape)
        if isinstance(op, Combining) and not (self._takes_all(op.body) and _keeps_its_types(op)):
            return False
        if isinstance(op, Scatter) and (op.several_results or not _has_single_places(op)):
            return False
        if isinstance(op, DotGeneral) and not op.lhs.element is op.rhs.element is op.element:
            return False
        return self._keeps_lanes(op)

    def _takes_all(self, block: Block) -> bool:
        is_whole = all(self.takes(op) for op in block.operations[:-1] if not isinstance(op, Pin))
        return is_whole and all(map(self.is_small, block.returned)) and block.terminator.name.endswith(".return")

    def _keeps_lanes(self, op: Op) -> bool:
        factors, wanted = factors_of(op) if isinstance(op, _TRACED) else None, list(self.axes_in(op.results[0]))
        if factors is None:
            return False
        has_lanes = [bool(self.axes_in(x)) for x in op.operands]
        for index, x in enumerate(op.operands):
            link = factors.links(index)
            if has_lanes[index]:
                if [link.get(axis) for axis in self.axes_in(x)] != wanted:
                    return False
            elif (
                wanted
                and x.rank
                and not (
                    (index in factors.apart or isinstance(op, BroadcastInDim)) and set(wanted).isdisjoint(link.values())
                )
            ):
                return False
        return any(has_lanes) or not wanted or isinstance(op, BroadcastInDim)


def _keeps_its_types(op: Combining) -> bool:
    return all(x.element is y.element for x, y in zip(op.results, op.operands))


def _has_single_places(op: Scatter) -> bool:
    dims = window_dims(op)
    return all(axis not in dims or op.updates.shape[dims[axis]] == 1 for axis in op.axes.scatter_dims_to_operand_dims)
