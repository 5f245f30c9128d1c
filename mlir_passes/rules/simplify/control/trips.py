"""Running the start of a loop on the constants that it begins with."""

from collections.abc import Callable

import numpy as np

from mlir_passes.evaluate.arithmetic import Exact, evaluate, is_exact
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.values import Argument, Block, Unsupported, Value
from mlir_passes.rules.common.constants import one_element

_DEEPEST_EXPRESSION = 5

# The scalar at an index of the state, or None if it is not known.
State = Callable[[int], np.ndarray | None]


def continues(loop: While, trips: int) -> bool | None:
    """Whether the condition holds after this many trips, or None if that cannot be told."""

    def state_after(trips: int) -> State:
        if not trips:
            return lambda index: one_element(loop.operands[index]) if loop.operands[index].splat is not None else None
        return lambda index: _scalar(loop.body.returned[index], loop.body, state_after(trips - 1))

    try:
        holds = _scalar(loop.cond.returned[0], loop.cond, state_after(trips))
    except Unsupported:
        return None
    return None if holds is None else bool(holds[0])


def _scalar(x: Value, block: Block, state: State, depth: int = _DEEPEST_EXPRESSION) -> np.ndarray | None:
    if x.splat is not None:
        return one_element(x)
    if isinstance(x, Argument):
        return state(x.index) if x.block is block else None
    if not (depth and isinstance(x, Elementwise) and isinstance(x, Exact) and is_exact(x)):
        return None
    arrays = []
    for operand in x.operands:
        array = _scalar(operand, block, state, depth - 1)
        if array is None:
            return None
        arrays.append(array)
    return evaluate(x, arrays)
