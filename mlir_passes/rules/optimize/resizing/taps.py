"""A value read as a resampling of another, along each axis by itself, and built again from that."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import I32
from mlir_passes.ir.ops.elementwise import Add, Multiply, Subtract
from mlir_passes.ir.ops.movement import Gather, Reshape
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.constants import stored_elements, stored_shape
from mlir_passes.rules.common.lookups import looked_up, lookup_axis
from mlir_passes.rules.common.sums import FULL_PRECISION
from mlir_passes.shapes.reshape import without_unit_dims

# Bicubic interpolation has 4 taps, and takes 12 ops from a gather to the result.
_MOST_TAPS, _DEEPEST, _LONGEST_AXIS, _LARGEST_MATRIX = 8, 16, 1 << 16, 1 << 16
# To gather along the last axis, and weigh, takes this share of the time to find a slice.
_LAST_AXIS_SHARE = 0.9

# For each list of places along an axis, the weight of each.
Taps = Mapping[tuple[int, ...], np.ndarray]


@dataclass(frozen=True)
class Resampling:
    """`scale * source`, with the taps applied. Axes of size 1 are not counted."""

    source: Value
    taps: Mapping[int, Taps]
    scale: float = 1

    def built(self, b: Builder) -> Value:
        """Without axes of size 1. The last axis is slow to gather along, so it goes while the others are short."""
        x, scale = b.reshape(self.source, without_unit_dims(self.source.shape)), self.scale
        for axis in sorted(self.taps, key=lambda axis: (_length(self.taps[axis]) >= x.shape[axis], -axis)):
            x, scale = _applied(x, axis, _scaled(self.taps[axis], scale), b), 1
        return x


def wide_axes(x: Value) -> list[int]:
    return [axis for axis, size in enumerate(x.shape) if size != 1]


def resampling_of(x: Value) -> Resampling | None:
    return _Reader().read(x, _DEEPEST)


class _Reader(dict[Value, Resampling | None]):
    def read(self, x: Value, depth: int) -> Resampling | None:
        if x not in self:
            is_linear = isinstance(x, Add | Subtract | Multiply | Reshape | Gather) and x.is_static
            self[x] = self._of_op(x, depth - 1) if depth and is_linear else None
        return self[x]

    def _of_op(self, op: Value, depth: int) -> Resampling | None:
        if isinstance(op, Gather):
            return self._of_gather(op, depth)
        if isinstance(op, Reshape):
            is_alike = without_unit_dims(op.shape) == without_unit_dims(op.operand.shape)
            return self.read(op.operand, depth) if is_alike else None
        if isinstance(op, Multiply):
            inner = self.read(op.lhs, depth) if op.rhs.is_constant else None
            return inner and _weighted(inner, op.rhs)
        assert isinstance(op, Add | Subtract)
        first = self.read(op.lhs, depth)
        second = first and self.read(op.rhs, depth)
        if not first or not second:
            return None
        return _sum(first, replace(second, scale=-second.scale) if isinstance(op, Subtract) else second)

    def _of_gather(self, op: Gather, depth: int) -> Resampling | None:
        x, indices, axis = op.operand, op.indices, lookup_axis(op)
        if axis is None or not indices.is_constant or len(wide_axes(indices)) != 1 or indices.size > _LONGEST_AXIS:
            return None
        if not op.size or not 1 < x.shape[axis] <= I32.highest:
            return None
        taken = [min(max(place, 0), x.shape[axis] - 1) for place in indices.array.ravel().tolist()]
        inner, axis = self.read(x, depth), wide_axes(x).index(axis)
        if inner is None or axis in inner.taps:
            inner = Resampling(x, {})
        return replace(inner, taps={**inner.taps, axis: {tuple(taken): np.ones(indices.size)}})


def _weighted(inner: Resampling, weights: Value) -> Resampling | None:
    varying = [axis for axis, size in enumerate(stored_shape(weights)) if size != 1]
    axis = wide_axes(weights).index(varying[0]) if varying else None
    if len(varying) > 1 or (varying and axis not in inner.taps):
        return None
    factors = stored_elements(weights).astype(np.float64).ravel()
    if not np.isfinite(factors).all():
        return None
    if axis is None:
        return replace(inner, scale=inner.scale * factors.item())
    return replace(inner, taps={**inner.taps, axis: _scaled(inner.taps[axis], factors)})


def _sum(first: Resampling, second: Resampling) -> Resampling | None:
    """It is separable if they differ along one axis alone."""
    if first.source is not second.source or first.taps.keys() != second.taps.keys():
        return None
    differing = [axis for axis in first.taps if not _are_equal(first.taps[axis], second.taps[axis])]
    if len(differing) != 1:
        return None
    (axis,) = differing
    one, other = _scaled(first.taps[axis], first.scale), _scaled(second.taps[axis], second.scale)
    taps = one | {places: weights + one.get(places, 0) for places, weights in other.items()}
    return Resampling(first.source, {**first.taps, axis: taps}) if len(taps) <= _MOST_TAPS else None


def _are_equal(one: Taps, other: Taps) -> bool:
    return one.keys() == other.keys() and all(np.array_equal(one[places], other[places]) for places in one)


def _scaled(taps: Taps, factors: float | np.ndarray) -> dict[tuple[int, ...], np.ndarray]:
    return {places: weights * factors for places, weights in taps.items()}


def _length(taps: Taps) -> int:
    return len(next(iter(taps)))


def _applied(x: Value, axis: int, taps: Taps, b: Builder) -> Value:
    size, length, figures = x.shape[axis], _length(taps), b.figures
    is_dot_faster = 2 * size / figures.dot_rate < _LAST_AXIS_SHARE * figures.gather_slice
    if axis == x.rank - 1 and len(taps) > 1 and is_dot_faster and size * length <= _LARGEST_MATRIX:
        matrix = np.zeros((size, length))
        for places, weights in taps.items():
            matrix[places, np.arange(length)] += weights
        summed = DotAxes((), (), (axis,), (0,))
        return b.dot_general(x, b.constant(matrix, x.element), summed, x.element, FULL_PRECISION)
    terms = []
    for places, weights in taps.items():
        taken = looked_up(b, x, b.constant(np.array(places), I32), axis)
        terms.append(b.multiply(taken, b.broadcast(b.constant(weights, x.element), taken.shape, [axis])))
    return reduce(b.add, terms)
