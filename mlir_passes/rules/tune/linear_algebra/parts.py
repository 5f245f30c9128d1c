"""Taking a batch of matrices apart, and putting one together. Simplify moves these slices to their sources."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from math import isqrt, prod

import numpy as np

from mlir_passes.analysis.structure.compound import Kronecker, Multiple
from mlir_passes.datatypes.attributes import GatherAxes
from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.movement import take
from mlir_passes.rules.common.repeats import unrepeated

# Each block is a call to compile. Blocks of one size are a batch, and each is only a slice.
MOST_BLOCKS, MOST_LIKE_BLOCKS = 16, 128


def check_replaceable(op: Op, b: Builder) -> None:
    if op.is_unused:
        raise Unsupported("nothing reads it")


def flipped(b: Builder, x: Value) -> Value:
    return b.transpose(x, (*range(x.rank - 2), x.rank - 1, x.rank - 2))


def diagonal(b: Builder, x: Value) -> Value:
    size, batch, last = x.shape[-1], tuple(range(x.rank - 2)), (x.rank - 2, x.rank - 1)
    places = b.constant(np.arange(size).repeat(2).reshape(size, 2), I32)
    axes = GatherAxes(batch, last, (), (), last, 1)
    return b.op(Gather, (x, places), tensor_type(x.shape[:-1], x.element), axes, (*x.shape[:-2], 1, 1), False)


def bands(b: Builder, x: Value) -> list[Value]:
    """The three middle diagonals, from below to above. The first element below and the last above are zero."""
    size, batch, last = x.shape[-1], tuple(range(x.rank - 2)), (x.rank - 2, x.rank - 1)
    rows = np.arange(size)
    places = np.concatenate(
        [np.stack([rows[1:], rows[:-1]], 1), np.stack([rows, rows], 1), np.stack([rows[:-1], rows[1:]], 1)]
    )
    # One gather, so that a back end fuses into it all that makes the matrix.
    type_, axes = tensor_type((*x.shape[:-2], len(places)), x.element), GatherAxes(batch, last, (), (), last, 1)
    found = b.op(Gather, (x, b.constant(places, I32)), type_, axes, (*x.shape[:-2], 1, 1), False)
    edges = (*[0] * len(batch), 1)
    padded = b.pad(found, b.scalar(0, x.element), edges, edges)
    return [b.slice_axis(padded, len(batch), start, start + size) for start in (0, size, 2 * size)]


def block(b: Builder, x: Value, rows: range) -> Value:
    return take(b, x, [*map(range, x.shape[:-2]), rows, rows])


def block_diagonal(b: Builder, blocks: Sequence[Value], places: Sequence[range]) -> Value:
    zero, before = b.scalar(0, blocks[0].element), [0] * (blocks[0].rank - 1)
    rows = [b.pad(x, zero, [*before, at.start], [*before, places[-1].stop - at.stop]) for x, at in zip(blocks, places)]
    return b.concatenate(rows, len(before) - 1)


def factors(b: Builder, product: Kronecker) -> list[Value]:
    """The outer and the inner matrices."""
    found, first = [], -2 * sum(product.counts)
    for x, axes in zip((product.outer, product.inner), product.axes):
        sizes = [size if axis < first or axis in axes else 1 for axis, size in enumerate(x.shape, -x.rank)]
        side = isqrt(prod(sizes[first:]))
        found.append(b.reshape(b.slice(x, [0] * x.rank, sizes), (*x.shape[:first], side, side)))
    return [flipped(b, x) for x in found] if product.is_transposed else found


def kronecker(b: Builder, outer: Value, inner: Value) -> Value:
    """Their product, which ends in the axes `(p, q, p, q)`."""
    batch = range(outer.rank - 2)
    shape = (*outer.shape[:-2], *(outer.shape[-1], inner.shape[-1]) * 2)
    return b.multiply(*(b.broadcast(x, shape, (*batch, at, at + 2)) for at, x in enumerate((outer, inner), len(batch))))


def scale_of(b: Builder, multiple: Multiple) -> Value:
    """With one row and one column for each matrix."""
    x = multiple.scale
    scale = b.slice(x, [0] * x.rank, (*x.shape[:-2], 1, 1))
    return b.divide(b.splat(1, scale.type), scale) if multiple.is_divided else scale


def distinct(b: Builder, x: Value) -> Value:
    """Each matrix once, however often the batch repeats it."""
    return unrepeated(b, x, (x.rank - 2, x.rank - 1))


def repeated(b: Builder, x: Value, shape: Sequence[int]) -> Value:
    return b.broadcast(x, shape, range(x.rank))


def outside_loops(b: Builder, x: Value) -> AbstractContextManager[None]:
    """Build before all the loops in which `x` stays the same."""
    anchor = b.anchor
    while anchor.block is not x.block and isinstance(anchor.block.owner, While):
        anchor = anchor.block.owner
    return b.before(anchor)
