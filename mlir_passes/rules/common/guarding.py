"""Building a shortcut that holds only for finite numbers."""

from collections.abc import Callable

from mlir_passes.datatypes.elements import I1
from mlir_passes.ir.ops.control import If
from mlir_passes.ir.ops.elementwise import And, IsFinite
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline
from mlir_passes.rewrite.builder import Builder

FALLBACK = Decline("it runs only where a value is not finite")


def if_finite(b: Builder, witness: Value, shortcut: Callable[[], Value], op: Op) -> Value:
    """The shortcut if all of `witness` is finite, and otherwise what `op` computes."""
    test = b.reduce(b.elementwise(IsFinite, witness), b.scalar(True, I1), range(witness.rank), And)
    return b.op(If, [test], op.type, regions=[((), lambda _: [shortcut()]), ((), lambda _: [b.copy(op, {})])])
