"""Ops on dynamic shapes, for a back end that prefers the tensor dialect and checks no shapes."""

from mlir_passes.backends.forms.indexing import dynamic_update
from mlir_passes.datatypes.elements import I64
from mlir_passes.ir.ops import shape, tensor
from mlir_passes.ir.ops.dynamic import DynamicPad, DynamicReshape
from mlir_passes.ir.ops.movement import DynamicUpdateSlice
from mlir_passes.ir.values import Opaque, Unsupported, Value
from mlir_passes.rewrite.base import Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rewrite.sizing import Sizing
from mlir_passes.rules.common.extents import Extent, Extents
from mlir_passes.rules.common.hidden_views import seen_as
from mlir_passes.rules.common.lacking import lacks_form, lacks_op
from mlir_passes.rules.legalize.positions import clamped

group("legal-dynamic-shapes", LEGALIZE)


def require_tensor_dialect(b: Builder) -> None:
    if b.profile and b.profile.lacks_op("tensor.dim"):
        raise Unsupported("the back end lacks the tensor dialect too")


@rule("dynamic-reshape-to-tensor", dynamic=True)
def dynamic_reshape_to_tensor(op: DynamicReshape, b: Builder) -> Outcome:
    """dynamic_reshape(x, sizes) -> tensor.collapse_shape or expand_shape where one will do, or else tensor.reshape"""
    if not lacks_op(b, op):
        return None
    require_tensor_dialect(b)
    sizing = Sizing(op, b)
    sizing.in_stablehlo = False
    try:
        return sizing.reshape(op.operand, sizing.scope.shape(op), op.type, op.target)
    except Unsupported:
        return b.op(tensor.TensorReshape, op.operands, op.type)


@rule("dynamic-pad-to-tensor", dynamic=True)
def dynamic_pad_to_tensor(op: DynamicPad, b: Builder) -> Outcome:
    """dynamic_pad(x, v) -> a slice of tensor.insert_slice(x into broadcast(v))"""
    if not lacks_op(b, op):
        return None
    require_tensor_dialect(b)
    e = Extents(b)
    low, high, interior = ([e.entry(sizes, axis) for axis in range(op.rank)] for sizes in op.operands[2:])
    return e.cast(padded(op.operand, op.fill, low, high, interior, e), op.type)


def padded(x: Value, fill: Value, low: list[Extent], high: list[Extent], interior: list[Extent], e: Extents) -> Value:
    """An edge may be negative."""
    b, sizes = e.b, e.of(x)
    if all(isinstance(amount, int) for amount in low + high + interior):
        return b.pad(x, fill, low, high, interior)  # type: ignore[arg-type]
    spans = [
        e.add(size, gap if gap == 0 else e.multiply(e.maximum(e.subtract(size, 1), 0), gap))
        for size, gap in zip(sizes, interior)
    ]
    offsets = [e.maximum(edge, 0) for edge in low]
    extents = [e.add(e.add(offset, span), e.maximum(edge, 0)) for offset, span, edge in zip(offsets, spans, high)]
    whole = e.insert(x, e.broadcast(fill, extents), offsets, [e.add(gap, 1) for gap in interior])
    starts = [e.subtract(offset, edge) for offset, edge in zip(offsets, low)]
    limits = [e.add(e.add(offset, span), edge) for offset, span, edge in zip(offsets, spans, high)]
    return e.slice(whole, starts, limits, [1] * x.rank)


@rule("dynamic-update-to-tensor", named=DynamicUpdateSlice.name, dynamic=True)
def dynamic_update_to_tensor(given: DynamicUpdateSlice | Opaque, b: Builder) -> Outcome:
    """dynamic_update_slice(x, u, i) -> tensor.insert_slice(u into x at clamp(i))"""
    op = seen_as(DynamicUpdateSlice, given)
    if not lacks_form(b, op, dynamic_update):
        return None
    require_tensor_dialect(b)
    e, x, offsets = Extents(b), op.operand, list[Extent]()
    for start, size, part in zip(op.starts, e.of(x), e.of(op.update)):
        if start.element.is_unsigned and start.element.bits == 64:
            start = b.minimum(start, b.scalar(I64.highest, start.element))
        is_first = start.splat is not None and start.splat <= 0
        offsets.append(0 if is_first else e.entry(clamped(b.convert(start, I64), e.subtract(size, part), e)))
    return e.cast(e.insert(op.update, x, offsets, [1] * x.rank), op.type)


@rule("assume-shapes-agree", dynamic=True)
def assume_shapes_agree(op: shape.Constraint | shape.Assuming, b: Builder) -> Outcome:
    """cstr(shapes) -> true and assuming(w) { body } -> body, so that arguments of clashing sizes go unchecked"""
    if not lacks_op(b, op):
        return None
    return b.hoist(op.body) if isinstance(op, shape.Assuming) else b.op(shape.ConstWitness, (), shape.WITNESS, True)
