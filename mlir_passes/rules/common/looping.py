"""Building a loop with a fixed number of trips."""

from collections.abc import Callable, Sequence

from mlir_passes.datatypes.elements import I32
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder


def counted_loop(b: Builder, trips: int, state: Sequence[Value], step: Callable[..., Sequence[Value]]) -> list[Value]:
    """The state after `step(trip, *state)` has run for each trip, which is an i32 that counts from 0."""
    operands = [b.scalar(0, I32), *state]
    types = [x.type for x in operands]
    goes_on = types, lambda values: [b.compare("LT", values[0], b.scalar(trips, I32))]
    body = types, lambda values: [b.add(values[0], b.scalar(1, I32)), *step(*values)]
    return list(b.op(While, operands, types, regions=[goes_on, body]).results[1:])
