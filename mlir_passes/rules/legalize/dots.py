"""Dots that name an algorithm, and products of operands that must not be sign-extended."""

import re

from mlir_passes.backends.forms.products import dot_algorithm, unsigned_convert_into_product, unsigned_product
from mlir_passes.datatypes.attributes import DOT_AXES
from mlir_passes.datatypes.elements import ELEMENTS, F32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.attribute_policies import LAYOUT_HINTS
from mlir_passes.ir.ops.elementwise import Convert
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Opaque
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lacking import lacks_form
from mlir_passes.rules.common.sums import FULL_PRECISION

group("legal-dots", LEGALIZE)

_KNOWN_ATTRIBUTES = {"algorithm", "dot_dimension_numbers", "precision_config", *LAYOUT_HINTS}


@rule("dot-without-algorithm", named="stablehlo.dot_general", dynamic=True)
def dot_without_algorithm(op: Opaque, b: Builder) -> Outcome:
    """dot(x, y) with an algorithm -> convert(dot(convert(x), convert(y))), in the types that the algorithm names"""
    if not lacks_form(b, op, dot_algorithm):
        return None
    if not all(x.element.is_float for x in (op, *op.operands)):
        return Decline("it is not a dot of plain floats")
    attributes = op.attributes
    if not _KNOWN_ATTRIBUTES.issuperset(attributes):
        return Decline("it has an attribute that must survive")
    algorithm = dict(re.findall(r"(\w+) = (\w+)", attributes["algorithm"]))
    lhs, rhs, total = (
        ELEMENTS.get(algorithm[f"{key}_type"]) for key in ("lhs_precision", "rhs_precision", "accumulation")
    )
    if not (lhs and rhs and total) or algorithm["num_primitive_operations"] != "1":
        # tf32, and the sums of several narrow products, stand in for a dot in f32.
        if not b.allows(ROUNDING, F32):
            return Decline("a dot in f32 would round less")
        lhs, rhs, total = F32, F32, total or F32
    common = lhs if lhs is rhs else total
    x, y = (b.convert(b.convert(operand, element), common) for operand, element in zip(op.operands, (lhs, rhs)))
    axes = DOT_AXES.decode(attributes["dot_dimension_numbers"])
    return b.convert(b.dot_general(x, y, axes, total, FULL_PRECISION if common.bits > 16 else None), op.element)


@rule("widen-unsigned-operands", dynamic=True)
def widen_unsigned_operands(op: DotGeneral | Convolution, b: Builder) -> Outcome:
    """dot(x, y) -> dot(convert(x), convert(y)), when it widens an unsigned or boolean operand itself"""
    if not lacks_form(b, op, unsigned_product):
        return None
    return b.like(op, [b.convert(x, op.element) for x in op.operands])


@rule("shield-unsigned-convert", dynamic=True)
def shield_unsigned_convert(op: Convert, b: Builder) -> Outcome:
    """convert(x) -> abs(convert(x)), so that no product absorbs the conversion of an unsigned or boolean x"""
    if not lacks_form(b, op, unsigned_convert_into_product):
        return None
    signed = ELEMENTS[f"i{op.element.bits}"] if op.element.is_unsigned else op.element
    # `op` is about to go, so it must not be reused.
    widened = b.foreign(Convert.name, op.operands, tensor_type(op.shape, signed))
    return b.convert(b.abs(widened), op.element)
