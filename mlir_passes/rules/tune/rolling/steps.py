"""Long runs of like steps as a loop, which a back end compiles once, and in which it computes nothing twice."""

from mlir_passes.analysis.cost.ops import FUSIBLE
from mlir_passes.analysis.cost.subgraph import Estimate
from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.analysis.structure.repetition import FEWEST_STEPS, Steps, steps_in
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import Concatenate, Pad, Reshape, Slice
from mlir_passes.ir.values import Block, Op, Unsupported, Value
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.tune.rolling.loops import Rolled

group("tune-rolling", TUNE)

# A shorter run compiles about as fast as a loop does.
_FEWEST_OPS = 128
# A trip has this many ops, so that to store what it carries takes little of its time.
_OPS_OF_A_TRIP = 24
# Its work takes at least this many times as long as to start it.
_LEAST_WORK_IN_TRIPS = 2


class _Untried(dict[Block, list[Steps]]):
    """The runs that were found in each block. Any op of the block stands for the next of them."""


@rule("roll-steps", enabled=False, priority=5)
def roll_steps(op: Elementwise, b: Builder) -> Outcome:
    """f(f(f(...))) -> while { f }, with a history of what the steps of a gradient read"""
    untried, block = b.graph.analysis(_Untried), op.block
    if block not in untried or not all(x.is_alive for steps in untried[block][:1] for x in steps.ops):
        untried[block] = list(steps_in(block, _FEWEST_OPS))
    if not untried[block]:
        return None
    steps = untried[block].pop(0)
    if shardings_of(b.graph):
        return Decline("the program is sharded")
    loop, operations = _worth_rolling(steps, b), block.operations
    with b.before(operations[operations.index(loop.ops[-1]) + 1]):
        loop.replace_steps()
    # The steps of a gradient are alike only now that they read a history.
    del untried[block]
    return DONE


def _worth_rolling(steps: Steps, b: Builder) -> Rolled:
    loop, step = Rolled(steps, b), steps.ops[: steps.period]
    is_stencil = _reads_neighbours(steps)
    is_fused = not is_stencil and all(isinstance(op, (*FUSIBLE, Reshape, Concatenate)) for op in step)
    if is_fused and (loop.kept or not any(x.element.is_inexact for x in loop.before.values())):
        raise Unsupported("its steps fuse, and would gain less than storing integers or a history costs")
    if loop.kept and not _is_history_read_whole(loop):
        raise Unsupported("the ops that read its history would stay unrolled")
    if not loop.kept:
        wanted = -(-_OPS_OF_A_TRIP // steps.period)
        loop = Rolled(_merged(steps, min(wanted, loop.count // FEWEST_STEPS)), b)
    work = sum(map(Estimate(b.figures).of_op, loop.ops[: loop.period]))
    if work < _LEAST_WORK_IN_TRIPS * b.figures.trip and not is_stencil:
        raise Unsupported("a trip would have too little work")
    return loop


def _merged(steps: Steps, factor: int) -> Steps:
    period = steps.period * factor
    return Steps(steps.ops[: len(steps.ops) // period * period], period, steps.distances * factor)


def _reads_neighbours(steps: Steps) -> bool:
    """Whether it shifts a value and mends its edges, which XLA would compute again for each of several reads."""
    moves = [op for op, distances in zip(steps.ops, steps.distances) if any(distances)]
    has_edges = any(isinstance(op, Pad | Concatenate) for op in moves)
    return has_edges and sum(isinstance(op, Slice) for op in moves) > 1


def _is_history_read_whole(loop: Rolled) -> bool:
    """Whether most of its readers only join it, or will be a loop themselves."""
    history: dict[Value, int] = {op: place for place in loop.kept for op in loop.ops[place :: loop.period]}
    looping = {op for steps in steps_in(loop.ops[0].block, _FEWEST_OPS, history) for op in steps.ops}
    readers = {user for x in history for user in x.users} - set(loop.ops)
    return 2 * sum(op in looping or _only_joins(op) for op in readers) > len(readers)


def _only_joins(op: Op) -> bool:
    return all(isinstance(each, Concatenate) for each in (op.users if isinstance(op, Reshape) else [op]))
