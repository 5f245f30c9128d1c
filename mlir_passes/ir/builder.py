"""One method for each op, which infers the result type.

A method that would change nothing, such as a reshape to the same shape, gives back its operand.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from mlir_passes.bindings.dense import compact
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import I1, Element, Scalar
from mlir_passes.datatypes.types import Type, tensor_type
from mlir_passes.ir.editor import Body, Editor
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.constant import Iota
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.shapes.permutation import other_axes, permute


def _method(view: type[ew.Elementwise]) -> Callable[..., Value]:
    return lambda builder, *operands: builder.elementwise(view, *operands)


class OpBuilder(Editor):
    def constant(self, array: np.ndarray, element: Element) -> Value:
        """A constant that stores no repeats: axes of stride 0 become a splat or a broadcast."""
        type_ = tensor_type(array.shape, element)
        stored = compact(array).astype(element.dtype, copy=False)
        if stored.size <= 1 or stored.shape == array.shape:
            return self.dense(stored, type_)
        dims = [axis for axis, size in enumerate(stored.shape) if size != 1]
        source = self.dense(stored, tensor_type([stored.shape[axis] for axis in dims], element))
        return self.broadcast(source, array.shape, dims)

    def splat(self, value: Scalar, type_: Type) -> Value:
        if not type_.is_static:
            raise Unsupported("a constant cannot have a dynamic shape")
        return self.filled(value, type_)

    def splat_for(self, op: Op, value: Scalar, element: Element) -> Value:
        """A splat in the shape of the elementwise `op`. Dynamic sizes come from an operand that is a splat."""
        type_ = tensor_type(op.shape, element)
        for x in () if type_.is_static else op.operands:
            if isinstance(x, DynamicBroadcastInDim) and x.splat is not None and x.shape == op.shape:
                return self.op(DynamicBroadcastInDim, (self.scalar(value, element), x.target), type_, (), None, None)
        return self.splat(value, type_)

    def scalar(self, value: Scalar, element: Element) -> Value:
        return self.splat(value, tensor_type((), element))

    def iota(self, type_: Type, dimension: int) -> Value:
        return self.op(Iota, (), _static(type_), dimension)

    def elementwise(self, view: type[ew.Elementwise], *operands: Value) -> Value:
        """An elementwise op that has no attributes."""
        shape = operands[len(operands) // 2].type.shape
        return self.op(view, operands, tensor_type(shape, view.result_element(list(operands))))

    add, subtract, multiply, divide = map(_method, (ew.Add, ew.Subtract, ew.Multiply, ew.Divide))
    remainder, maximum, minimum = map(_method, (ew.Remainder, ew.Maximum, ew.Minimum))
    and_, or_, xor, not_ = map(_method, (ew.And, ew.Or, ew.Xor, ew.Not))
    negate, abs, select, clamp = map(_method, (ew.Negate, ew.Abs, ew.Select, ew.Clamp))

    def compare(self, direction: str, lhs: Value, rhs: Value) -> Value:
        order = ew.Compare.usual_order(lhs.element)
        return self.op(ew.Compare, (lhs, rhs), tensor_type(lhs.shape, I1), direction, order)

    def convert(self, x: Value, element: Element) -> Value:
        return x if x.element is element else self.op(ew.Convert, (x,), tensor_type(x.shape, element))

    def like(
        self, op: Op, operands: Sequence[Value], shape: Iterable[int | None] | None = None, **fields: Any
    ) -> Value:
        """An op like `op`, which has one result, on other operands and with the named fields changed.

        The shape is that of `op` unless it is given; an elementwise op takes that of its new operands.
        """
        view, attrs = type(op), list(op.attrs)
        for name, value in fields.items():
            attrs[view.field_names.index(name)] = value
        if shape is None:
            shape = operands[len(operands) // 2].shape if isinstance(op, ew.Elementwise) else op.shape
        regions = [self.body_of(block) for block in op.regions]
        return self.op(view, operands, tensor_type(shape, op.element), *attrs, regions=regions)

    def reshape(self, x: Value, shape: Iterable[int]) -> Value:
        type_ = _static(tensor_type(shape, x.type.element))
        return x if type_ is x.type else self.op(mv.Reshape, (x,), type_)

    def transpose(self, x: Value, permutation: Iterable[int]) -> Value:
        permutation = tuple(permutation)
        if permutation == tuple(range(x.rank)):
            return x
        return self.op(mv.Transpose, (x,), tensor_type(permute(x.shape, permutation), x.element), permutation)

    def broadcast(self, x: Value, shape: Iterable[int], dims: Iterable[int] = ()) -> Value:
        type_, dims = tensor_type(shape, x.type.element), tuple(dims)
        if _static(type_) is x.type and dims == tuple(range(x.rank)):
            return x
        return self.op(mv.BroadcastInDim, (x,), type_, dims)

    def reverse(self, x: Value, dims: Iterable[int]) -> Value:
        dims = tuple(sorted(dims))
        return self.op(mv.Reverse, (x,), x.type, dims) if dims else x

    def slice(
        self, x: Value, starts: Iterable[int], limits: Iterable[int], strides: Iterable[int] | None = None
    ) -> Value:
        starts, limits, strides = tuple(starts), tuple(limits), (1,) * x.rank if strides is None else tuple(strides)
        type_ = tensor_type([len(range(*axis)) for axis in zip(starts, limits, strides)], x.element)
        return x if type_ is x.type else self.op(mv.Slice, (x,), type_, starts, limits, strides)

    def slice_axis(self, x: Value, axis: int, start: int, limit: int) -> Value:
        starts, limits = [0] * x.rank, list(_static(x.type).shape)
        starts[axis], limits[axis] = start, limit
        return self.slice(x, starts, limits)

    def concatenate(self, operands: Sequence[Value], dimension: int) -> Value:
        if len(operands) == 1:
            return operands[0]
        shape, sizes = list(operands[0].shape), [x.shape[dimension] for x in operands]
        shape[dimension] = None if None in sizes else sum(sizes)
        return self.op(mv.Concatenate, operands, tensor_type(shape, operands[0].element), dimension)

    def pad(
        self, x: Value, fill: Value, low: Iterable[int], high: Iterable[int], interior: Iterable[int] | None = None
    ) -> Value:
        low, high, interior = tuple(low), tuple(high), (0,) * x.rank if interior is None else tuple(interior)
        if not any(low + high + interior):
            return x
        shape = [
            None if size is None else before + size + max(size - 1, 0) * gap + after
            for size, before, after, gap in zip(x.shape, low, high, interior)
        ]
        if any(size < 0 for size in shape if size):
            raise Unsupported("the padding cuts away more than an axis has")
        return self.op(mv.Pad, (x, fill), tensor_type(shape, x.element), low, high, interior)

    def dynamic_slice(self, x: Value, starts: Sequence[Value], sizes: Iterable[int]) -> Value:
        type_ = tensor_type(sizes, x.element)
        return x if type_ is x.type else self.op(mv.DynamicSlice, (x, *starts), type_, type_.shape)

    def dynamic_update_slice(self, x: Value, update: Value, starts: Sequence[Value]) -> Value:
        return self.op(mv.DynamicUpdateSlice, (x, update, *starts), x.type)

    def combining(self, combiner: type[ew.Elementwise], element: Element) -> Body:
        """The body that applies `combiner` to two scalars."""
        return [tensor_type((), element)] * 2, lambda arguments: [self.elementwise(combiner, *arguments)]

    def reduce(self, x: Value, init: Value, dims: Iterable[int], combiner: type[ew.Elementwise]) -> Value:
        dims = tuple(sorted(dims))
        type_ = tensor_type([size for axis, size in enumerate(x.shape) if axis not in dims], x.element)
        return self.op(Reduce, (x, init), type_, dims, regions=[self.combining(combiner, x.element)])

    def dot_general(
        self, lhs: Value, rhs: Value, axes: DotAxes, element: Element, precision: tuple[str, ...] | None = None
    ) -> Value:
        lhs_batch, rhs_batch, lhs_summed, rhs_summed = axes = DotAxes(*map(tuple, axes))
        shape = [lhs.shape[axis] for axis in lhs_batch + other_axes(lhs.rank, lhs_batch + lhs_summed)]
        shape += [rhs.shape[axis] for axis in other_axes(rhs.rank, rhs_batch + rhs_summed)]
        return self.op(DotGeneral, (lhs, rhs), tensor_type(shape, element), axes, precision)


def _static(type_: Type) -> Type:
    if not type_.is_static:
        raise Unsupported("the op needs a static shape")
    return type_
