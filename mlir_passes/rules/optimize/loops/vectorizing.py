"""One op for all lanes at once. Each operand is a stack, or one value that all lanes share."""

from collections.abc import Sequence

from mlir_passes.analysis.factors import factors_of
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.axes import Factors, Labels, Role
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import DynamicSlice, DynamicUpdateSlice, Reshape
from mlir_passes.ir.values import Op, Value
from mlir_passes.rules.common.along import restated
from mlir_passes.rules.common.labelled import Labelled, arranged
from mlir_passes.rules.optimize.loops.stacks import Lanes, is_folded

_LANE = "lane"


def can_vectorize(op: Op, varies: Sequence[bool]) -> bool:
    """`varies` tells which operands are stacks."""
    factors = factors_of(op) if op.is_static and not op.has_effects else None
    if factors is None or (isinstance(op, DynamicSlice | DynamicUpdateSlice) and not op.rank):
        return False
    if isinstance(op, DynamicSlice) and any(varies[1:]):
        return not varies[0] or op.starts[0].element.bits >= 32
    if factors.keeps_rank and _batch_factor(factors) is None:
        return False
    return all(index in factors.together + factors.apart for index, each in enumerate(varies) if each)


def vectorized(lanes: Lanes, op: Op, operands: list[Value]) -> list[Value]:
    varies = [new.shape != old.shape for new, old in zip(operands, op.operands)]
    stacks: Sequence[Value]
    if isinstance(op, Reshape):
        stacks = operands
    elif isinstance(op, DynamicSlice) and any(varies[1:]):
        stacks = [_windows(lanes, op, operands, varies[0])]
    else:
        stacks = _with_lanes(lanes, op, operands, varies)
    return [lanes.b.reshape(new, lanes.shape(old.shape)) for new, old in zip(stacks, op.results)]


def _batch_factor(factors: Factors) -> int | None:
    """One that the lanes can be merged with, since just the operands that get them have it."""
    for factor in filter(factors.passes, range(factors.rank)):
        if all((factor in own) == (index in factors.together) for index, own in enumerate(factors.operands)):
            return factor
    return None


def _with_lanes(lanes: Lanes, op: Op, operands: list[Value], varies: list[bool]) -> list[Value]:
    b, first, factors = lanes.b, op.results[0], factors_of(op)
    assert factors
    values = [*zip(op.operands, factors.operands), (first, tuple(range(first.rank)))]
    merged = _batch_factor(factors) if factors.keeps_rank else None
    # The lanes take the place of these axes of size 1.
    gone = {own[0] for x, own in values if is_folded(x.shape) and factors.role(own[0]) in (Role.PASSED, Role.SUMMED)}

    def groups(own: Labels, has_lanes: bool) -> list[Labels]:
        if factors.keeps_rank:
            return [(_LANE, factor) if factor == merged else (factor,) for factor in own]
        return [(_LANE,)] * has_lanes + [(factor,) for factor in own if factor not in gone]

    def labelled(x: Value, old: Value, own: Labels, has_lanes: bool) -> Labelled:
        labels = (_LANE,) * has_lanes + tuple([factor for factor in own if factors.keeps_rank or factor not in gone])
        return Labelled(x, labels, dict(enumerate(first.shape)) | dict(zip(own, old.shape)) | {_LANE: lanes.count})

    stacks, labels = [], []
    for index, (x, (old, own)) in enumerate(zip(operands, values)):
        gets_lanes = varies[index] or index in factors.together
        if isinstance(op, Elementwise) and index in op.scalar_operands and not old.rank:
            wanted = groups(values[-1][1], True) if varies[index] else []
        else:
            wanted = groups(own, gets_lanes)
        stacks.append(arranged(labelled(x, old, own, varies[index]), wanted, b))
        labels.append(tuple([group[-1] for group in wanted]))
    wanted, stack = groups(values[-1][1], True), labelled(first, *values[-1], True)
    results = restated(b, op, stacks, labels, {group[-1]: stack.count(group) for group in wanted})
    leading = 1 + (is_folded(first.shape) and 0 in stack.labels)
    axes = [stack.labels[:leading], *[(each,) for each in stack.labels[leading:]]]
    return [arranged(Labelled(x, sum(wanted, ()), stack.sizes), axes, b) for x in results]


def _windows(lanes: Lanes, op: DynamicSlice, operands: list[Value], is_stack: bool) -> Value:
    """Starts that differ between the lanes make it a gather."""
    b, (x, *starts), window = lanes.b, operands, op.shape
    zero = b.splat(0, op.starts[0].type)
    if is_stack:
        x, starts, window = b.reshape(x, (lanes.count, *op.operand.shape)), [zero, *starts], (lanes.count, *window)
    moving = {axis: start for axis, start in enumerate(starts) if start.rank}
    sizes = [x.shape[axis] if axis in moving else size for axis, size in enumerate(window)]
    x = b.dynamic_slice(x, [zero if start.rank else start for start in starts], sizes)
    # Not every back end clamps the indices of a gather.
    for axis, start in moving.items():
        moving[axis] = b.clamp(zero, start, b.splat(min(x.shape[axis] - window[axis], zero.element.highest), zero.type))
    if is_stack:
        moving[0], window = b.iota(tensor_type([lanes.count], zero.element), 0), (1, *window[1:])
    return lanes.gathered(x, moving, window)
