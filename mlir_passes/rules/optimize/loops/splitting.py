"""A product over joined inputs and state, as in `concatenate(x[i], h) @ w`, split so that the inputs can be batched."""

from collections.abc import Sequence
from math import prod

from mlir_passes.analysis.cost.ops import element_bytes, size_in_bytes
from mlir_passes.analysis.cost.subgraph import Estimate
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.movement import Concatenate
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value, is_available_at
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.sums import may_regroup
from mlir_passes.rules.optimize.loops.dependence import Dependence
from mlir_passes.rules.optimize.loops.packs import FEWEST_LANES, Packs, outline
from mlir_passes.rules.optimize.loops.trips import UNCOUNTED, Trips, plain_counter, work_of

group("loops", OPTIMIZE)

# The batching that follows must find it worth its while, so this share of the time must be saved.
_LEAST_SHARE = 0.2
_NO_GAIN = Decline("no product would gain from having its inputs batched apart")


@rule("while-split-product", priority=2)
def while_split_product(op: While, b: Builder) -> Outcome:
    """while { dot(concatenate(x[i], h), w) } -> while { dot(x[i], w[:k]) + dot(h, w[k:]) }"""
    counter = plain_counter(op)
    if counter is None:
        return UNCOUNTED
    products = [
        (dot, side)
        for dot in work_of(op.body)
        for side in (0, 1)
        if isinstance(dot, DotGeneral) and _joined(dot, side, b) and dot.operands[1 - side].block is not op.body
    ]
    free = Dependence(Trips(op, counter), b).free if products else set()
    saving, chosen = 0.0, []
    for dot, side in products:
        early = [x in free for x in _joined(dot, side, b)]
        if (gain := _gain(dot, side, early, counter.trips, b)) > 0:
            saving += gain
            chosen.append((dot, side, early))
    if not chosen or saving < _LEAST_SHARE * Estimate(b.figures).of_op(op):
        return _NO_GAIN
    for dot, side, early in chosen:
        b.replace_uses(dot, _split(dot, side, early, op, b))
    return DONE


@rule("split-shared-products", any_operand=Concatenate, priority=-4)
def split_shared_products(op: DotGeneral, b: Builder) -> Outcome:
    """dot(concatenate(x[t], h[t]), w) for each t -> dot(x[t], w[:k]) + dot(h[t], w[k:]), when all of x is known"""
    side = 0 if _joined(op, 0, b) else 1
    weights, parts = op.operands[1 - side], _joined(op, side, b)
    if not parts or weights.use_count < FEWEST_LANES or weights.uses[-1][0] is not op:
        return Decline("it is not the last of several products of joined values by one operand")

    def kind(dot: Op) -> tuple:
        return dot.block, outline(dot, 2), isinstance(dot, DotGeneral) and [x.type for x in _joined(dot, side, b)]

    dots = [user for user in weights.users if isinstance(user, DotGeneral) and user.operands[1 - side] is weights]
    dots = sorted((dot for dot in dots if kind(dot) == kind(op)), key=lambda dot: dot.position)
    if len(dots) < FEWEST_LANES:
        return _NO_GAIN
    joins = [join for dot in dots if isinstance(join := dot.operands[side], Concatenate)]
    columns = zip(*(join.operands for join in joins))
    early = [len(set(each)) > 1 and Packs([each], joins, op.block).are_known_at(dots[0]) for each in columns]
    whole = len(dots) * Estimate(b.figures).of_op(op)
    if not is_available_at(weights, dots[0]) or _gain(op, side, early, len(dots), b) < _LEAST_SHARE * whole:
        return _NO_GAIN
    replacements: dict[Value, Value] = {dot: _split(dot, side, early, dots[0], b) for dot in dots}
    return replacements


def _joined(dot: DotGeneral, side: int, b: Builder) -> list[Value]:
    """The parts of the operand, if it joins them along the one axis that is summed."""
    x = dot.operands[side]
    if not (isinstance(x, Concatenate) and dot.axes[2 + side] == (x.dimension,) and dot.is_static and dot.size):
        return []
    return x.operands if all(part.size for part in x.operands) and may_regroup(Add, dot.element, b) else []


def _gain(dot: DotGeneral, side: int, early: Sequence[bool], lanes: int, b: Builder) -> float:
    if all(early) or not any(early) or lanes * size_in_bytes(dot) > b.batch_limit:
        return 0
    x, (axis,), figures = dot.operands[side], dot.axes[2 + side], b.figures
    batch = prod(x.shape[each] for each in dot.axes[side])
    rows, width = x.size // batch // x.shape[axis], element_bytes(x)
    columns = dot.size // batch // rows
    moved = sum(part.shape[axis] for part, is_early in zip(_joined(dot, side, b), early) if is_early)
    before, staying = (figures.dot(batch, rows, columns, k, width) for k in (x.shape[axis], x.shape[axis] - moved))
    slicing = figures.copy(dot.operands[1 - side].size, width)
    return lanes * (before - staying) - figures.dot(batch, lanes * rows, columns, moved, width) - slicing


def _split(dot: DotGeneral, side: int, early: Sequence[bool], first: Op, b: Builder) -> Value:
    """The weights are cut before the op `first`."""
    x, weights = dot.operands[side], dot.operands[1 - side]
    assert isinstance(x, Concatenate)
    (axis,), terms = dot.axes[3 - side], []
    for wanted in (True, False):
        chosen = [index for index, is_early in enumerate(early) if is_early == wanted]
        with b.before(first):
            rows = b.concatenate([b.slice_axis(weights, axis, *x.offsets[i : i + 2]) for i in chosen], axis)
        with b.before(dot):
            part = b.concatenate([x.operands[index] for index in chosen], x.dimension)
            terms.append(b.like(dot, [rows, part] if side else [part, rows]))
    with b.before(dot):
        return b.add(*terms)
