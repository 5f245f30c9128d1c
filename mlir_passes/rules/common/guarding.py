"""Building a shortcut that holds only for finite numbers."""

from collections.abc import Callable

from mlir_passes.datatypes.elements import I1
from mlir_passes.ir.ops.control import If
from mlir_passes.ir.ops.elementwise import And, IsFinite
from mlir_passes.ir.values import Value, producer_of
from mlir_passes.rewrite.base import Decline
from mlir_passes.rewrite.builder import Builder

FALLBACK = Decline("it runs only where a value is not finite")


def if_finite(b: Builder, witness: Value, shortcut: Callable[[], Value], old: Value) -> Value:
    """The shortcut if all of `witness` is finite, and otherwise a copy of the op that makes `old`."""
    op, test = (
        producer_of(old),
        b.reduce(b.elementwise(IsFinite, witness), b.scalar(True, I1), range(witness.rank), And),
    )
    assert op is not None
    fallback = (), lambda _: [b.copy(op, {}).results[op.results.index(old)]]
    return b.op(If, [test], old.type, regions=[((), lambda _: [shortcut()]), fallback])
