"""Axes of size 1 that keep a dot from absorbing the transposes around it."""

from mlir_passes.ir.ops.movement import Reshape, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.dot.sides import in_order, rebuild, result_axes, sides_of
from mlir_passes.shapes.permutation import argsort, inverse, moves_only_unit_dims, permute
from mlir_passes.shapes.reshape import without_unit_dims

group("dot")


@rule("dot-of-unit-transpose", at=EITHER)
def dot_of_unit_transpose(op: DotGeneral, inner: Reshape, b: Builder) -> Outcome:
    """dot(reshape(transpose(x)), y) -> dot(reshape(x), y), when the reshape only adds or drops axes of size 1"""
    moved = inner.operand
    if not isinstance(moved, Transpose) or inner.use_count != 1:
        return Decline("the operand is not a reshaped transpose that only this dot uses")
    if without_unit_dims(moved.shape) != without_unit_dims(inner.shape):
        return Decline("the reshape merges or splits axes")
    side, other = sides_of(op, inner)
    wide = [axis for axis, size in enumerate(inner.shape) if size != 1]
    order = iter(permute(wide, argsort([axis for axis in moved.permutation if moved.operand.shape[axis] != 1])))
    axes = [axis if size == 1 else next(order) for axis, size in enumerate(inner.shape)]
    if not moves_only_unit_dims(inner.shape, [axis for axis in axes if axis in side.free]):
        return Decline("the free axes change order")
    x = b.reshape(moved.operand, permute(inner.shape, axes))
    return b.reshape(rebuild(b, op, *in_order(side.reading(x, inverse(axes)), other)), op.shape)


@rule("unit-transpose-of-dot")
def unit_transpose_of_dot(op: Transpose, dot: DotGeneral, b: Builder) -> Outcome:
    """transpose(dot(x, y)) -> reshape(dot(y, x)), when only axes of size 1 are then out of place"""
    if 1 not in op.shape or not dot.has_one_user:
        return Decline("no axis has size 1, or the dot has other users")
    wanted, (lhs, rhs) = inverse(op.permutation), sides_of(dot)
    batch = argsort(wanted[: len(lhs.batch)])
    for sides in ((lhs, rhs), (rhs, lhs)):
        places = batch + tuple(result_axes(dot, side)[axis] for side in sides for axis in side.free)
        if moves_only_unit_dims(op.shape, permute(wanted, places)):
            first, second = (side._replace(batch=permute(side.batch, batch)) for side in sides)
            return b.reshape(rebuild(b, dot, first, second), op.shape)
    return Decline("axes of other sizes are shuffled")
