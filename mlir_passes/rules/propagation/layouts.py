"""Reshapes and transposes that go away when the ops next to them work in another shape or order of axes."""

from mlir_passes.ir.builder import Builder
from mlir_passes.ir.ops.movement import Reshape, Transpose
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.rule import rule
from mlir_passes.rules.propagation.forms import Form, reshaped, transposed
from mlir_passes.rules.propagation.region import Region
from mlir_passes.rules.propagation.steps import CARRIERS
from mlir_passes.shapes.permutation import inverse

# The local rules are cheaper, so they go first.
_LAST = -10


@rule("reshape-region", priority=_LAST)
def reshape_region(op: Reshape, b: Builder) -> Outcome:
    """reshape(f(reshape(x), ...)) -> f(x, ...), when restating the connected ops f in another shape saves ops"""
    shape = op.operands[0].shape
    return _restate(op, reshaped(op.shape, shape), reshaped(shape, op.shape), b)


@rule("transpose-region", priority=_LAST)
def transpose_region(op: Transpose, b: Builder) -> Outcome:
    """transpose(f(transpose(x), ...)) -> f(x, ...), when reordering the axes of the connected ops f saves ops or bytes"""
    order = op.permutation
    return _restate(op, transposed(op.shape, inverse(order)), transposed(op.operands[0].shape, order), b)


def _restate(op: Reshape | Transpose, below: Form | None, above: Form | None, b: Builder) -> Outcome:
    """Do without `op`, by giving its users the form `below` or its producer the form `above`."""
    x = op.operands[0]
    if not below or not above or not op.size or op.notes:
        return Decline("it moves nothing, or its axes have names")
    carriers = CARRIERS[type(op)]
    sides = [(op, below)] if any(carriers[type(user)] for user, _ in op.uses) else []
    if carriers[type(x)]:
        # A form with split axes passes more ops than one with merged axes, and one without unit axes is simpler.
        sides.insert(0 if _fineness(above) > _fineness(below) else len(sides), (x, above))  # type: ignore[arg-type]
    for value, form in sides:
        region = Region(op, b)
        if region.grow(value, form):
            region.rebuild()
            return DONE
    return Decline("restating the ops on either side would save nothing")


def _fineness(form: Form) -> int:
    return len(form.shape) - 2 * form.shape.count(1)
