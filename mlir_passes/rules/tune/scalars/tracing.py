"""Running ops on arrays of symbolic elements. Such an array has the value's shape, with size 1 for the lanes."""

from collections.abc import Sequence
from functools import reduce, singledispatchmethod
from math import prod

import numpy as np

from mlir_passes.analysis.structure.matrices import routine_of
from mlir_passes.ir.graph import Pin
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Reduce, Scatter
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.control import Call, While
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Block, Op, Unsupported, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.optimize.loops.trips import plain_counter
from mlir_passes.rules.tune.scalars import indexing
from mlir_passes.rules.tune.scalars.algebra import Algebra, Entry
from mlir_passes.rules.tune.scalars.lanes import MOVING, BatchAxes
from mlir_passes.rules.tune.scalars.matrices import results_of
from mlir_passes.shapes.permutation import other_axes

_DEEPEST_SOURCE = 6

Arrays = Sequence[np.ndarray]


class Tracer:
    def __init__(self, lanes: BatchAxes, b: Builder) -> None:
        self._lanes, self._b, self._s = lanes, b, Algebra()
        self._arrays: dict[Value, np.ndarray] = {}

    def run(self, op: Op) -> None:
        operands = [self.read(x) for x in op.operands]
        self._s.numerics = self._b.level_at(op)
        results = self._results(op, operands)
        for x, array in zip(op.results, [results] if isinstance(results, np.ndarray) else results, strict=True):
            self._arrays[x] = np.asarray(array, object).reshape(self._lanes.shape_of_one(x))

    def read(self, x: Value) -> np.ndarray:
        """A value from outside the region is seen through what only moves it, or makes it from constants."""
        if x not in self._arrays:
            if self._is_free(x, _DEEPEST_SOURCE, may_move=True):
                self.run(x)  # type: ignore[arg-type]
            else:
                shape, lanes = self._lanes.shape_of_one(x), self._lanes.shape if self._lanes.axes_in(x) else ()
                self._arrays[x] = np.array([Entry(x, place, lanes) for place in np.ndindex(*shape)]).reshape(shape)
        return self._arrays[x]

    def _is_free(self, x: Value, depth: int, may_move: bool = False) -> bool:
        if not (depth and isinstance(x, (*MOVING, Elementwise)) and self._lanes.takes(x)):
            return False
        return (may_move and isinstance(x, MOVING)) or all(self._is_free(each, depth - 1) for each in x.operands)

    def _through(self, block: Block, arguments: Arrays) -> list[np.ndarray]:
        self._arrays.update(zip(block.arguments, arguments))
        for op in block.operations[:-1]:
            if not isinstance(op, Pin):
                self.run(op)
        return [self.read(x) for x in block.returned]

    def _combined(self, body: Block, *elements: Value) -> list[Value]:
        return [array.item() for array in self._through(body, [np.array(x) for x in elements])]

    def _check_rounding(self, op: Op) -> None:
        if not self._b.may_respell(op):
            raise Unsupported("the last bits of a sum of products must stay")

    @singledispatchmethod
    def _results(self, op: Op, operands: Arrays) -> np.ndarray | Arrays:
        routine = routine_of(op)
        assert routine
        self._check_rounding(op)
        a, y = (x.reshape(-1, *x.shape[-2:]) for x in (operands[0], operands[-1]))
        return [np.stack(each) for each in zip(*(results_of(routine, *pair, self._s) for pair in zip(a, y)))]

    @_results.register
    def _constant(self, op: Constant, _: Arrays) -> np.ndarray:
        box: tuple = (*map(slice, self._lanes.shape_of_one(op)), ...)
        return self._numbers(op.array[box], op)

    @_results.register
    def _iota(self, op: Iota, _: Arrays) -> np.ndarray:
        return self._numbers(np.indices(self._lanes.shape_of_one(op))[op.dimension].astype(op.element.dtype), op)

    def _numbers(self, array: np.ndarray, op: Op) -> np.ndarray:
        return np.array([self._s.number(x, op.element) for x in array.flat])

    @_results.register
    def _elementwise(self, op: Elementwise, operands: Arrays) -> np.ndarray:
        elements = zip(*(x.flat for x in np.broadcast_arrays(*operands)))
        return np.array([self._s.apply(type(op), each, op.element, *op.attrs) for each in elements])

    @_results.register
    def _reshape(self, op: mv.Reshape, operands: Arrays) -> np.ndarray:
        return operands[0]

    @_results.register
    def _transpose(self, op: mv.Transpose, operands: Arrays) -> np.ndarray:
        return operands[0].transpose(op.permutation)

    @_results.register
    def _broadcast(self, op: mv.BroadcastInDim, operands: Arrays) -> np.ndarray:
        ordered = operands[0].transpose(np.argsort(op.dims))
        return np.broadcast_to(np.expand_dims(ordered, other_axes(op.rank, op.dims)), self._lanes.shape_of_one(op))

    @_results.register
    def _slice(self, op: mv.Slice, operands: Arrays) -> np.ndarray:
        box: tuple = (*map(slice, *op.attrs), ...)
        return np.asarray(operands[0][box])

    @_results.register
    def _reverse(self, op: mv.Reverse, operands: Arrays) -> np.ndarray:
        return np.flip(operands[0], op.dims)

    @_results.register
    def _concatenate(self, op: mv.Concatenate, operands: Arrays) -> np.ndarray:
        return np.concatenate(operands, op.dimension)

    @_results.register
    def _pad(self, op: mv.Pad, operands: Arrays) -> np.ndarray:
        shape, ranges = self._lanes.shape_of_one(op), op.ranges
        result = np.full(shape, operands[1].item())
        for place, x in np.ndenumerate(operands[0]):
            target = tuple(each[at] for each, at in zip(ranges, place))
            if all(0 <= at < size for at, size in zip(target, shape)):
                result[target] = x
        return result

    @_results.register
    def _dynamic_slice(self, op: mv.DynamicSlice, operands: Arrays) -> np.ndarray:
        starts = {axis: start.item() for axis, start in enumerate(operands[1:])}
        return indexing.sliced(operands[0], starts, self._lanes.shape_of_one(op), self._s)

    @_results.register
    def _update(self, op: mv.DynamicUpdateSlice, operands: Arrays) -> np.ndarray:
        return indexing.updated(operands[0], operands[1], [start.item() for start in operands[2:]], self._s)

    @_results.register
    def _gather(self, op: mv.Gather, operands: Arrays) -> np.ndarray:
        return indexing.gathered(op, operands[0], operands[1], self._lanes.shape_of_one(op), self._s)

    @_results.register
    def _scatter(self, op: Scatter, operands: Arrays) -> np.ndarray:
        x, indices, updates = operands
        return indexing.scattered(op, x, indices, updates, lambda *pair: self._combined(op.body, *pair)[0], self._s)

    @_results.register
    def _reduce(self, op: Reduce, operands: Arrays) -> Arrays:
        self._check_rounding(op)
        count, order = len(op.inputs), (*other_axes(op.operand.rank, op.dims), *op.dims)
        terms = prod(operands[0].shape[axis] for axis in op.dims)
        rows = np.stack([x.transpose(order).reshape(-1, terms) for x in operands[:count]], -1)
        inits = [x.item() for x in operands[count:]]
        totals = [reduce(lambda total, each: self._combined(op.body, *total, *each), row, inits) for row in rows]
        return list(np.array(totals).T)

    @_results.register
    def _dot(self, op: DotGeneral, operands: Arrays) -> np.ndarray:
        self._check_rounding(op)
        s, sides = self._s, []
        if op.element.is_bool:
            raise Unsupported("the product is of booleans")
        for side, (x, free) in enumerate(zip(operands, (op.lhs_free, op.rhs_free))):
            groups = op.axes[side], free, op.axes[2 + side]
            sides.append(x.transpose(sum(groups, ())).reshape([prod(x.shape[i] for i in each) for each in groups]))
        return np.array([reduce(s.add, map(s.multiply, x, y)) for xs, ys in zip(*sides) for x in xs for y in ys])

    @_results.register
    def _loop(self, op: While, operands: Arrays) -> Arrays:
        counter = plain_counter(op)
        assert counter
        for _ in range(counter.trips):
            operands = self._through(op.body, operands)
        return operands

    @_results.register
    def _call(self, op: Call, operands: Arrays) -> Arrays:
        return self._through(op.block.graph.function_bodies[op.callee], operands)
