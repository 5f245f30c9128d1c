"""Which transposes, reshapes and copies leave memory as it is.

Answers are exact for static, untiled arrays. For others a "yes" is still certain, but a "no" may be only caution.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import prod
from typing import cast

from mlir_passes.shapes.errors import ShapeError
from mlir_passes.shapes.reshape import reshape_groups
from mlir_passes.shapes.shape import ArrayShape

__all__ = ["align_layouts", "find_021_transpose", "reshape_is_bitcast", "transpose_is_bitcast"]


def transpose_is_bitcast(source: ArrayShape, target: ArrayShape, perm: Sequence[int]) -> bool:
    """Whether `target` is the transpose of `source` without moving memory. A copy is a transpose by the identity.

    >>> transpose_is_bitcast(ArrayShape("f32", (2, 3)), ArrayShape("f32", (3, 2), layout=(0, 1)), (1, 0))
    True
    """
    unmoved = source.permute_dims(perm)
    if unmoved.dims != target.dims:
        raise ShapeError(f"transposing {source} by {list(perm)} does not give the sizes of {target}")
    return _same_memory(unmoved, target)


def reshape_is_bitcast(source: ArrayShape, target: ArrayShape) -> bool:
    """Whether reshaping `source` to `target` leaves every element at its address.

    >>> reshape_is_bitcast(ArrayShape("f32", (2, 3), layout=(0, 1)), ArrayShape("f32", (6,)))
    False
    """
    unmoved = align_layouts(source, target)
    return unmoved is not None and _same_memory(unmoved, target)


def align_layouts(source: ArrayShape, target: ArrayShape) -> ArrayShape | None:
    """`source` reshaped to the sizes of `target`, in a layout that moves no memory; None if there is no such layout.

    >>> print(align_layouts(ArrayShape("f32", (2, 3, 4), layout=(1, 0, 2)), ArrayShape("f32", (6, 2, 2))))
    f32[6,2,2]{0,2,1}
    """
    if not (source.is_static and target.is_static):
        return None
    if source.element_count != target.element_count:
        raise ShapeError(f"cannot reshape {source} to {target}: the element counts differ")
    if source.layout.tiles:
        return source if source.dims == target.dims else None
    order = _aligned_order(source, _sizes(target)) if source.element_count else []
    if order is None:
        return None
    # The remaining axes may go anywhere. Descending is closest to the default layout.
    order += sorted(set(range(target.rank)).difference(order), reverse=True)
    return ArrayShape(source.element_type, target.dims, replace(source.layout, minor_to_major=tuple(order)))


def _aligned_order(source: ArrayShape, sizes: tuple[int, ...]) -> list[int] | None:
    """The minor-to-major order that the reshape forces on the axes of `sizes` that are longer than 1."""
    source = source.drop_unit_dims()
    long_axes = [axis for axis, size in enumerate(sizes) if size != 1]
    groups = reshape_groups(_sizes(source), [sizes[axis] for axis in long_axes])
    group_of = {axis: group for group in groups for axis in group[0]}
    remaining = source.layout.minor_to_major
    order: list[int] = []
    while remaining:
        # Groups may lie in any order, but each must be contiguous and row-major within itself.
        old, new = group_of[remaining[0]]
        if remaining[: len(old)] != tuple(reversed(old)):
            return None
        order += [long_axes[position] for position in reversed(new)]
        remaining = remaining[len(old) :]
    return order


def find_021_transpose(source: ArrayShape, target: ArrayShape) -> tuple[int, int, int] | None:
    """Sizes `(a, c, b)` such that the copy turns memory `[a, b, c]` into `[a, c, b]`, which suits a tiled kernel.

    None if the copy is anything else, or moves nothing. Element types may differ.

    >>> find_021_transpose(ArrayShape("f32", (8, 4, 5, 3)), ArrayShape("f32", (8, 4, 5, 3), layout=(2, 1, 3, 0)))
    (8, 3, 20)
    """
    if source.dims != target.dims or not source.is_static or source.element_count == 0:
        return None
    if source.layout.tiles or target.layout.tiles:
        return None
    before, after = _order_in_memory(source), _order_in_memory(target)
    start = next((i for i, (x, y) in enumerate(zip(before, after)) if x != y), None)
    if start is None:
        return None
    split = before.index(after[start])
    batch, rows, columns = before[:start], before[start:split], before[split:]
    if after != batch + columns + rows:
        return None
    sizes = _sizes(source)
    a, b, c = (prod(sizes[axis] for axis in axes) for axes in (batch, rows, columns))
    return a, c, b


def _same_memory(a: ArrayShape, b: ArrayShape) -> bool:
    """Whether two arrays of the same sizes keep each element at the same address, in the same form."""
    if a.layout.tiles:  # A tile pads the axes it covers, so even the place of a unit axis matters.
        return a == b
    if a.element_type != b.element_type or replace(a.layout, minor_to_major=b.layout.minor_to_major) != b.layout:
        return False
    return a.element_count == 0 or _order_in_memory(a) == _order_in_memory(b)


def _order_in_memory(shape: ArrayShape) -> list[int]:
    """The axes that affect an address, major to minor."""
    return [axis for axis in shape.layout.major_to_minor if shape.dims[axis] != 1]


def _sizes(static: ArrayShape) -> tuple[int, ...]:
    return cast("tuple[int, ...]", static.dims)
