"""The transpose that gathers the heads of attention for its output projection."""

from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.ir.ops.movement import Reshape, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.propagation import restating as steps
from mlir_passes.rules.simplify.propagation.arrangements import Arrangement
from mlir_passes.shapes.permutation import permute

group("propagation")


@rule("split-summed-axis", at=EITHER)
def split_summed_axis(op: DotGeneral, merged: Reshape, b: Builder) -> Outcome:
    """dot(reshape(transpose(x)), w) -> dot(x, reshape(w)), when the reshape merges only summed axes"""
    moved = merged.operand
    if type(moved) is not Transpose:
        return None
    if merged.use_count != 1 or moved.use_count != 1 or not op.lhs.size or not op.rhs.size:
        return Decline("the transpose has other users, or an operand is empty")
    step = steps.dot(op, merged, Arrangement(moved.shape), {}, b)
    if step is None or step.result:
        return Decline("the reshape does more than merge summed axes")
    side = op.operands.index(merged)
    numbers = list(step.fields["axes"])
    listed = numbers[side] + numbers[side + 2]
    free = [source for axis, source in enumerate(moved.permutation) if axis not in listed]
    if free != sorted(free):
        return Decline("the transpose reorders free axes")
    for index in (side, side + 2):
        numbers[index] = permute(moved.permutation, numbers[index])
    operands = [moved.operand if x is merged else b.reshape(x, (form or x).shape) for x, form in step.operands]
    return b.like(op, operands, axes=DotAxes(*numbers))
