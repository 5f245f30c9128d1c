"""Building on tensors whose sizes may be dynamic, for a back end that takes the tensor and arith dialects.

An extent is a number or an `index` value. Where all are numbers, only plain StableHLO is built.
"""

from collections.abc import Iterable, Sequence
from functools import reduce

from mlir_passes.datatypes.elements import INDEX, Element, Scalar
from mlir_passes.datatypes.types import Type, parse_type, tensor_type
from mlir_passes.ir.ops import arith, tensor
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, DynamicIota, RealDynamicSlice
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder

Extent = int | Value

_INDEX = parse_type("index")


def type_with(extents: Iterable[Extent], element: Element) -> Type:
    return tensor_type([extent if isinstance(extent, int) else None for extent in extents], element)


class Extents:
    def __init__(self, b: Builder) -> None:
        self.b = b

    def of(self, x: Value) -> list[Extent]:
        return [self.at(x, axis) for axis in range(x.rank)]

    def at(self, x: Value, axis: int) -> Extent:
        return self.b.op(tensor.Dim, (x, self.index(axis)), _INDEX) if x.shape[axis] is None else x.shape[axis]

    def entry(self, sizes: Value, *place: int) -> Extent:
        """One element of a tensor of integers."""
        if sizes.is_constant:
            return int(sizes.array[place])
        found = self.b.op(tensor.Extract, (sizes, *map(self.index, place)), parse_type(sizes.element.name))
        return found if sizes.element is INDEX else self.b.op(arith.IndexCast, (found,), _INDEX)

    def index(self, extent: Extent) -> Value:
        return self.b.arith_constant((extent,), _INDEX) if isinstance(extent, int) else extent

    def scalar(self, extent: Extent, element: Element) -> Value:
        """An extent as a tensor of rank 0."""
        if isinstance(extent, int):
            return self.b.scalar(extent, element)
        number = self.b.op(arith.IndexCast, (extent,), parse_type(element.name))
        return self.b.op(tensor.FromElements, (number,), tensor_type((), element))

    def vector(self, extents: Sequence[Extent]) -> Value:
        return self.b.op(tensor.FromElements, [*map(self.index, extents)], tensor_type((len(extents),), INDEX))

    def add(self, x: Extent, y: Extent) -> Extent:
        if isinstance(x, int) and isinstance(y, int):
            return x + y
        return y if x == 0 else x if y == 0 else self._wrapping(arith.AddI, x, y)

    def subtract(self, x: Extent, y: Extent) -> Extent:
        return self.add(x, -y) if isinstance(y, int) else self._wrapping(arith.SubI, x, y)

    def multiply(self, x: Extent, y: Extent) -> Extent:
        if isinstance(x, int) and isinstance(y, int):
            return x * y
        return y if x == 1 else x if y == 1 else self._wrapping(arith.MulI, x, y)

    def maximum(self, x: Extent, y: int) -> Extent:
        return max(x, y) if isinstance(x, int) else self.b.op(arith.MaxSI, (x, self.index(y)), _INDEX)

    def minimum(self, x: Extent, y: int) -> Extent:
        return min(x, y) if isinstance(x, int) else self.b.op(arith.MinSI, (x, self.index(y)), _INDEX)

    def _wrapping(self, view: type[arith.Wrapping], x: Extent, y: Extent) -> Value:
        return self.b.op(view, (self.index(x), self.index(y)), _INDEX, arith.MAY_WRAP)

    def cast(self, x: Value, type_: Type) -> Value:
        return x if x.type is type_ else self.b.op(tensor.Cast, (x,), type_)

    def broadcast(self, x: Value, extents: Sequence[Extent], dims: Iterable[int] = ()) -> Value:
        """No dynamic axis of `x` is stretched."""
        type_, dims = type_with(extents, x.element), tuple(dims)
        if type_.is_static and x.type.is_static:
            return self.b.broadcast(x, type_.shape, dims)
        if type_ is x.type and dims == tuple(range(x.rank)):
            return x
        kept = tuple(axis for axis in range(x.rank) if x.shape[axis] is None) or None
        return self.b.op(DynamicBroadcastInDim, (x, self.vector(extents)), type_, dims, None, kept)

    def full_like(self, x: Value, value: Scalar) -> Value:
        return self.broadcast(self.b.scalar(value, x.element), self.of(x))

    def iota(self, extents: Sequence[Extent], axis: int, element: Element) -> Value:
        type_ = type_with(extents, element)
        if type_.is_static:
            return self.b.iota(type_, axis)
        return self.b.op(DynamicIota, (self.vector(extents),), type_, axis)

    def slice(self, x: Value, starts: Sequence[Extent], limits: Sequence[Extent], strides: Sequence[int]) -> Value:
        shape = [
            len(range(start, limit, stride)) if isinstance(start, int) and isinstance(limit, int) else None
            for start, limit, stride in zip(starts, limits, strides)
        ]
        if x.type.is_static and None not in shape:
            return self.b.slice(x, starts, limits, strides)  # type: ignore[arg-type]
        bounds = map(self.vector, (starts, limits, strides))
        return self.b.op(RealDynamicSlice, (x, *bounds), tensor_type(shape, x.element))

    def slice_axis(self, x: Value, axis: int, start: int, limit: Extent) -> Value:
        if start == 0 and limit == x.shape[axis]:
            return x
        starts, limits = [0] * x.rank, self.of(x)
        starts[axis], limits[axis] = start, limit
        return self.slice(x, starts, limits, [1] * x.rank)

    def insert(self, x: Value, whole: Value, offsets: Sequence[Extent], strides: Sequence[Extent]) -> Value:
        """`whole` with `x` written into it. Nothing checks that it fits."""
        box = offsets, self.of(x), strides
        computed = [[entry for entry in part if not isinstance(entry, int)] for part in box]
        static = [tuple(entry if isinstance(entry, int) else tensor.GIVEN_BY_OPERAND for entry in part) for part in box]
        segments = f"array<i32: 1, 1, {', '.join(str(len(part)) for part in computed)}>"
        operands = [x, whole, *(entry for part in computed for entry in part)]
        return self.b.op(tensor.InsertSlice, operands, whole.type, segments, *static)

    def join(self, x: Value, counts: Sequence[int]) -> Value:
        """Each axis of the result is as many axes of `x` as `counts` says."""
        groups = _groups(counts)
        parts = [[x.shape[axis] for axis in group] for group in groups]
        shape = [None if None in part else reduce(int.__mul__, part, 1) for part in parts]
        if x.type.is_static:
            return self.b.reshape(x, shape)  # type: ignore[arg-type]
        if len(groups) == x.rank:
            return x
        return self.b.op(tensor.CollapseShape, (x,), tensor_type(shape, x.element), groups)

    def split(self, x: Value, parts: Sequence[Sequence[Extent]]) -> Value:
        """Each axis of `x` becomes axes with the extents of its part."""
        extents = [extent for part in parts for extent in part]
        type_ = type_with(extents, x.element)
        if type_.is_static and x.type.is_static:
            return self.b.reshape(x, type_.shape)
        if len(extents) == x.rank:
            return self.cast(x, type_)
        static = tuple(tensor.GIVEN_BY_OPERAND if size is None else size for size in type_.shape)
        computed = [extent for extent in extents if not isinstance(extent, int)]
        return self.b.op(tensor.ExpandShape, (x, *computed), type_, _groups([*map(len, parts)]), static)


def _groups(counts: Sequence[int]) -> tensor.Groups:
    return tuple(tuple(range(sum(counts[:i]), sum(counts[: i + 1]))) for i in range(len(counts)))
