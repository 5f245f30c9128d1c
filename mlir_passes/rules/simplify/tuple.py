"""Tuples."""

from mlir_passes.ir.ops.control import GetTupleElement, Tuple
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule

group("tuple")


@rule("element-of-tuple", dynamic=True)
def element_of_tuple(op: GetTupleElement, inner: Tuple, b: Builder) -> Outcome:
    """get_tuple_element(tuple(x, y), 1) -> y"""
    element = inner.operands[op.index]
    return element if element.type is op.type else Decline("the element has another type than the result")


@rule("tuple-of-elements", dynamic=True, all_operands=GetTupleElement)
def tuple_of_elements(op: Tuple, first: GetTupleElement, b: Builder) -> Outcome:
    """tuple(get_tuple_element(t, 0), get_tuple_element(t, 1), ...) -> t"""
    whole = first.operand
    in_order = (
        isinstance(x, GetTupleElement) and (x.operand, x.index) == (whole, i) for i, x in enumerate(op.operands)
    )
    return whole if whole.type is op.type and all(in_order) else Decline("they are not all of one tuple, in order")
