"""Steps that read their neighbours, one after another, as a loop in Python leaves them or their gradient.

XLA fuses a step into each shifted read of the next, so the work grows with a power of the number of steps.
"""

from mlir_passes.analysis.cost.ops import FUSIBLE, arithmetic_time, element_bytes
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Pad, Reshape, Slice
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import only_user, stored

group("tune-stencils", TUNE)

# How far the search goes: through ops that only place a value, through earlier steps, and within one step.
_DEEPEST_PLACING, _MOST_STEPS, _MOST_OPS = 4, 6, 512


@rule("store-between-stencils", enabled=False)
def store_between_stencils(op: Elementwise, b: Builder) -> Outcome:
    """shifts of f(shifts of x) -> shifts of a stored f(shifts of x), when that is faster than computing f for each"""
    # The gradient of a slice is a pad.
    pads = sum(isinstance(user, Pad) for user in op.users)
    reads = max(_shifted_reads(op), pads if pads > 1 else 0)
    if not reads:
        return None
    reads += any(not isinstance(user, Slice | Pad | Concatenate | Reshape) for user in op.users)
    if reads <= 1:
        return Decline("no element is read twice")
    if isinstance(only_user(op), Pad):
        return Decline("only its padded copy is read, which XLA stores")
    step = _step_of(op)
    if not any(map(_mends_edges, op.users)) and not any(isinstance(x, Pad) for x in step):
        return Decline("plain slices read it, which XLA fuses well")
    if not any(isinstance(x, Slice | Pad) for x in step):
        return Decline("it reads no neighbours itself")
    storing = b.figures.copy(op.size, element_bytes(op)) + 2 * b.figures.trip
    if (reads - 1) * _fused_time(op, b, {}) < storing:
        return Decline("computing it again takes less time")
    return stored(b, b.copy(op, {}))


def _shifted_reads(x: Value, depth: int = _DEEPEST_PLACING) -> float:
    """How often slices read an element of `x`, on average."""
    reads = 0.0
    for user in x.users if x.size and depth else ():
        if isinstance(user, Slice) and user.block is x.block:
            reads += user.size / x.size
        elif isinstance(user, Pad | Concatenate | Reshape):
            reads += _shifted_reads(user, depth - 1)
    return reads


def _mends_edges(reader: Op) -> bool:
    """Whether it pads the value or wraps it around, which puts a branch into the kernel."""
    readers = reader.users if isinstance(reader, Slice | Reshape) else [reader]
    return any(isinstance(each, Pad | Concatenate) for each in readers)


def _step_of(root: Value) -> list[Op]:
    """The ops that would be computed again with `root`, as far back as slices and pads."""
    found: dict[Op, None] = {}
    waiting = [root]
    while waiting and len(found) < _MOST_OPS:
        x = waiting.pop()
        is_fused = isinstance(x, (*FUSIBLE, Concatenate, Reshape)) and not isinstance(x, BroadcastInDim)
        if is_fused and isinstance(x, Op) and x not in found and x.block is root.block:
            found[x] = None
            waiting += () if isinstance(x, Slice | Pad) else x.operands
    return list(found)


def _fused_time(x: Value, b: Builder, known: dict[tuple[Value, int], float], steps: int = _MOST_STEPS) -> float:
    """To compute all of `x` once, with the steps before it computed for each read."""
    if (x, steps) not in known:
        ops = _step_of(x) if steps else []
        shifts = [(op.operand, op.size) for op in ops if isinstance(op, Slice | Pad) and op.operand.size]
        earlier = sum(min(size / y.size, 1) * _fused_time(y, b, known, steps - 1) for y, size in shifts)
        known[x, steps] = earlier + sum(arithmetic_time(op, b.figures) for op in ops)
    return known[x, steps]
