"""Building ops whose sizes are symbolic."""

from collections.abc import Sequence
from functools import reduce
from math import prod
from typing import Any

import numpy as np

from mlir_passes.analysis.sizes.scope import Scope, Sizes, scope_at
from mlir_passes.analysis.sizes.symbolic import Size, Unknown, are_numbers, is_made_of_sizes, terms_of
from mlir_passes.datatypes.elements import I32, I64, INDEX, Element
from mlir_passes.datatypes.types import Type, parse_type, tensor_type
from mlir_passes.ir.ops import arith, tensor
from mlir_passes.ir.ops.arith import Upstream
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, DynamicIota, DynamicReshape, GetDimensionSize
from mlir_passes.ir.ops.elementwise import Convert
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.shapes.regrouping import joined_groups, places_among_units

GeneralReshape = DynamicReshape | tensor.TensorReshape
AnyReshape = GeneralReshape | Reshape | tensor.CollapseShape | tensor.ExpandShape

BARE_INDEX, _BARE_I64 = parse_type("index"), parse_type("i64")


def type_of(sizes: Sequence[Size], element: Element) -> Type:
    """The type that states those of the sizes that are numbers."""
    shape = [size if isinstance(size, int) else None for size in sizes]
    if any(size is not None and size < 0 for size in shape):
        raise Unsupported("a size is negative")
    return tensor_type(shape, element)


def broadcast_dims(x: Value, scope: Scope) -> tuple[int, ...] | None:
    """Where the axes of its operand go, if `x` is a broadcast or a reshape that only adds axes of size 1."""
    if isinstance(x, DynamicBroadcastInDim | BroadcastInDim):
        return x.dims
    assert isinstance(x, AnyReshape)
    return places_among_units(scope.shape(x.operand), scope.shape(x))


def _require_agreement(a: Sequence[Any], b: Sequence[Any]) -> None:
    if any(type(m) is type(n) is int and m != n for m, n in zip(a, b)):
        raise Unsupported("the sizes contradict each other")


class Sizing:
    """Builds in place of `op`, and in its dialect: pure StableHLO stays pure, or JAX could not refine it."""

    def __init__(self, op: Op, b: Builder, in_stablehlo: bool = False) -> None:
        self.op, self.b, self.scope = op, b, scope_at(op)
        self.in_stablehlo = in_stablehlo or not isinstance(op, Upstream)

    def cast(self, x: Value, type_: Type) -> Value:
        """`x` under a type that states more or fewer of its sizes."""
        if x.type is type_:
            return x
        _require_agreement(x.shape, type_.shape)
        return self.b.op(Convert if self.in_stablehlo else tensor.Cast, (x,), type_)

    def result(self, x: Value) -> Value:
        return self.cast(x, self.op.type)

    def static(self, x: Value) -> Value:
        """`x`, whose sizes must be known, under a static type."""
        sizes = self.scope.shape(x)
        if not are_numbers(sizes):
            raise Unsupported("a size is not known")
        return self.cast(x, type_of(sizes, x.element))

    def constant(self, numbers: Any, type_: Type) -> Value:
        if self.in_stablehlo and type_.is_tensor and type_.element is not INDEX:
            return self.b.dense(np.array(numbers, type_.element.dtype), type_)
        return self.b.arith_constant(numbers, type_)

    def holder(self, sizes: Sizes, type_: Type) -> Value | None:
        """The earliest value of this type that holds these sizes."""
        found = self.scope.find((sizes, type_), self.op)
        return found[0] if found else None

    def known_vector(self, sizes: Sizes) -> Value | None:
        for element in (INDEX, I64, I32) if self.scope.is_mixed else (I32, I64):
            if found := self.holder(sizes, tensor_type((len(sizes),), element)):
                return found
        return None

    def vector(self, sizes: Sizes) -> Value:
        """A shape operand."""
        if are_numbers(sizes):
            return self.constant(sizes, tensor_type((len(sizes),), I64))
        if found := self.known_vector(sizes):
            return found
        if self.scope.is_mixed or not self.in_stablehlo:
            made = self.b.op(tensor.FromElements, [*map(self.index, sizes)], tensor_type((len(sizes),), INDEX))
        else:
            made = self.b.concatenate([*map(self._piece, sizes)], 0)
        self.scope.contents(made)
        return made

    def index(self, size: Size, avoiding: Value | None = None) -> Value:
        """A size as an `index`, not read from the tensor `avoiding`."""
        b = self.b
        if isinstance(size, int):
            return b.arith_constant((size,), BARE_INDEX)
        if found := self.holder((size,), BARE_INDEX):
            return found
        if found := self.holder((size,), _BARE_I64):
            return b.op(arith.IndexCast, (found,), BARE_INDEX)
        source = self.scope.find(size, self.op)
        if source and source[0] is not avoiding:
            return b.op(tensor.Dim, (source[0], self.index(source[1])), BARE_INDEX)
        if isinstance(size, Unknown):
            raise Unsupported("no value at hand has the size")
        total = None
        for factors, coefficient in terms_of(size).items():
            parts: list[Size] = [*factors] if factors and coefficient == 1 else [*factors, coefficient]
            term = self.index(parts[0], avoiding)
            for part in parts[1:]:
                term = b.op(arith.MulI, (term, self.index(part, avoiding)), BARE_INDEX, arith.MAY_WRAP)
            total = term if total is None else b.op(arith.AddI, (total, term), BARE_INDEX, arith.MAY_WRAP)
        assert total is not None
        return total

    def _piece(self, size: Size) -> Value:
        piece, scalar = tensor_type((1,), I32), tensor_type((), I32)
        if isinstance(size, int):
            if size > I32.highest:
                raise Unsupported("a size does not fit in i32")
            return self.constant((size,), piece)
        if found := self.holder((size,), piece):
            return found
        found = self.holder((size,), scalar)
        if found is None:
            source = self.scope.find(size, self.op)
            if source is None:
                return self._product(size)
            found = self.b.op(GetDimensionSize, (source[0],), scalar, source[1])
        return self.b.reshape(found, (1,))

    def _product(self, size: Size) -> Value:
        """The size of axes that are merged."""
        (factors, times), *others = terms_of(size).items()
        if others or isinstance(size, Unknown) or not is_made_of_sizes(size):
            raise Unsupported("no value at hand has the size")
        parts: Sizes = factors if times == 1 else (*factors, times)
        return reduce(self.b.multiply, map(self._piece, parts))

    def broadcast(
        self, x: Value, sizes: Sizes, dims: Sequence[int], type_: Type | None = None, vector: Value | None = None
    ) -> Value:
        """`vector`, if given, is a shape operand that gives these sizes."""
        dims, source, type_ = tuple(dims), self.scope.shape(x), type_ or type_of(sizes, x.element)
        if source == sizes and dims == tuple(range(len(sizes))):
            return self.cast(x, type_)
        _require_agreement([None if size == 1 else size for size in source], [sizes[axis] for axis in dims])
        if x.type.is_static and are_numbers(sizes):
            return self.cast(self.b.broadcast(x, type_of(sizes, x.element).shape, dims), type_)
        return self.b.op(DynamicBroadcastInDim, (x, vector or self.vector(sizes)), type_, dims, None, None)

    def iota(self, sizes: Sizes, dimension: int, type_: Type, vector: Value | None = None) -> Value:
        if are_numbers(sizes):
            return self.cast(self.b.iota(type_of(sizes, type_.element), dimension), type_)
        return self.b.op(DynamicIota, (vector or self.vector(sizes),), type_, dimension)

    def reshape(self, x: Value, sizes: Sizes, type_: Type | None = None, vector: Value | None = None) -> Value:
        """The simplest op that reshapes `x`."""
        type_ = type_ or type_of(sizes, x.element)
        if found := self.plain_reshape(x, sizes):
            return self.cast(found, type_)
        view = DynamicReshape if self.in_stablehlo else tensor.TensorReshape
        return self.b.op(view, (x, vector or self.vector(sizes)), type_)

    def plain_reshape(self, x: Value, sizes: Sizes) -> Value | None:
        """`x` reshaped without a shape operand, if it can be."""
        source = self.scope.shape(x)
        if source == sizes:
            return x
        if are_numbers(source) and are_numbers(sizes):
            shape = type_of(sizes, x.element).shape
            if prod(shape) != self.scope.product(source):
                raise Unsupported("the sizes contradict each other")
            if self.in_stablehlo:
                return self.b.reshape(self.static(x), shape)
        if self.in_stablehlo and not self.scope.is_mixed:
            return None
        return self.join(x, sizes) if len(sizes) < len(source) else self.split(x, sizes)

    def join(self, x: Value, sizes: Sizes) -> Value | None:
        source = self.scope.shape(x)
        groups = joined_groups(source, sizes, self.scope.multiply)
        if groups is None:
            return None
        x = self.cast(x, type_of(source, x.element))
        parts = [[x.shape[axis] for axis in group] for group in groups]
        shape = [None if None in part else prod(part) for part in parts]
        return self.b.op(tensor.CollapseShape, (x,), tensor_type(shape, x.element), groups)

    def split(self, x: Value, sizes: Sizes) -> Value | None:
        source = self.scope.shape(x)
        groups = joined_groups(sizes, source, self.scope.multiply)
        if groups is None or 0 in sizes:
            return None
        x, type_ = self.cast(x, type_of(source, x.element)), type_of(sizes, x.element)
        computed = [self.index(size) for size in sizes if not isinstance(size, int)]
        static = tuple(tensor.GIVEN_BY_OPERAND if size is None else size for size in type_.shape)
        return self.b.op(tensor.ExpandShape, (x, *computed), type_, groups, static)
