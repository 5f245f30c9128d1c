"""A softmax whose division has moved past the dots that use it, put together again."""

from mlir_passes.analysis.structure.attention import sides_of_dot
from mlir_passes.analysis.structure.placement import Placed, reduced, source_of, step_up, whole
from mlir_passes.analysis.structure.softmax import unshifted_by_maximum
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Add, Divide, Exponential
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.shapes.permutation import other_axes

group("structure", TUNE)

_LONGEST_PATH = 6


@rule("softmax-before-dot", at=1, on=FLOAT, numerics=FAST, priority=10)
def softmax_before_dot(op: Divide, divisor: BroadcastInDim, b: Builder) -> Outcome:
    """dot(exp(x), v) / sum(exp(x)) -> dot(softmax(x), v), when the profile names softmax or attention"""
    if b.profile is None or b.profile.patterns.keys().isdisjoint(("softmax", "attention")):
        return None
    total = source_of(whole(divisor))
    if not isinstance(total.value, Reduce) or not isinstance(powers := total.value.operand, Exponential):
        return None
    dims = total.value.dims
    summed = tuple(axis for axis in sorted(dims) if powers.shape[axis] != 1)
    target = reduced(total, Add, [None] * len(summed))
    if target is None or powers is op.lhs or unshifted_by_maximum(powers.operand, summed) is None:
        return None
    path = _path_to(target, whole(op.lhs), set(total.labels), _LONGEST_PATH)
    if not path:
        return Decline("the powers do not reach the quotient through dots that nothing else uses")
    old: Value = powers
    new = b.divide(powers, b.broadcast(total.value, powers.shape, other_axes(powers.rank, dims)))
    for step in path:
        old, new = step, b.copy(step, {old: new})
    return new


def _path_to(target: Placed, start: Placed, rows: set[int], steps: int) -> list[Op] | None:
    """The ops from `target` down to `start`, each linear in the last and keeping the axes `rows` apart."""
    x = start.value
    if x is target.value:
        return [] if tuple(label if label in rows else None for label in start.labels) == target.labels else None
    if not steps or x.use_count != 1:
        return None
    if isinstance(x, DotGeneral) and x.lhs is not x.rhs:
        operands = list(sides_of_dot(start, [None] * len(x.axes.lhs_contracting_dimensions)))
    else:
        operands = [above] if (above := step_up(start)) else []
    for operand in operands:
        if rows <= set(operand.labels) and (path := _path_to(target, operand, rows, steps - 1)) is not None:
            return [*path, x]
    return None
