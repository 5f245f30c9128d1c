"""Evenly spaced elements of a value, picked with slices, reshapes, reverses, transposes and broadcasts."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from mlir_passes.datatypes.types import Shape
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.movement import spread, take
from mlir_passes.shapes.permutation import inverse, is_identity, other_axes
from mlir_passes.shapes.reshape import without_unit_dims
from mlir_passes.shapes.strided import Run, box_of_runs


class View(NamedTuple):
    """Slice `source` to `box`, reshape to `grid`, reverse, move axes by `dims` into `loops`, and reshape to `shape`."""

    source: Shape
    box: list[range]
    grid: Shape
    reversed_axes: list[int]
    dims: dict[int, int]
    loops: Shape
    shape: Shape

    @property
    def box_shape(self) -> Shape:
        return tuple(map(len, self.box))

    @property
    def repeats(self) -> bool:
        return prod(self.loops) > prod(self.grid)

    @property
    def op_count(self) -> int:
        moves = self.repeats or not is_identity(self._placement)
        changes = (self.source != self.box_shape, self.box_shape != self.grid, moves, self.loops != self.shape)
        return sum(changes) + bool(self.reversed_axes)

    @property
    def _placement(self) -> list[int]:
        """Where each axis of the grid goes, if nothing repeats."""
        unit_axes = iter(other_axes(len(self.loops), self.dims.values()))
        return [self.dims[axis] if axis in self.dims else next(unit_axes) for axis in range(len(self.grid))]

    def read(self, b: Builder, x: Value) -> Value:
        grid = b.reverse(b.reshape(take(b, x, self.box), self.grid), self.reversed_axes)
        moved = spread(b, grid, self.loops, self.dims) if self.repeats else b.transpose(grid, inverse(self._placement))
        return b.reshape(moved, self.shape)

    def in_source_order(self, b: Builder, x: Value) -> Value:
        """The box whose view is `x`. Nothing repeats."""
        grid = b.transpose(b.reshape(x, self.loops), self._placement)
        return b.reshape(b.reverse(grid, self.reversed_axes), self.box_shape)


def find_view(source: Shape, first: int, axes: Sequence[Sequence[Run]]) -> View | None:
    """The view that starts at the row-major index `first` and has these loops on each axis; None if no slice fits."""
    shape = tuple([prod(run.size for run in runs) for runs in axes])
    runs = [run for runs in axes for run in runs or [Run(1, 0)]]
    order = sorted((dim for dim, run in enumerate(runs) if run.stride), key=lambda dim: -abs(runs[dim].stride))
    lowest = first + sum((size - 1) * stride for size, stride in runs if stride < 0)
    box = box_of_runs(source, lowest, [Run(runs[dim].size, abs(runs[dim].stride)) for dim in order])
    if box is None:
        return None
    grid, loops = tuple(map(len, box)), tuple([run.size for run in runs])
    repeats = prod(shape) > prod(grid)
    if not repeats and order == sorted(order):
        if all(runs[dim].stride > 0 for dim in order):
            return View(source, box, shape, [], {}, shape, shape)
        grid = loops
    sizes = tuple([loops[dim] for dim in order])
    if without_unit_dims(grid) != sizes or len(grid) > len(loops) or (len(grid) < len(loops) and not repeats):
        grid = sizes if repeats else (1,) * (len(loops) - len(sizes)) + sizes
    dims = dict(zip([axis for axis, size in enumerate(grid) if size != 1], order))
    return View(source, box, grid, [axis for axis, dim in dims.items() if runs[dim].stride < 0], dims, loops, shape)
