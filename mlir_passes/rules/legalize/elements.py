"""Ops that a back end has only in some element types, computed in a wider one."""

from math import prod
from typing import Any

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.backends.forms.elements import boolean_sum, half_expansion, integer_convolution
from mlir_passes.backends.forms.integers import small_integer_arithmetic
from mlir_passes.datatypes.elements import F32, I32, Element
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.combining import ReduceWindow
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lacking import lacks_form

group("legal-elements", LEGALIZE)

# f32 holds every integer up to this.
_LARGEST_EXACT = 1 << 24
_ON_BOOLEANS: dict[Any, Any] = {ew.Or: ew.Maximum, ew.Add: ew.Maximum, ew.And: ew.Minimum, ew.Multiply: ew.Minimum}


@rule("widen-halves", numerics=ROUNDING)
def widen_halves(op: ew.Unary | ReduceWindow, b: Builder) -> Outcome:
    """f(x) -> convert(f(convert(x))), in f32 in place of f16"""
    return b.convert(_computed_in(F32, op, b), op.element) if lacks_form(b, op, half_expansion) else None


@rule("widen-small-integers")
def widen_small_integers(op: ew.Elementwise | BroadcastInDim, b: Builder) -> Outcome:
    """f(x, y) -> convert(f(convert(x), convert(y))), in i32, when the result cannot wrap around"""
    if not lacks_form(b, op, small_integer_arithmetic):
        return None
    if op.operands[-1].element.bits >= 32:
        return Decline("i32 does not hold the operands")
    wide = _computed_in(I32, op, b)
    return b.convert(wide, op.element) if range_of(wide).fits(op.element) else Decline("the result may wrap around")


@rule("sum-in-floats")
def sum_in_floats(op: DotGeneral | Convolution | ReduceWindow, b: Builder) -> Outcome:
    """a product or a window of booleans, or a convolution of small integers -> the same in f32, where it is exact"""
    if not lacks_form(b, op, boolean_sum, integer_convolution):
        return None
    if isinstance(op, ReduceWindow) and _ON_BOOLEANS.get(op.combiner, op.combiner) not in (ew.Maximum, ew.Minimum):
        return Decline("the window takes neither any nor all")
    if any(x.element is not op.element for x in op.operands):
        return Decline("the operands have another type")
    if isinstance(op, Convolution) and op.element.is_int:
        terms = op.rhs.size // max(op.rhs.shape[op.axes.kernel_output_feature], 1)
        largest = terms * prod(max(-range_of(x).low, range_of(x).high) for x in op.operands)
        if largest > min(_LARGEST_EXACT, op.element.highest):
            return Decline("a sum may be too large for f32 or for its own type")
    wide = _computed_in(F32, op, b)
    return b.compare("GT", wide, b.splat(0, wide.type)) if op.element.is_bool else b.convert(wide, op.element)


def _computed_in(element: Element, op: Op, b: Builder) -> Value:
    operands = [b.convert(x, element) for x in op.operands]
    if isinstance(op, ew.Compare):
        return b.compare(op.direction, *operands)
    regions = []
    if isinstance(op, ReduceWindow) and op.combiner:
        regions = [b.combining(_ON_BOOLEANS.get(op.combiner, op.combiner), element)]
    return b.op(type(op), operands, tensor_type(op.shape, element), *op.attrs, regions=regions)
