"""Reshapes and transposes that go away when the ops next to them work in another shape or order of axes."""

from operator import attrgetter

from mlir_passes.analysis.structure.narrow_weights import is_widened_inside_dot
from mlir_passes.ir.ops.movement import Reshape, Transpose
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.propagation.arrangements import Arrangement, reshaped, transposed
from mlir_passes.rules.simplify.propagation.region import Region
from mlir_passes.rules.simplify.propagation.restating import CARRIERS
from mlir_passes.shapes.permutation import inverse
from mlir_passes.shapes.reshape import without_unit_dims

group("propagation")

# The local rules are cheaper, so they go first.
_LAST = -10
_NO_GAIN = Decline("restating the ops on either side would save nothing")
# Replacing or erasing an op, or giving it a user, shows in its number of uses. An op with several results has none of
# its own, so it tells whether it is alive. A region ends with its block, and an op may leave a loop.
_STATE = attrgetter("use_count", "is_alive", "block")


class _Refusals(dict[Op, tuple[list[Value], list[tuple]]]):
    """For each op whose regions bring no gain, the values that decided it and their state at the time."""


@rule("reshape-region", priority=_LAST)
def reshape_region(op: Reshape, b: Builder) -> Outcome:
    """reshape(f(reshape(x), ...)) -> f(x, ...), when restating the connected ops f in another shape saves ops"""
    if _was_refused(op, b):
        return _NO_GAIN
    shape = op.operands[0].shape
    return _restate(op, reshaped(op.shape, shape), reshaped(shape, op.shape), b)


@rule("transpose-region", priority=_LAST)
def transpose_region(op: Transpose, b: Builder) -> Outcome:
    """transpose(f(transpose(x), ...)) -> f(x, ...), when reordering the connected ops f saves ops or bytes"""
    if _was_refused(op, b) or (b.profile is None and is_widened_inside_dot(op)):
        return _NO_GAIN
    order = op.permutation
    return _restate(op, transposed(op.shape, inverse(order)), transposed(op.operands[0].shape, order), b)


def _restate(op: Reshape | Transpose, below: Arrangement | None, above: Arrangement | None, b: Builder) -> Outcome:
    """Do without `op`, by giving its users the form `below` or its producer the form `above`."""
    x = op.operands[0]
    if not below or not above or not op.size or op.notes or b.layouts:
        return Decline("it moves nothing, or its axes have names or layouts")
    watched: list[Value] = [op, x, *op.users]
    carriers = CARRIERS[type(op)]
    sides: list[tuple[Arrangement | None, Arrangement | None]] = []
    if any(carriers[type(user)] for user, _ in op.uses):
        sides.append((None, below))
    if carriers[type(x)]:
        sides.append((above, None))
    if type(op) is Reshape and 1 in x.shape and 1 in op.shape:
        squeezed = Arrangement(without_unit_dims(op.shape))
        if squeezed.shape == without_unit_dims(x.shape):
            sides.append((squeezed, squeezed))
    for forms in sides:
        region = Region(op, b)
        if region.grow(*forms):
            region.rebuild()
            return DONE
        watched += region.seen
    b.graph.analysis(_Refusals)[op] = watched, list(map(_STATE, watched))
    return _NO_GAIN


def _was_refused(op: Op, b: Builder) -> bool:
    refusal = b.graph.analysis(_Refusals).get(op)
    return refusal is not None and list(map(_STATE, refusal[0])) == refusal[1]
