"""Gathers that are worth keeping because a back end stores their operand."""

from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Reshape, Slice
from mlir_passes.ir.values import Value

_Fused = Elementwise | BroadcastInDim | Concatenate | Reshape | Slice
_MOST_VISITS = 256
# How many times over, on average, the ops may be computed.
_MOST_REPEATS = 2


def is_costly_to_fuse(x: Value) -> bool:
    """Whether `x` joins pieces that share much of their work, as the parts of a product of quaternions do.

    XLA fuses across a slice, and then computes a shared value once for each piece that reads it. Over several such
    stages that takes exponential time. A gather ends the fusion.
    """
    while isinstance(x, Reshape | BroadcastInDim):
        x = x.operand
    if not isinstance(x, Concatenate):
        return False
    waiting: list[Value] = [x]
    computed: list[Value] = []
    for _ in range(_MOST_VISITS):
        if not waiting:
            break
        op = waiting.pop()
        if isinstance(op, _Fused):
            waiting += [operand for operand in op.operands if isinstance(operand, _Fused)]
            computed += [op] * isinstance(op, Elementwise)
    return len(computed) > _MOST_REPEATS * len(set(computed))
