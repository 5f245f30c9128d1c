"""The index vectors of a gather or scatter, read as one small tensor for each axis of the operand."""

from dataclasses import dataclass

import numpy as np

from mlir_passes.datatypes.attributes import Ints
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Gather
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.movement import varying_axes

# What may make indices whose components can be told apart.
Joined = Concatenate | Constant


@dataclass(frozen=True)
class Component:
    """It varies along `dims` of the indices, which have these `sizes`. So do the long axes of `source`."""

    source: Value | np.ndarray
    dims: Ints
    sizes: Ints

    def counts_to(self, size: int) -> bool:
        """Whether it is 0, 1, ... up to this size."""
        source = self.source
        if self.sizes != ((size,) if size != 1 else ()):
            return False
        if isinstance(source, Iota):
            return size - 1 <= source.element.highest
        if isinstance(source, Value):
            return False
        return np.array_equal(source.ravel(), np.arange(size))

    def built(self, like: Value, b: Builder) -> Value:
        """With its `sizes` as its shape, and the element type of `like`."""
        source = self.source
        if isinstance(source, np.ndarray):
            return b.constant(source.reshape(self.sizes), like.element)
        if isinstance(source, Iota):
            return b.iota(tensor_type(self.sizes, like.element), 0)
        return b.reshape(source, self.sizes)


def components_of(op: Gather | Scatter) -> dict[int, Component] | None:
    """By the axis of the operand. The index vectors must lie along the last axis, and each picks one element."""
    indices, (_, dropped, batching, _, index_map, vector) = op.indices, op.axes
    if batching or vector != indices.rank - 1 or len(index_map) < 2 or not set(index_map) <= set(dropped):
        return None
    if not indices.size or not op.operand.size:
        return None
    if isinstance(indices, Constant):
        return {axis: _of_array(indices.array[..., k]) for k, axis in enumerate(index_map)}
    if isinstance(indices, Concatenate) and indices.dimension == vector and all(x.shape[-1] for x in indices.operands):
        parts = [each for x in indices.operands for each in _of_part(x)]
        return dict(zip(index_map, parts)) if len(parts) == len(index_map) else None
    return None


def counted_axes(op: Gather | Scatter, components: dict[int, Component]) -> list[int]:
    """The axes of the operand that are taken whole, along an axis of the indices that no other component varies on."""
    dims = [dim for each in components.values() for dim in each.dims]
    return [
        axis
        for axis, each in components.items()
        if each.counts_to(op.operand.shape[axis]) and all(dims.count(dim) == 1 for dim in each.dims)
    ]


def _of_part(x: Value) -> list[Component]:
    """Nothing, if it holds several components that cannot be told apart."""
    if x.is_constant:
        return [_of_array(x.array[..., k]) for k in range(x.shape[-1])]
    if x.shape[-1] != 1:
        return []
    if isinstance(x, Iota):
        size = x.shape[x.dimension]
        return [Component(x, (x.dimension,), (size,)) if size > 1 else Component(np.zeros((), int), (), ())]
    source, dims = x, [dim for dim, size in enumerate(x.shape) if size != 1]
    if isinstance(x, BroadcastInDim) and (varying := list(varying_axes(x))) == sorted(varying):
        source, dims = x.operand, varying
        if isinstance(source, Iota) and (len(dims) != 1 or source.shape[source.dimension] == 1):
            return []
    return [Component(source, tuple(dims), tuple(x.shape[dim] for dim in dims))]


def _of_array(array: np.ndarray) -> Component:
    for axis in sorted(range(array.ndim), key=array.strides.__getitem__):
        first = array[(slice(None),) * axis + (slice(1),)]
        if not array.strides[axis] or (array == first).all():
            array = first
    dims = tuple(dim for dim, size in enumerate(array.shape) if size != 1)
    return Component(array, dims, tuple(array.shape[dim] for dim in dims))
