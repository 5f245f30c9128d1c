"""Large values of which a small part changes, in the forms that XLA updates in place."""

from mlir_passes.analysis.cost.ops import size_in_bytes
from mlir_passes.datatypes.elements import I32
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.control import Case, While
from mlir_passes.ir.ops.elementwise import Select
from mlir_passes.ir.ops.movement import BroadcastInDim, DynamicSlice, DynamicUpdateSlice, Slice
from mlir_passes.ir.values import Op, Value, producer_of
from mlir_passes.rewrite.base import DONE, Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import behind_barrier, spread, varying_axes
from mlir_passes.rules.optimize.loops.trips import ops_behind

group("tune-buffers", TUNE)

Update = DynamicUpdateSlice | Scatter
_KERNELS_OF_A_BRANCH = 4


@rule("select-into-scatter", at=(1, 2), enabled=False)
def select_into_scatter(op: Select, scatter: Scatter, b: Builder) -> Outcome:
    """select(p, scatter(x, i, u), x) -> scatter(x, select(p, i, out of range), u), as in a mapped `while` or `cond`"""
    x, indices, axes = scatter.operand, scatter.indices, scatter.axes
    if x not in op.operands[1:] or scatter.use_count != 1:
        return Decline("the other side is not what is updated, or the scatter has other users")
    source, varying = op.pred, {axis: axis for axis in range(op.pred.rank)}
    if isinstance(op.pred, BroadcastInDim):
        source, varying = op.pred.operand, varying_axes(op.pred)
    batch = dict(zip(axes.input_batching_dims, axes.scatter_indices_batching_dims))
    if not varying.keys() <= batch.keys():
        return Decline("the choice varies within an example")
    if not axes.scatter_dims_to_operand_dims or max(op.shape) > indices.element.highest:
        return Decline("no index is out of range")

    def dropping() -> Value:
        test = spread(b, source, indices.shape, {axis: batch[dim] for dim, axis in varying.items()})
        sides = [indices if side is scatter else b.splat(max(op.shape), indices.type) for side in op.operands[1:]]
        return b.like(
            scatter, [x, b.select(test, *sides), scatter.updates], indices_are_sorted=False, unique_indices=False
        )

    return Cheapest(dropping)


@rule("read-before-swap", enabled=False)
def read_before_swap(op: While, b: Builder) -> Outcome:
    """while { a = x[i]; x[i] = u; x[j] = a } -> the same, with `a` stored before the first update"""
    return _read_first(op, b, is_swap=True)


@rule("read-before-update", enabled=False)
def read_before_update(op: While, b: Builder) -> Outcome:
    """while { a = x[i]; x[j] = u; f(a) } -> the same, with `a` stored before the update"""
    return _read_first(op, b, is_swap=False)


def _read_first(loop: While, b: Builder, is_swap: bool) -> Outcome:
    """XLA fuses a read into its user. If that may run after the update, it keeps a copy of the whole state for it."""
    body, reason = loop.body, Decline("no part of the state is read late and updated")
    for state, returned in zip(body.arguments, body.returned):
        updates = _updates(state, returned)
        reads = [user for user in state.users if user not in updates[:1]]
        if not updates or not all(isinstance(x, DynamicSlice | Slice) and x.block is body for x in reads):
            continue
        later = [x for each in updates[1:] for x in each.operands[1:]] if is_swap else body.returned
        if not (reads := _needed_of(reads, later, updates[0])):
            continue
        sources = list(ops_behind(reads, body))
        saved = b.figures.moving(2 * (size_in_bytes(state) - sum(map(size_in_bytes, reads))))
        if saved < _KERNELS_OF_A_BRANCH * b.figures.kernel:
            reason = Decline("the copy takes less time than a branch")
        elif updates[0] in sources or any(op.has_effects or op.captures for op in sources):
            reason = Decline("the place of a read is not known before the update")
        else:
            _store_before(updates[0], reads, sources, b)
            return DONE
    return reason


def _updates(state: Value, x: Value) -> list[Op]:
    """The updates of one window each that lead from `state` to `x`, or else none."""
    found: list[Op] = []
    while isinstance(x, Update) and x.block is state.block and x.is_static:
        if isinstance(x, Scatter) and x.indices.size != len(x.axes.scatter_dims_to_operand_dims):
            break
        found.insert(0, x)
        x = x.operand
    return found if x is state else []


def _needed_of(reads: list[Op], values: list[Value], update: Op) -> list[Op]:
    """Those that lead to one of these values by another way than through the update, a branch or another read."""
    waiting, seen = list(values), {update}
    for x in waiting:
        op = producer_of(x)
        if op is not None and op not in seen and op.block is update.block and not op.captures:
            seen.add(op)
            waiting += () if op in reads else op.operands
    return [read for read in reads if read in seen]


def _store_before(update: Op, reads: list[Op], sources: list[Op], b: Builder) -> None:
    """The reads pass through a `case`, as does a zero for the update's index. XLA would make a select of an `if`."""
    with b.before(update.block.operations[0]):
        copies: dict[Value, Value] = {}
        for op in sources:
            copies.update(zip(op.results, b.copy(op, copies).results))
        taken = (), lambda _: [b.scalar(0, I32), *(copies[x] for x in reads)]
        other = (), lambda _: [b.scalar(1, I32), *(b.splat(0, x.type) for x in reads)]
        types = [b.scalar(0, I32).type, *(x.type for x in reads)]
        zero, *stored = b.op(Case, [behind_barrier(b, b.scalar(0, I32))], types, regions=[taken, other]).results
    for old, new in zip(reads, stored):
        b.replace_uses(old, new)
    position = 1 if isinstance(update, Scatter) else 2
    with b.before(update):
        index = update.operands[position]
        b.set_operand(update, position, b.add(index, b.broadcast(b.convert(zero, index.element), index.shape)))
