"""When the terms of a sum or product may be taken in another order, or in other groups.

Back ends add floats narrower than f32 in f32 and round once, while the interpreter rounds after each term. With either,
other groups can change such a sum beyond recognition: 256 + 1 is 256 in bf16, and a part of an f16 sum may overflow.
"""

from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.combiners import Combiner, is_narrow, is_order_free
from mlir_passes.ir.ops.elementwise import Multiply
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.rewrite.base import Decline
from mlir_passes.rewrite.builder import Builder

NARROW_SUM = Decline("a sum in a float narrower than f32 depends on the order of its terms")
SHARDED_SUM = Decline("the program is sharded, and regrouping the sum could make its devices exchange more")


def may_regroup(combiner: Combiner | None, element: Element, b: Builder) -> bool:
    if combiner is None:
        return False
    # A product of floats in another order may overflow on the way.
    level = FAST if combiner is Multiply else ROUNDING
    return is_order_free(combiner, element) or (not is_narrow(element) and b.allows(level, element))
