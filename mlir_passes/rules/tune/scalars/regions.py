"""Which ops to take apart together. Between them, no tensor is made, and zeros and ones fold away."""

from collections.abc import Callable, Iterable
from math import prod

from mlir_passes.analysis.cost.ops import dot_sizes
from mlir_passes.analysis.structure.matrices import MATRIX_OPS, routine_of
from mlir_passes.datatypes.types import Shape
from mlir_passes.ir.ops.combining import Reduce, Scatter
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.control import Call
from mlir_passes.ir.ops.movement import Concatenate, Gather, Pad
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Opaque, Value, producer_of, values_read
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import SPREAD
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.tune.scalars.emitting import Emitter, fused_size
from mlir_passes.rules.tune.scalars.lanes import BatchAxes
from mlir_passes.rules.tune.scalars.tracing import Tracer

group("tune-scalars", SPREAD)

# Compiling takes time in the number of ops.
_MOST_OPS = 5000
# An axis of up to this many elements is short, and a batch of fewer than that many does not fill the vectors for long.
_SHORT, _FEWEST_LANES = 16, 128
_TOO_MANY = Decline("the elements would take too many ops")
_OWN = ("spread-short-axes", "spell-small-matrices")


class _Seeds(dict[tuple[Op, bool], Op]):
    """For each op of a region, the op at which that was offered, so that it is not traced again from the others."""


class _Apart(set[Op]):
    """Routines that take too many ops together, and are offered one by one."""


@rule("spread-short-axes", named=MATRIX_OPS, enabled=False, priority=1)
def spread_short_axes(op: Concatenate | Pad | Reduce | DotGeneral | Gather | Scatter | Opaque, b: Builder) -> Outcome:
    """ops on a large batch of small tensors -> ops on one vector for each of their elements"""
    if not op.results:
        return None
    shape = _batch_of(max((*op.operands, *op.results), key=lambda x: x.size or 0))
    if prod(shape) < _FEWEST_LANES:
        return None
    lanes = BatchAxes(shape)
    if b.graph.analysis(_Seeds).get((op, True), op) is not op or op.built_by in _OWN:
        return None

    def belongs(each: Op) -> bool:
        return lanes.takes(each) and _terms_of(each) < _SHORT

    if not belongs(op):
        return Decline("it mixes the positions of the batch, or is a long sum")
    region = _connected(op, lambda each: any(map(lanes.axes_in, each.results)) and belongs(each))
    return _offer(region, lanes, True, b)


@rule("spell-small-matrices", named=MATRIX_OPS, enabled=False)
def spell_small_matrices(op: Opaque, b: Builder) -> Outcome:
    """a Cholesky, LU or triangular solve of small matrices -> arithmetic on their elements"""
    if not routine_of(op) or b.graph.analysis(_Seeds).get((op, False), op) is not op:
        return None
    batch = op.operands[0].shape[:-2]
    lanes = BatchAxes(batch if prod(batch) > 1 else ())
    if not lanes.takes(op):
        return Decline("the matrices are large, or of another kind")
    near = _connected(op, lambda each: lanes.takes(each) and not isinstance(each, DotGeneral | Reduce))
    is_apart = op in b.graph.analysis(_Apart)
    calls = [op] if is_apart else [each for each in near if routine_of(each) or isinstance(each, Call)]
    joined = _offer(_between(calls, near), lanes, False, b)
    if joined is not _TOO_MANY or len(calls) == 1:
        return joined
    for each in near:
        b.graph.analysis(_Seeds).pop((each, False), None)
    b.graph.analysis(_Apart).update(calls)
    return _offer(_between([op], near), lanes, False, b)


def _terms_of(op: Op) -> int:
    """A long sum fills vectors as it is, and taken apart it reads each term with a wide stride."""
    if isinstance(op, Reduce):
        return op.operand.size // op.size
    return dot_sizes(op)[3] if isinstance(op, DotGeneral) else 1


def _batch_of(x: Value) -> Shape:
    """The sizes of its long axes, if they stand in a row and short ones follow."""
    long = [axis for axis, size in enumerate(x.shape) if size > _SHORT]
    if not long or long[-1] - long[0] >= len(long) or prod(x.shape[long[-1] + 1 :]) == 1:
        return ()
    return x.shape[long[0] : long[-1] + 1]


def _connected(seed: Op, belongs: Callable[[Op], bool]) -> list[Op]:
    """In the order of the block."""
    found, seen = [seed], {seed}
    for op in found:
        for each in (*map(producer_of, values_read(op)), *(user for x in op.results for user in x.users)):
            if each and each not in seen and each.block is seed.block:
                seen.add(each)
                if each.results and not isinstance(each, Constant | Iota) and not each.is_constant and belongs(each):
                    found.append(each)
    return sorted(found, key=lambda op: op.position)


def _between(ends: Iterable[Op], ops: list[Op]) -> list[Op]:
    """The ends, and those of `ops` that lead from one to another or work on its pivots."""
    after, before = set[Op | None](ends), set[Op | None](ends)
    for op in ops:
        if not after.isdisjoint(map(producer_of, values_read(op))):
            after.add(op)
    for op in reversed(ops):
        if op in before or (op in after and not op.element.is_inexact):
            before.update((op, *map(producer_of, values_read(op))))
    return [op for op in ops if op in after and op in before]


def _offer(region: list[Op], lanes: BatchAxes, is_wide: bool, b: Builder) -> Outcome:
    b.graph.analysis(_Seeds).update(((op, is_wide), b.anchor) for op in region)
    tracer, members = Tracer(lanes, b), set(region)
    for op in region:
        tracer.run(op)
        # It was seen through, so it has no effect, and can go once nothing reads it.
        _mark_pure(op)
    outputs = [
        (op, x) for op in region for x in op.results if any(_holder(user, op) not in members for user in x.users)
    ]
    if fused_size(each for _, x in outputs for each in tracer.read(x).flat) > _MOST_OPS:
        return _TOO_MANY

    def form() -> dict[Value, Value]:
        emitter, replacements = Emitter(lanes, b), dict[Value, Value]()
        for op, x in outputs:
            with b.before(op):
                new = emitter.tensor(tracer.read(x), x)
            replacements[x] = replacements.get(new, new)
        return replacements

    return Cheapest(form)


def _holder(op: Op, neighbour: Op) -> Op:
    """The op that is or holds `op`, in the block of `neighbour`."""
    while op.block is not neighbour.block and op.block.owner:
        op = op.block.owner
    return op


def _mark_pure(op: Op) -> None:
    op.is_pure = True
    for block in op.regions:
        for inner in block.operations:
            _mark_pure(inner)
