"""Elementwise work on dynamic broadcasts is done before them, where there is less of it."""

from typing import Any

from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.datatypes.elements import FLOAT, INT
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim
from mlir_passes.ir.ops.elementwise import Add, Clamp, Elementwise, Multiply, Negate, Select, Subtract
from mlir_passes.ir.ops.tensor import ExpandShape
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rewrite.sizing import Sizing, broadcast_dims
from mlir_passes.shapes.regrouping import places_among_units

group("dynamic")


def _before_broadcast(op: Op, spreads: list[Any], b: Builder) -> tuple[list[Value], Any]:
    """What these broadcasts repeat, all in one shape, and the one among them that repeats that shape."""
    scope = scope_at(op)
    wide = [x for x in spreads if x.operand.rank]
    lead = (wide or spreads)[0]
    dims, sizes, stated = broadcast_dims(lead, scope), scope.shape(lead.operand), lead.operand.shape
    if dims is None or any(broadcast_dims(x, scope) != dims or scope.shape(x.operand) != sizes for x in wide):
        raise Unsupported("the operands are not known to repeat alike")
    if wide and not any(x.has_one_user for x in wide):
        raise Unsupported("the broadcasts have other users")
    if any(x.rank != op.rank for x in spreads) or any(x.operand.shape != stated for x in wide):
        raise Unsupported("the operands' types differ in shape")
    sizing = Sizing(op, b)
    needs_shape = len(wide) < len(spreads) and None in stated and not sizing.known_vector(sizes)
    if needs_shape and isinstance(lead, DynamicBroadcastInDim) and places_among_units(sizes, scope.shape(lead)):
        raise Unsupported("it would save no work, and another shape would have to be computed")
    sources = [
        x.operand if x in wide else sizing.broadcast(x.operand, sizes, (), tensor_type(stated, x.element))
        for x in spreads
    ]
    return sources, lead


def _spread_like(lead: Any, x: Value, b: Builder) -> Value:
    attrs = lead.attrs if isinstance(lead, ExpandShape) else (lead.dims, None, None)
    return b.op(type(lead), (x, *lead.operands[1:]), tensor_type(lead.shape, x.element), *attrs)


@rule("work-before-dynamic-broadcast", dynamic=True, all_operands=DynamicBroadcastInDim | ExpandShape)
def work_before_dynamic_broadcast(op: Elementwise, b: Builder) -> Outcome:
    """f(dynamic_broadcast(x), ...) -> dynamic_broadcast(f(x, ...)), when all operands repeat alike or are scalars"""
    sources, lead = _before_broadcast(op, op.operands, b)
    return _spread_like(lead, b.like(op, sources), b)


@rule("dynamic-broadcast-to-scalar-operand", dynamic=True, any_operand=DynamicBroadcastInDim)
def dynamic_broadcast_to_scalar_operand(op: Clamp | Select, b: Builder) -> Outcome:
    """clamp(dynamic_broadcast(scalar), x, ...) -> clamp(scalar, x, ...), and so for the predicate of a select"""
    operands = [
        x.operand if index in op.scalar_operands and isinstance(x, DynamicBroadcastInDim) and not x.operand.rank else x
        for index, x in enumerate(op.operands)
    ]
    return Decline("no such operand repeats a scalar") if operands == op.operands else b.like(op, operands)


def _applied_to(op: Value, view: Any) -> tuple[Value, DynamicBroadcastInDim] | None:
    """`x` and `c`, if `op` is `view(x, c)` for a dynamic broadcast `c`."""
    if isinstance(op, view):
        lhs, rhs = op.operands
        if isinstance(rhs, DynamicBroadcastInDim):
            return lhs, rhs
        if op.is_commutative and isinstance(lhs, DynamicBroadcastInDim):
            return rhs, lhs
    return None


@rule("merge-dynamic-broadcasts", dynamic=True, on=INT | FLOAT, numerics=FAST, any_operand=DynamicBroadcastInDim)
def merge_dynamic_broadcasts(op: Add | Multiply, b: Builder) -> Outcome:
    """(x * dynamic_broadcast(a)) * dynamic_broadcast(c) -> x * dynamic_broadcast(a * c), and so for sums"""
    outer = _applied_to(op, type(op))
    inner = outer and _applied_to(outer[0], type(op))
    if not outer or not inner:
        return None
    if not outer[0].has_one_user:
        return Decline("the inner op has other users")
    sources, lead = _before_broadcast(op, [inner[1], outer[1]], b)
    return b.like(op, (inner[0], _spread_like(lead, b.like(op, sources), b)))


@rule("merge-dynamic-shifts", dynamic=True, on=INT | FLOAT, numerics=FAST, any_operand=DynamicBroadcastInDim)
def merge_dynamic_shifts(op: Add, b: Builder) -> Outcome:
    """(x - m) * k + c -> x * k + (c - m * k), when m, k and c are dynamic broadcasts that repeat alike"""
    shifted = _applied_to(op, Add)
    scaled = shifted and _applied_to(shifted[0], Multiply)
    centred = scaled and _applied_to(scaled[0], Subtract)
    if not shifted or not scaled or not centred:
        return None
    if not (shifted[0].has_one_user and scaled[0].has_one_user):
        return Decline("an inner op has other users")
    (m, k, c), lead = _before_broadcast(op, [centred[1], scaled[1], shifted[1]], b)
    return b.add(b.multiply(centred[0], scaled[1]), _spread_like(lead, b.subtract(c, b.multiply(m, k)), b))


@rule("factor-dynamic-scale", dynamic=True, on=INT | FLOAT, numerics=FAST, at=EITHER)
def factor_dynamic_scale(op: Add, scaled: Multiply, b: Builder) -> Outcome:
    """x * s + (dynamic_broadcast(-m) * s + c) -> (x - dynamic_broadcast(m)) * s + c, as in Keras's normalizations"""
    shift = op.other(scaled)
    if op.is_static or not isinstance(shift, Add):
        return None
    for term in (x for x in shift.operands if isinstance(x, Multiply)):
        for factor in term.operands:
            if isinstance(factor, DynamicBroadcastInDim) and isinstance(factor.operand, Negate):
                scale = term.other(factor)
                if scale in scaled.operands and scaled.has_one_user and shift.has_one_user and term.has_one_user:
                    centred = b.subtract(scaled.other(scale), _spread_like(factor, factor.operand.operand, b))
                    return b.add(b.multiply(centred, scale), shift.other(term))
    return Decline("the terms share no scale, or have other users")
