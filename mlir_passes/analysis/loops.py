"""Loops that count."""

from typing import NamedTuple

from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Add, Compare
from mlir_passes.ir.values import Argument


class LoopCounter(NamedTuple):
    """The part of the state at `position` is `start + trip * step` in each trip, and never wraps around."""

    position: int
    start: int
    step: int
    trips: int


def counter_of(loop: While) -> LoopCounter | None:
    """The counter of a loop that compares it with a constant, and adds a constant to it in each trip."""
    test = loop.cond.returned[0]
    if not isinstance(test, Compare) or not test.lhs.element.is_int or test.direction == "EQ":
        return None
    counter, limit = test.lhs, test.rhs.splat
    if not isinstance(counter, Argument) or counter.block is not loop.cond or limit is None:
        return None
    position = counter.index
    start, before, after = loop.operands[position].splat, loop.body.arguments[position], loop.body.returned[position]
    if start is None or not isinstance(after, Add) or before not in after.operands:
        return None
    step, sign = after.other(before).splat, 1 if test.direction[0] == "L" else -1
    if step and test.direction == "NE":
        # It ends only by landing on the limit.
        sign = 0 if (limit - start) % step or (limit - start) * step < 0 else 1 if step > 0 else -1
    if step is None or step * sign <= 0:
        return None
    trips = max(-((start - limit - sign * (test.direction in ("LE", "GE"))) // step), 0)
    if not counter.element.lowest <= start + trips * step <= counter.element.highest:
        return None
    return LoopCounter(position, start, step, trips)
