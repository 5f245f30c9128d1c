"""The remainder of floats, for which a CPU calls its C library once for each element."""

from mlir_passes.datatypes.elements import F32, F64, FLOAT
from mlir_passes.ir.ops.elementwise import Floor, Remainder
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import FUSE
from mlir_passes.rewrite.rule import group, rule

group("tune-remainders", FUSE)


@rule("remainder-by-division", on=FLOAT, numerics=FAST, enabled=False)
def remainder_by_division(op: Remainder, b: Builder) -> Outcome:
    """x % y -> x - trunc(x / y) * y in f64, which is exact while x is under 2**29 times y"""
    if op.element is not F32:
        return Decline("no wider type holds the product exactly")

    def form() -> Value:
        x, y = (b.abs(b.convert(each, F64)) for each in op.operands)
        rest = b.subtract(x, b.multiply(b.elementwise(Floor, b.divide(x, y)), y))
        # Past that, it is the remainder of a number that rounds to x, and this keeps it in range.
        rest = b.convert(b.minimum(b.abs(rest), y), F32)
        return b.select(b.compare("LT", op.lhs, b.splat(0, op.type)), b.negate(rest), rest)

    return Cheapest(form)
