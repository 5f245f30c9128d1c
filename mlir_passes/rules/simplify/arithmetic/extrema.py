"""Maxima, minima and clamps. `clamp(lo, x, hi)` is `min(max(x, lo), hi)`, whether or not `lo <= hi`."""

from mlir_passes.datatypes.elements import FLOAT, INT
from mlir_passes.ir.ops.elementwise import Clamp
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.rewrite.base import Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.guards import ordered
from mlir_passes.rewrite.patterns import Var, and_, clamp, eq, ge, le, maximum, minimum, once
from mlir_passes.rewrite.rule import group, rule

group("arithmetic")

x, y, lo, hi = Var("x"), Var("y"), Var("lo"), Var("hi")
REAL = INT | FLOAT

rule("max-self", maximum(x, x), x)
rule("min-self", minimum(x, x), x)
rule("max-repeated", maximum(maximum(x, y), y), maximum(x, y))
rule("min-repeated", minimum(minimum(x, y), y), minimum(x, y))
rule("max-of-lower-max", maximum(maximum(x, lo), hi), maximum(x, hi), on=REAL, when=ordered(lo, hi))
rule("min-of-higher-min", minimum(minimum(x, hi), lo), minimum(x, lo), on=REAL, when=ordered(lo, hi))

# If the bounds may cross, XLA takes max(clamp(lo, x, hi), lo) for the clamp, which it is not.
rule("min-of-max-to-clamp", minimum(once(maximum(x, lo)), hi), clamp(lo, x, hi), on=REAL, when=ordered(lo, hi))
rule("max-of-min-to-clamp", maximum(once(minimum(x, hi)), lo), clamp(lo, x, hi), on=REAL, when=ordered(lo, hi))
rule("clamp-of-clamp", clamp(lo, clamp(lo, x, hi), hi), clamp(lo, x, hi), on=REAL)
rule("between-to-clamp", and_(once(ge(x, lo)), once(le(x, hi))), eq(clamp(lo, x, hi), x), when=ordered(lo, hi))


@rule("clamp-scalar-bounds", any_operand=BroadcastInDim)
def clamp_scalar_bounds(op: Clamp, b: Builder) -> Outcome:
    """clamp(broadcast(lo), x, broadcast(hi)) -> clamp(lo, x, hi), for either bound that is a scalar"""
    low, high = (v.operand if isinstance(v, BroadcastInDim) and not v.operand.rank else v for v in (op.low, op.high))
    return None if low is op.low and high is op.high else b.clamp(low, op.operand, high)
