"""Comparisons of shapes that are looser than `==`."""

from collections.abc import Callable, Iterable
from operator import eq

from mlir_passes.shapes.elements import element_kind
from mlir_passes.shapes.errors import ShapeError
from mlir_passes.shapes.shape import ArrayShape, Dim, Shape, TupleShape, upper_bound

__all__ = ["compatible", "equal", "fits_within", "same_structure"]

_ASPECTS = ("dynamism", "element_type", "float_precision", "layout", "sizes")


def equal(a: Shape, b: Shape, *, ignore: Iterable[str] = ()) -> bool:
    """Whether the shapes are equal apart from the aspects in `ignore`.

    These are "layout", "element_type", "float_precision", "sizes" (ranks must still agree) and "dynamism" (a bounded
    size equals its bound, and an unbounded size equals any).
    """
    ignored = _checked_aspects(ignore)
    same_size = _same_bound if "dynamism" in ignored else eq

    def same_type(x: str, y: str) -> bool:
        if x == y or "element_type" in ignored:
            return True
        return "float_precision" in ignored and element_kind(x) == element_kind(y) == "float"

    def same_array(x: ArrayShape, y: ArrayShape) -> bool:
        return (
            same_type(x.element_type, y.element_type)
            and ("layout" in ignored or x.layout == y.layout)
            and ("sizes" in ignored or all(map(same_size, x.dims, y.dims)))
        )

    return _all_arrays(a, b, same_array)


def compatible(a: Shape, b: Shape, *, ignore: Iterable[str] = ()) -> bool:
    """Whether the shapes are `equal` apart from layout, dynamism and the aspects in `ignore`."""
    return equal(a, b, ignore={"layout", "dynamism", *_checked_aspects(ignore)})


def same_structure(a: Shape, b: Shape) -> bool:
    """Whether the shapes nest their tuples alike, whatever their leaves are."""
    if isinstance(a, TupleShape) and isinstance(b, TupleShape):
        return len(a.elements) == len(b.elements) and all(map(same_structure, a.elements, b.elements))
    return not isinstance(a, TupleShape) and not isinstance(b, TupleShape)


def fits_within(shape: Shape, bounds: Shape) -> bool:
    """Whether the shapes have the same structure and ranks, and no size of `shape` can exceed that of `bounds`."""
    return _all_arrays(shape, bounds, lambda x, y: all(map(_at_most, x.dims, y.dims)))


def _checked_aspects(ignore: Iterable[str]) -> set[str]:
    aspects = {ignore} if isinstance(ignore, str) else set(ignore)
    for aspect in aspects:
        if aspect not in _ASPECTS:
            raise ShapeError(f"cannot ignore {aspect!r}; choose from {', '.join(_ASPECTS)}")
    return aspects


def _all_arrays(a: Shape, b: Shape, agree: Callable[[ArrayShape, ArrayShape], bool]) -> bool:
    """Whether the shapes differ only in arrays that have the same rank and `agree`."""
    return same_structure(a, b) and all(
        x.rank == y.rank and agree(x, y) if isinstance(x, ArrayShape) and isinstance(y, ArrayShape) else x == y
        for (_, x), (_, y) in zip(a.leaves(), b.leaves())
    )


def _same_bound(a: Dim, b: Dim) -> bool:
    return a is None or b is None or upper_bound(a) == upper_bound(b)


def _at_most(dim: Dim, limit: Dim) -> bool:
    size, bound = upper_bound(dim), upper_bound(limit)
    return bound is None or (size is not None and size <= bound)
