"""Matrices that are made of smaller things: Kronecker products, multiples of one matrix, and mirror images."""

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np

from mlir_passes.analysis.structure.sparsity import known_elements, nonzeros
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.shapes.permutation import other_axes

_DEEPEST = 12


class Kronecker(NamedTuple):
    """Both end in the axes `(p, q, p, q)`. `outer` repeats along each `q`, and `inner` along each `p`.

    Where a factor is such a product itself, its `p` or `q` is several axes. `counts` tells how many.
    """

    outer: Value
    inner: Value
    is_transposed: bool
    counts: tuple[int, int]

    @property
    def axes(self) -> tuple[list[int], list[int]]:
        """Those of the outer factor and those of the inner, counted from the end."""
        p, both = self.counts[0], sum(self.counts)
        last = range(-2 * both, 0)
        return [axis for axis in last if axis % both < p], [axis for axis in last if axis % both >= p]

    @property
    def is_symmetric(self) -> bool:
        if self.counts != (1, 1):
            return False
        rank = self.outer.rank
        return _mirrors(self.outer, self.outer, rank - 4, rank - 2) and _mirrors(
            self.inner, self.inner, rank - 3, rank - 1
        )


class Multiple(NamedTuple):
    """`scale` is the same throughout each matrix."""

    scale: Value
    matrices: Value
    is_divided: bool


def repeats_along(x: Value, *axes: int) -> bool:
    if not isinstance(x, BroadcastInDim):
        return x.splat is not None
    return not any(dim - x.rank in axes and size != 1 for dim, size in zip(x.dims, x.operand.shape))


def is_flip(x: Value) -> bool:
    """Whether it transposes each matrix."""
    return isinstance(x, Transpose) and x.permutation == (*range(x.rank - 2), x.rank - 1, x.rank - 2)


def unsymmetrized(x: Value) -> Value:
    """The `m` of `(m + m') / 2`, or else `x`."""
    if isinstance(x, ew.Multiply) and x.rhs.splat == 0.5 and isinstance(x.lhs, ew.Add):
        for flipped in x.lhs.operands:
            if isinstance(flipped, Transpose) and is_flip(flipped) and flipped.operand is x.lhs.other(flipped):
                return flipped.operand
    return x


def kronecker_of(x: Value) -> Kronecker | None:
    is_transposed = False
    while isinstance(x, Transpose | ew.Select) and (is_flip(x) or _masks_only_zeros(x)):
        x, is_transposed = x.operands[isinstance(x, ew.Select)], is_transposed != is_flip(x)
    if not (isinstance(x, Reshape) and isinstance(product := x.operand, ew.Multiply)):
        return None
    both = (product.rank - x.rank + 2) // 2
    if both < 2 or product.shape != (*x.shape[:-2], *product.shape[-both:] * 2) or 1 in product.shape[-both:]:
        return None
    for outer, inner in permutations(product.operands):
        for count in range(1, both):
            found = Kronecker(outer, inner, is_transposed, (count, both - count))
            if repeats_along(outer, *found.axes[1]) and repeats_along(inner, *found.axes[0]):
                return found
    return None


def _masks_only_zeros(x: Value) -> bool:
    if not isinstance(x, ew.Select) or x.on_false.splat != 0 or (mask := known_elements(x.pred)) is None:
        return False
    return bool((mask | ~nonzeros(x.on_true)).all())


def multiple_of(x: Value) -> Multiple | None:
    if isinstance(x, ew.Multiply | ew.Divide) and repeats_along(x.rhs, -2, -1):
        return Multiple(x.rhs, x.lhs, isinstance(x, ew.Divide))
    return Multiple(x.lhs, x.rhs, False) if isinstance(x, ew.Multiply) and repeats_along(x.lhs, -2, -1) else None


def _mirrors(x: Value, y: Value, i: int, j: int, depth: int = _DEEPEST) -> bool:
    """Whether `y` is `x` with axes `i` and `j` exchanged, rounding aside."""
    if not depth or x.type is not y.type or x.rank <= max(i, j):
        return False
    if (first := known_elements(x)) is not None and (second := known_elements(y)) is not None:
        return bool((np.swapaxes(first, i, j) == second).all())
    exchanged = tuple({i: j, j: i}.get(axis, axis) for axis in range(x.rank))
    for flipped, other in (x, y), (y, x):
        if isinstance(flipped, Transpose) and flipped.operand is other:
            return flipped.permutation == exchanged
    if isinstance(x, BroadcastInDim) and isinstance(y, BroadcastInDim):
        if x.operand is y.operand and tuple(exchanged[dim] for dim in x.dims) == y.dims:
            return True
        has_both = x.dims == y.dims and i in x.dims and j in x.dims
        return has_both and _mirrors(x.operand, y.operand, x.dims.index(i), x.dims.index(j), depth - 1)
    if isinstance(x, DotGeneral) and x is y:
        is_square = x.lhs is x.rhs and x.axes[0] == x.axes[1] and x.axes[2] == x.axes[3] and len(x.lhs_free) == 1
        return is_square and {i, j} == {x.rank - 2, x.rank - 1}
    if isinstance(x, Reduce) and x is y and x.combiner:
        kept = other_axes(x.operand.rank, x.dims)
        return _mirrors(x.operand, x.operand, kept[i], kept[j], depth - 1)
    if not isinstance(x, ew.Elementwise) or not isinstance(y, type(x)) or x.attrs != y.attrs:
        return False
    return any(all(_mirrors(*pair, i, j, depth - 1) for pair in pairs) for pairs in _pairings(x, y))


def _pairings(x: Op, y: Op) -> Iterator[set[tuple[Value, Value]]]:
    """The ways in which two like elementwise ops can be equal: each lists values that then have to be."""
    pairs = set(zip(x.operands, y.operands))
    yield pairs
    if x.is_commutative and len(pairs) > 1:
        yield set(zip(x.operands, y.operands[::-1]))
    # An even function does not tell a difference from its opposite.
    if isinstance(x, ew.Abs | ew.Cosine | ew.Multiply) and len(pairs) == 1:
        first, second = x.operands[0], y.operands[0]
        if isinstance(first, ew.Subtract) and isinstance(second, ew.Subtract):
            yield set(zip(first.operands, second.operands[::-1]))
