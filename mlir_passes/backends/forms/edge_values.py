"""Forms that a back end may compute in a way that is wrong for some values."""

from contextlib import suppress

from mlir_passes.analysis.ranges.intervals import BELOW_ZERO
from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.backends.form import form
from mlir_passes.bindings.dense import compact
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Abs, Power
from mlir_passes.ir.ops.movement import unmoved
from mlir_passes.ir.ops.top_k import TopK
from mlir_passes.ir.values import Unsupported, Value


@form("power-of-negative", Power, is_refused=False)
def power_of_negative(op: Power) -> bool:
    """powers of a float that may be negative, to an exponent that may be whole"""
    if not op.element.is_float or (op.rhs.splat is not None and op.rhs.splat % 1 > 0):
        return False
    return not _is_magnitude(unmoved(op.lhs)) and range_of(op.lhs).low < BELOW_ZERO


def _is_magnitude(x: Value) -> bool:
    """The analysis of ranges knows nothing of long constants, or of those with a NaN."""
    if isinstance(x, Constant):
        with suppress(Unsupported):
            return not (compact(x.array).astype(float) < 0).any()
    return isinstance(x, Abs)


@form("top-k-with-ties", TopK, is_refused=False)
def top_k_with_ties(op: TopK) -> bool:
    """`top_k` on elements of up to 32 bits, which may be equal, unsigned or NaN"""
    return op.operand.element.bits <= 32
