"""How an array's elements are arranged in memory."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mlir_passes.shapes.checks import checked_integer, checked_permutation
from mlir_passes.shapes.errors import ShapeError

__all__ = ["Layout"]


@dataclass(frozen=True)
class Layout:
    """An order of axes in memory, fastest-varying first, with XLA's device-specific details.

    A `None` in a tile is XLA's `*`, which merges an axis with the next. `element_bits` is 0 for the type's own size.

    >>> print(Layout((1, 0), tiles=((8, 128),), memory_space=1))
    {1,0:T(8,128)S(1)}
    """

    minor_to_major: tuple[int, ...]
    tiles: tuple[tuple[int | None, ...], ...] = ()
    element_bits: int = 0
    memory_space: int = 0

    def __post_init__(self) -> None:
        order = tuple(self.minor_to_major)
        tiles = tuple(
            tuple(None if size is None else checked_integer(size, "a tile size", low=1) for size in tile)
            for tile in self.tiles
        )
        if () in tiles:
            raise ShapeError("a tile needs at least one size")
        object.__setattr__(self, "minor_to_major", checked_permutation(order, len(order)))
        object.__setattr__(self, "tiles", tiles)
        object.__setattr__(self, "element_bits", checked_integer(self.element_bits, "the element size"))
        object.__setattr__(self, "memory_space", checked_integer(self.memory_space, "the memory space"))

    @staticmethod
    def row_major(rank: int) -> Layout:
        """The default layout, in which the last axis varies fastest."""
        return Layout(tuple(reversed(range(rank))))

    @property
    def major_to_minor(self) -> tuple[int, ...]:
        return self.minor_to_major[::-1]

    def _select(self, axes: Sequence[int]) -> Layout:
        """The layout in which `axes`, renumbered by their positions, keep their order in memory."""
        position = {axis: i for i, axis in enumerate(axes)}
        return replace(self, minor_to_major=tuple(position[axis] for axis in self.minor_to_major if axis in position))

    def __str__(self) -> str:
        tiles = "".join(f"({','.join(str(size or '*') for size in tile)})" for tile in self.tiles)
        details = (
            (f"T{tiles}" if tiles else "")
            + (f"E({self.element_bits})" if self.element_bits else "")
            + (f"S({self.memory_space})" if self.memory_space else "")
        )
        return "{" + ",".join(map(str, self.minor_to_major)) + (f":{details}" if details else "") + "}"
