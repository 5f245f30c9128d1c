"""When the terms of a sum or product may be taken in another order, or in other groups.

Back ends add floats narrower than f32 in f32 and round once, while the interpreter rounds after each term. With either,
other groups can change such a sum beyond recognition: 256 + 1 is 256 in bf16, and a part of an f16 sum may overflow.
"""

from math import prod

from mlir_passes.analysis.sum_lengths import LONGEST_NEW_SUM
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import F32, Element
from mlir_passes.ir.combiners import Combiner, is_narrow, is_order_free
from mlir_passes.ir.ops.elementwise import Add, Multiply
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.rewrite.base import Decline
from mlir_passes.rewrite.builder import Builder

Precision = tuple[str, ...] | None
# By default an accelerator rounds the operands of a dot to tf32 or bf16, which it does not do to those of a multiply.
FULL_PRECISION = ("HIGHEST", "HIGHEST")

NARROW_SUM = Decline("a sum in a float narrower than f32 depends on the order of its terms")
SHARDED_SUM = Decline("its terms are split between devices, which could exchange more if it were regrouped")


def may_regroup(combiner: Combiner | None, element: Element, b: Builder) -> bool:
    if combiner is None:
        return False
    # A product of floats in another order may overflow on the way.
    level = FAST if combiner is Multiply else ROUNDING
    return is_order_free(combiner, element) or (not is_narrow(element) and b.allows(level, element))


def summed_in(element: Element) -> Element:
    """Where a rewrite keeps the sums and products of such numbers, so that it rounds less than the program did."""
    return F32 if element.name in ("bf16", "f16") else element


def widened(x: Value, b: Builder) -> Value:
    return b.convert(x, summed_in(x.element))


def dot_in_blocks(
    b: Builder, lhs: Value, rhs: Value, axes: DotAxes, element: Element, precision: Precision, longest: int
) -> Value:
    """A dot. If it has more than `longest` terms, it sums blocks along its first summed axis, and then those sums."""
    summed = [lhs.shape[axis] for axis in axes.lhs_contracting_dimensions]
    longest = max(longest, LONGEST_NEW_SUM)
    if not element.is_inexact or None in (*lhs.shape, *rhs.shape) or prod(summed) <= longest:
        return b.dot_general(lhs, rhs, axes, element, precision)
    size, most = summed[0], max(longest // prod(summed[1:]), 1)
    block = next((each for each in range(most, most // 4, -1) if size % each == 0), most)
    end, cuts = size - size % block, (axes[2][0], axes[3][0])

    def in_blocks(x: Value, cut: int) -> Value:
        return b.reshape(b.slice_axis(x, cut, 0, end), (*x.shape[:cut], size // block, block, *x.shape[cut + 1 :]))

    moved = [tuple(axis + (axis >= cuts[side % 2]) for axis in each) for side, each in enumerate(axes)]
    blocked = DotAxes((cuts[0], *moved[0]), (cuts[1], *moved[1]), *moved[2:])
    parts = b.dot_general(in_blocks(lhs, cuts[0]), in_blocks(rhs, cuts[1]), blocked, element, precision)
    total = b.reduce(parts, b.scalar(0, element), [0], Add)
    if end == size:
        return total
    tails = b.slice_axis(lhs, cuts[0], end, size), b.slice_axis(rhs, cuts[1], end, size)
    return b.add(total, b.dot_general(*tails, axes, element, precision))
