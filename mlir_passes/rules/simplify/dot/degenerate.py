"""Dots that are less than a matrix product."""

import math

from mlir_passes.datatypes.elements import F32, Element
from mlir_passes.datatypes.types import Shape
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.dot.sides import result_axes, sides_of
from mlir_passes.shapes.permutation import permute

group("dot")

_NARROWS = Decline("the result type does not hold every value of the operands")


@rule("dot-of-empty")
def dot_of_empty(op: DotGeneral, b: Builder) -> Outcome:
    """dot(x, y) -> 0, when an operand has no elements"""
    return Decline("there are products to sum") if op.lhs.size and op.rhs.size else b.splat(0, op.type)


@rule("dot-of-zero", at=EITHER, numerics=FAST)
def dot_of_zero(op: DotGeneral, zero: Constant, b: Builder) -> Outcome:
    """dot(x, 0) -> 0"""
    return b.splat(0, op.type) if zero.splat == 0 else Decline("the constant is not zero")


@rule("dot-to-multiply", numerics=ROUNDING)
def dot_to_multiply(op: DotGeneral, b: Builder) -> Outcome:
    """dot(x, y) -> broadcast(x) * broadcast(y), when each sum has one term"""
    shape = op.lhs.shape
    for axis in op.axes.lhs_contracting_dimensions:
        if shape[axis] != 1:
            return Decline("a sum has several terms")
    return _products(op, (), op.element, b) if _widens(op) else _NARROWS


@rule("dot-to-reduce", numerics=ROUNDING, enabled=False)
def dot_to_reduce(op: DotGeneral, b: Builder) -> Outcome:
    """dot(x, y) -> sum(broadcast(x) * broadcast(y)), when x or y is a vector in each batch"""
    lhs, rhs = sides_of(op)
    if all(math.prod(permute(side.value.shape, side.free)) > 1 for side in (lhs, rhs)):
        return Decline("both operands are matrices")
    if not _widens(op):
        return _NARROWS
    element = F32 if op.element.is_float and op.element.bits < 32 else op.element
    products = _products(op, permute(op.lhs.shape, lhs.summed), element, b)
    return b.convert(b.reduce(products, b.scalar(0, element), range(op.rank, products.rank), Add), op.element)


def _widens(op: DotGeneral) -> bool:
    return all(op.element.holds_all_of(x.element) for x in op.operands)


def _products(op: DotGeneral, summed_shape: Shape, element: Element, b: Builder) -> Value:
    """All the products, with the axes of the result and then, if their sizes are given, the summed ones."""
    factors = []
    for side in sides_of(op):
        places = result_axes(op, side)
        if summed_shape:
            places.update((axis, place) for place, axis in enumerate(side.summed, op.rank))
        axes = sorted(places)
        x = b.reshape(b.convert(side.value, element), permute(side.value.shape, axes))
        factors.append(b.broadcast(x, op.shape + summed_shape, [places[axis] for axis in axes]))
    return b.multiply(*factors)
