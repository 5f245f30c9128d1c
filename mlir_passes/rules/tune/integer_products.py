"""Dots of quantized values, which a model widens to floats, for a back end that multiplies bytes faster."""

from typing import NamedTuple

import numpy as np

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.analysis.structure.terms import unshifted
from mlir_passes.datatypes.elements import ELEMENTS, F32, FLOAT, I32
from mlir_passes.ir.ops.elementwise import Add, Convert, Multiply
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import stored_elements
from mlir_passes.rules.simplify.dot.sides import result_axes, sides_of
from mlir_passes.shapes.permutation import other_axes

group("tune-integer-products", OPTIMIZE)

_I8 = ELEMENTS["i8"]
# A longer sum could leave i32. With shorter ones, or less work, to widen the result takes the gain.
_FEWEST_TERMS, _MOST_TERMS, _FEWEST_PRODUCTS = 64, 1 << 16, 1 << 18


class _Quantized(NamedTuple):
    """`(bytes + shift) * scale`. The scale has the rank of the value, and size 1 where it does not vary."""

    bytes: Value
    shift: int
    scale: np.ndarray


@rule("dot-of-bytes", on=FLOAT, numerics=FAST, enabled=False, priority=8, all_operands=Convert | Multiply | Add)
def dot_of_bytes(op: DotGeneral, b: Builder) -> Outcome:
    """dot(convert(x) * s, convert(w) * t) -> convert(dot(x, w) in i32) * (s * t), for x and w in i8"""
    lhs, rhs = map(_quantized, op.operands)
    if lhs is None or rhs is None or op.element is not F32 or not op.size or shardings_of(b.graph):
        return Decline("the operands are not both bytes that are widened to f32, or the program is sharded")
    if op.axes.lhs_batching_dimensions or op.axes.lhs_contracting_dimensions != (op.lhs.rank - 1,) or op.rhs.rank != 2:
        return Decline("it is not rows times a matrix")
    if op.shape[-1] == 1:
        return Decline("it has one column, for which the back end has no kernel of bytes")
    places = [result_axes(op, side) for side in sides_of(op)]
    summed, terms = op.axes.rhs_contracting_dimensions, op.lhs.shape[-1]
    if not _FEWEST_TERMS <= terms <= _MOST_TERMS or terms * op.size < _FEWEST_PRODUCTS:
        return Decline("the sums are too short, too long or too few")
    scales = [_in_result(each.scale, axes, op.rank) for each, axes in zip((lhs, rhs), places)]
    if scales[0] is None or scales[1] is None:
        return Decline("a scale varies along a summed axis")
    if rhs.shift or (lhs.shift and not rhs.bytes.is_constant):
        return Decline("the weights have a zero point, or the input has one and the weights are not constant")
    total = b.dot_general(lhs.bytes, rhs.bytes, op.axes, I32)
    if lhs.shift:
        sums = _in_result(rhs.bytes.array.sum(summed, np.int32, keepdims=True), places[1], op.rank)
        assert sums is not None
        total = b.add(total, b.constant(np.broadcast_to(lhs.shift * sums, op.shape), I32))
    return b.multiply(b.convert(total, F32), b.constant(np.broadcast_to(scales[0] * scales[1], op.shape), F32))


def _quantized(x: Value) -> _Quantized | None:
    scale = np.ones((1,) * x.rank)
    if isinstance(x, Multiply) and x.rhs.is_constant:
        scale, x = stored_elements(x.rhs).astype(np.float64), x.lhs
    shift, x = unshifted(x)
    if not isinstance(x, Convert) or x.operand.element is not _I8 or -shift not in range(_I8.lowest, _I8.highest + 1):
        return None
    return _Quantized(x.operand, int(shift), scale)


def _in_result(array: np.ndarray, places: dict[int, int], rank: int) -> np.ndarray | None:
    """The array with its axes where they are in the result, unless it varies along one that has no place there."""
    varying = sorted((axis for axis, size in enumerate(array.shape) if size != 1), key=lambda axis: places.get(axis, 0))
    if not places.keys() >= set(varying):
        return None
    sizes = {places[axis]: array.shape[axis] for axis in varying}
    return array.transpose(*varying, *other_axes(array.ndim, varying)).reshape([sizes.get(i, 1) for i in range(rank)])
