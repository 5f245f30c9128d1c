"""Immutable shapes of arrays, tuples, tokens and opaque values. A shape that exists is valid."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import prod

from mlir_passes.shapes.checks import INT64_MAX, checked_axes, checked_integer, checked_permutation
from mlir_passes.shapes.elements import bit_width
from mlir_passes.shapes.errors import ShapeError
from mlir_passes.shapes.layout import Layout
from mlir_passes.shapes.permutation import other_axes, permute

__all__ = ["ArrayShape", "Bounded", "OpaqueShape", "Shape", "TokenShape", "TupleShape"]

# Far beyond real programs, and low enough that no recursion over a shape exhausts Python's stack.
MAX_NESTING = 64


@dataclass(frozen=True)
class Bounded:
    """A size known only at run time, which is at most `limit`."""

    limit: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "limit", checked_integer(self.limit, "a bound"))

    def __str__(self) -> str:
        return f"<={self.limit}"


Dim = int | Bounded | None


def upper_bound(dim: Dim) -> int | None:
    return dim.limit if isinstance(dim, Bounded) else dim


class Shape(ABC):
    """What all shapes share. An index is the path of tuple positions that leads to a subshape."""

    @abstractmethod
    def to_text(self, *, layouts: bool = True) -> str:
        """The shape in XLA's notation."""

    def __str__(self) -> str:
        return self.to_text()

    @abstractmethod
    def byte_size(self, pointer_size: int = 8) -> int | None:
        """The size of this shape's own buffer, which for a tuple is a table of pointers; None if unbounded."""

    @property
    def element_count(self) -> int | None:
        """The elements of all arrays within, counting bounded sizes at their bounds; None if unbounded."""
        total = 0
        for array in self._arrays():
            bounds = [bound for bound in map(upper_bound, array.dims) if bound is not None]
            if len(bounds) < array.rank and 0 not in bounds:
                return None
            total += prod(bounds)
        return total

    @property
    def is_static(self) -> bool:
        return all(isinstance(dim, int) for array in self._arrays() for dim in array.dims)

    def walk(self) -> Iterator[tuple[tuple[int, ...], Shape]]:
        """Each subshape with its index, parents first, starting with this shape at `()`."""
        yield (), self
        if isinstance(self, TupleShape):
            for position, element in enumerate(self.elements):
                for index, subshape in element.walk():
                    yield (position, *index), subshape

    def leaves(self) -> Iterator[tuple[tuple[int, ...], Shape]]:
        """Each subshape that is not a tuple, with its index."""
        return ((index, shape) for index, shape in self.walk() if not isinstance(shape, TupleShape))

    def _arrays(self) -> Iterator[ArrayShape]:
        return (shape for _, shape in self.walk() if isinstance(shape, ArrayShape))

    def subshape(self, index: Sequence[int]) -> Shape:
        shape = self
        for position in index:
            if not isinstance(shape, TupleShape) or position not in range(len(shape.elements)):
                raise ShapeError(f"{self} has no subshape at index {list(index)}")
            shape = shape.elements[position]
        return shape

    def with_subshape(self, index: Sequence[int], shape: Shape) -> Shape:
        """A copy with `shape` in place of the subshape at `index`."""
        self.subshape(index)
        if not index or not isinstance(self, TupleShape):
            return shape
        elements = list(self.elements)
        elements[index[0]] = elements[index[0]].with_subshape(index[1:], shape)
        return TupleShape(elements)

    def map_arrays(self, function: Callable[[ArrayShape], Shape]) -> Shape:
        """A copy with `function` applied to each array within."""
        if isinstance(self, TupleShape):
            return TupleShape(element.map_arrays(function) for element in self.elements)
        return function(self) if isinstance(self, ArrayShape) else self


@dataclass(frozen=True, init=False)
class ArrayShape(Shape):
    """An element type, sizes and a layout. A size is an int, a `Bounded`, or None if nothing is known of it.

    >>> print(ArrayShape("f32", (2, Bounded(3), None)))
    f32[2,<=3,?]{2,1,0}
    """

    element_type: str
    dims: tuple[Dim, ...]
    layout: Layout

    def __init__(
        self, element_type: str, dims: Iterable[Dim] = (), layout: Layout | Sequence[int] | None = None
    ) -> None:
        """`layout` may be just the minor-to-major order, and is row-major by default."""
        dims = tuple(dim if dim is None or isinstance(dim, Bounded) else checked_integer(dim, "a size") for dim in dims)
        if not isinstance(layout, Layout):
            layout = Layout.row_major(len(dims)) if layout is None else Layout(tuple(layout))
        if len(layout.minor_to_major) != len(dims):
            raise ShapeError(f"layout {layout} does not fit an array of rank {len(dims)}")
        if layout.element_bits == _unpacked_bits(element_type):
            layout = replace(layout, element_bits=0)
        object.__setattr__(self, "element_type", element_type)
        object.__setattr__(self, "dims", dims)
        object.__setattr__(self, "layout", layout)
        self._check_overflow()

    def _check_overflow(self) -> None:
        # Empty and unbounded axes count as 1, so that dropping axes never makes a valid shape overflow.
        bits = max(self._stored_bits, 8)
        for dim in self.dims:
            bits *= upper_bound(dim) or 1
            if bits > 8 * INT64_MAX:
                raise ShapeError(f"the size of {self.to_text(layouts=False)} overflows a signed 64-bit integer")

    @property
    def _stored_bits(self) -> int:
        return self.layout.element_bits or _unpacked_bits(self.element_type)

    @property
    def rank(self) -> int:
        return len(self.dims)

    def to_text(self, *, layouts: bool = True) -> str:
        sizes = ",".join("?" if dim is None else str(dim) for dim in self.dims)
        layout = str(self.layout) if layouts and self.layout != Layout(()) else ""
        return f"{self.element_type}[{sizes}]{layout}"

    def byte_size(self, pointer_size: int = 8) -> int | None:
        count = self.element_count
        return None if count is None else (count * self._stored_bits + 7) // 8

    def strides(self) -> tuple[int, ...]:
        """For each axis, the distance in elements between neighbours in memory. Bounded axes are padded."""
        strides = [0] * self.rank
        step = 1
        for axis in self.layout.minor_to_major:
            bound = upper_bound(self.dims[axis])
            if bound is None or self.layout.tiles:
                raise ShapeError(f"{self} has no strides, as it is tiled or unbounded")
            strides[axis] = step
            step *= bound
        return tuple(strides)

    def with_element_type(self, element_type: str) -> ArrayShape:
        """The same array of another type, which does not inherit a packed element size."""
        if element_type == self.element_type:
            return self
        return ArrayShape(element_type, self.dims, replace(self.layout, element_bits=0))

    def padded(self) -> ArrayShape:
        """The shape with each bounded size fixed at its bound."""
        return ArrayShape(self.element_type, map(upper_bound, self.dims), self.layout)

    def on_host(self) -> ArrayShape:
        """The shape without the tiles and memory space of a device."""
        return replace(self, layout=replace(self.layout, tiles=(), memory_space=0))

    def permute_dims(self, perm: Sequence[int]) -> ArrayShape:
        """The result of a transpose, laid out so that no memory moves.

        >>> print(ArrayShape("f32", (2, 3, 4)).permute_dims((2, 0, 1)))
        f32[4,2,3]{0,2,1}
        """
        return self._select(checked_permutation(perm, self.rank))

    def physical(self) -> ArrayShape:
        """The same memory as a row-major array."""
        return self._select(self.layout.major_to_minor)

    def drop_dims(self, axes: Iterable[int]) -> ArrayShape:
        """The shape without `axes`; the others keep their order in memory."""
        return self._select(other_axes(self.rank, checked_axes(axes, self.rank)))

    def filter_dims(self, keep: Callable[[int], bool]) -> ArrayShape:
        """The shape with only the axes for which `keep(axis)` is true."""
        return self._select([axis for axis in range(self.rank) if keep(axis)])

    def drop_unit_dims(self) -> ArrayShape:
        return self.filter_dims(lambda axis: self.dims[axis] != 1)

    def append_major_dim(self, dim: Dim) -> ArrayShape:
        """The shape with a new last axis, which varies slowest in memory."""
        layout = replace(self.layout, minor_to_major=(*self.layout.minor_to_major, self.rank))
        return ArrayShape(self.element_type, (*self.dims, dim), layout)

    def _select(self, axes: Sequence[int]) -> ArrayShape:
        return ArrayShape(self.element_type, permute(self.dims, axes), self.layout._select(axes))


def _unpacked_bits(element_type: str) -> int:
    return max(bit_width(element_type), 8)


@dataclass(frozen=True, init=False)
class TupleShape(Shape):
    elements: tuple[Shape, ...]
    _depth: int = field(init=False, repr=False, compare=False)

    def __init__(self, elements: Iterable[Shape] = ()) -> None:
        elements = tuple(elements)
        for element in elements:
            if not isinstance(element, Shape):
                raise ShapeError(f"a tuple holds shapes, not {element!r}")
        depth = 1 + max((element._depth for element in elements if isinstance(element, TupleShape)), default=0)
        if depth > MAX_NESTING:
            raise ShapeError(f"tuples are nested more than {MAX_NESTING} deep")
        object.__setattr__(self, "elements", elements)
        object.__setattr__(self, "_depth", depth)

    def to_text(self, *, layouts: bool = True) -> str:
        return "(" + ", ".join(element.to_text(layouts=layouts) for element in self.elements) + ")"

    def byte_size(self, pointer_size: int = 8) -> int:
        return checked_integer(pointer_size, "the pointer size", low=1) * len(self.elements)


@dataclass(frozen=True)
class TokenShape(Shape):
    """A value that orders side effects and holds no data."""

    def to_text(self, *, layouts: bool = True) -> str:
        return "token[]"

    def byte_size(self, pointer_size: int = 8) -> int:
        return 0


@dataclass(frozen=True)
class OpaqueShape(Shape):
    """A pointer to something that only a back end understands."""

    def to_text(self, *, layouts: bool = True) -> str:
        return "opaque[]"

    def byte_size(self, pointer_size: int = 8) -> int:
        return checked_integer(pointer_size, "the pointer size", low=1)
