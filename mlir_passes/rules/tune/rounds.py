"""A few trips of elementwise work, such as the rounds of JAX's random numbers. Unrolled, they are one fused kernel."""

from mlir_passes.analysis.inlinable import can_be_inlined
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.control import Call, While
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, DynamicSlice, Reshape, Slice
from mlir_passes.ir.values import Block, Unsupported, Value
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome, Replacement
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import stored
from mlir_passes.rules.optimize.loops.trips import UNCOUNTED, plain_counter, work_of

group("tune-rounds", TUNE)

_MOST_TRIPS, _MOST_OPS = 8, 512
# A table of constants, from which each trip picks its own.
_LARGEST_TABLE = 16


@rule("unroll-rounds", enabled=False)
def unroll_rounds(op: While, b: Builder) -> Outcome:
    """while { f } -> f; f; ..., when a few trips do only elementwise work"""
    counter = plain_counter(op)
    if counter is None:
        return UNCOUNTED
    if counter.trips > _MOST_TRIPS or counter.trips * _count_ops(op.body, _MOST_OPS) > _MOST_OPS:
        return Decline("the copies would be too many ops")
    readers = {user for x in op.results for user in x.users}
    # XLA would compute all rounds again for each reader, and those of a chain of such loops for each later one.
    reader = readers.pop() if len(readers) == 1 else None

    def form() -> Replacement:
        state = op.operands[:]
        for _ in range(counter.trips):
            state = _copied(op.body, state, b)
        if not isinstance(reader, Elementwise):
            return [stored(b, new) if old.use_count else new for old, new in zip(op.results, state)]
        # If more joined the kernel of the rounds, it would be too long to be vectorized across short rows.
        with b.before(reader):
            return {reader: stored(b, b.copy(reader, dict(zip(op.results, state))))}

    # The copies also compile faster than the loop.
    return Cheapest(form, may_tie=True)


def _count_ops(block: Block, most: int) -> int:
    count = 0
    for op in work_of(block):
        count += _count_ops(_callee_of(op), most // 2) if isinstance(op, Call) and most else not op.is_constant
        picks = isinstance(op, Slice | DynamicSlice | Concatenate) and op.operands[0].size <= _LARGEST_TABLE
        if not (
            picks
            or isinstance(op, Elementwise | BroadcastInDim | Reshape | Constant)
            or (isinstance(op, Call) and most)
        ):
            raise Unsupported("the body does more than elementwise work")
    return count


def _callee_of(call: Call) -> Block:
    body: Block | None = call.block.graph.function_bodies.get(call.callee)
    if body is None or body.owner is None or not can_be_inlined(body.owner.operation):
        raise Unsupported("the body calls a function that cannot be inlined")
    return body


def _copied(block: Block, arguments: list[Value], b: Builder) -> list[Value]:
    copies: dict[Value, Value] = dict(zip(block.arguments, arguments))
    for op in work_of(block):
        operands = [copies.get(x, x) for x in op.operands]
        results = _copied(_callee_of(op), operands, b) if isinstance(op, Call) else b.copy(op, copies).results
        copies.update(zip(op.results, results))
    return [copies.get(x, x) for x in block.returned]
