"""Ops on dynamic shapes, for a back end that prefers the tensor dialect and checks no shapes."""

from mlir_passes.ir.ops import shape, tensor
from mlir_passes.ir.ops.dynamic import DynamicPad, DynamicReshape
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.rewrite.base import Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rewrite.sizing import Sizing
from mlir_passes.rules.common.extents import Extent, Extents, type_with
from mlir_passes.rules.common.lacking import lacks_op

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
    box = offsets, sizes, [e.add(gap, 1) for gap in interior]
    computed = [[entry for entry in part if not isinstance(entry, int)] for part in box]
    static = [tuple(entry if isinstance(entry, int) else tensor.GIVEN_BY_OPERAND for entry in part) for part in box]
    segments = f"array<i32: 1, 1, {', '.join(str(len(part)) for part in computed)}>"
    operands = [x, e.broadcast(fill, extents), *(entry for part in computed for entry in part)]
    whole = b.op(tensor.InsertSlice, operands, type_with(extents, x.element), segments, *static)
    starts = [e.subtract(offset, edge) for offset, edge in zip(offsets, low)]
    limits = [e.add(e.add(offset, span), edge) for offset, span, edge in zip(offsets, spans, high)]
    return e.slice(whole, starts, limits, [1] * x.rank)


@rule("assume-shapes-agree", dynamic=True)
def assume_shapes_agree(op: shape.Constraint | shape.Assuming, b: Builder) -> Outcome:
    """cstr(shapes) -> true and assuming(w) { body } -> body, so that arguments of clashing sizes go unchecked"""
    if not lacks_op(b, op):
        return None
    return b.hoist(op.body) if isinstance(op, shape.Assuming) else b.op(shape.ConstWitness, (), shape.WITNESS, True)
