"""Combining the lanes of a stack into one value. A sum of products is a dot, so that the products are never stored."""

from functools import reduce

from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import Element
from mlir_passes.datatypes.types import Shape
from mlir_passes.ir.combiners import Combiner, identity_of
from mlir_passes.ir.ops.elementwise import Add, Multiply
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.labelled import laid_out
from mlir_passes.rules.common.sums import FULL_PRECISION, dot_in_blocks, may_regroup, summed_in, widened

_MOST_FACTORS = 6


def may_total(b: Builder, combiner: Combiner, element: Element) -> bool:
    wide = summed_in(element) if combiner is Add and b.numerics >= FAST else element
    return identity_of(combiner, element) is not None and may_regroup(combiner, wide, b)


def total(b: Builder, stack: Value, combiner: Combiner, lane: Shape) -> Value:
    return b.convert(b.reshape(_total(b, stack, combiner), lane), stack.element)


def _total(b: Builder, x: Value, combiner: Combiner) -> Value:
    if isinstance(x, Reshape) and x.operand.shape[:1] == x.shape[:1]:
        return b.reshape(_total(b, x.operand, combiner), x.shape[1:])
    if isinstance(x, Transpose) and x.permutation[0] == 0:
        return b.transpose(_total(b, x.operand, combiner), [axis - 1 for axis in x.permutation[1:]])
    if combiner is Add and isinstance(x, DotGeneral) and x.axes[0]:
        lhs_batch, rhs_batch, lhs_summed, rhs_summed = x.axes
        axes = DotAxes(lhs_batch[1:], rhs_batch[1:], lhs_batch[:1] + lhs_summed, rhs_batch[:1] + rhs_summed)
        return dot_in_blocks(b, x.lhs, x.rhs, axes, summed_in(x.element), x.precision, x.shape[0])
    if combiner is Add and isinstance(x, Multiply) and x.element.is_float and (product := _as_dot(b, x)):
        return product
    x = widened(x, b) if combiner is Add else x
    return b.reduce(x, b.scalar(identity_of(combiner, x.element), x.element), [0], combiner)  # type: ignore[arg-type]


def _as_dot(b: Builder, x: Multiply) -> Value | None:
    factors = list(x.operands)
    while b.numerics >= FAST and len(factors) < _MOST_FACTORS:
        inner = next((each for each in factors if isinstance(each, Multiply)), None)
        if inner is None:
            break
        factors.remove(inner)
        factors += inner.operands
    sources = sorted((_unrepeated(b, each) for each in factors), key=lambda source: -source[0].size)
    left = [source for source in sources if set(source[1]) <= {0, *sources[0][1]}]
    right = [source for source in sources if source not in left]
    if not right:
        right = [source for source in left if source[1] != sources[0][1]]
        left = [source for source in left if source not in right]
    sides = [left, right]
    lhs_axes, rhs_axes = (sorted({axis for _, axes in side for axis in axes}) for side in sides)
    if lhs_axes == rhs_axes or lhs_axes[:1] != [0] or rhs_axes[:1] != [0]:
        return None
    lhs, rhs = (
        reduce(b.multiply, [laid_out(b, *source, {axis: x.shape[axis] for axis in axes}) for source in side])
        for side, axes in zip(sides, (lhs_axes, rhs_axes))
    )
    batch = [axis for axis in lhs_axes[1:] if axis in rhs_axes]
    numbers = DotAxes(tuple(map(lhs_axes.index, batch)), tuple(map(rhs_axes.index, batch)), (0,), (0,))
    product = b.dot_general(lhs, rhs, numbers, summed_in(x.element), FULL_PRECISION)
    free = [axis for axis in lhs_axes[1:] + rhs_axes[1:] if axis not in batch]
    return laid_out(b, product, batch + free, dict(list(enumerate(x.shape))[1:]))


def _unrepeated(b: Builder, x: Value) -> tuple[Value, list[int]]:
    """What `x` repeats, and the axes of `x` along which that lies."""
    if x.splat is not None:
        return b.scalar(x.splat, x.element), []
    axes = list(range(x.rank))
    while isinstance(x, BroadcastInDim):
        axes = [axes[axis] for axis in x.dims]
        x = x.operand
    sizes = {axis: size for axis, size in zip(axes, x.shape) if size != 1}
    return b.reshape(x, sizes.values()), list(sizes)
