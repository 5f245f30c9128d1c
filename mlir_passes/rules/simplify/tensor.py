"""Ops of the tensor dialect. One whose sizes are known becomes StableHLO where it meets StableHLO."""

from typing import Any

from mlir_passes.analysis.sizes.scope import Sizes, scope_at
from mlir_passes.analysis.sizes.symbolic import are_numbers
from mlir_passes.datatypes.elements import I64, INDEX
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops import tensor
from mlir_passes.ir.ops.arith import ArithConstant, Upstream
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rewrite.sizing import Sizing, type_of

group("tensor")


@rule("cast-identity", dynamic=True)
def cast_identity(op: tensor.Cast, b: Builder) -> Outcome:
    """cast(x) -> x, when the type stays"""
    return op.operand if op.operand.type is op.type else Decline("the type changes")


@rule("cast-of-cast", dynamic=True)
def cast_of_cast(op: tensor.Cast, inner: tensor.Cast, b: Builder) -> Outcome:
    """cast(cast(x)) -> cast(x), when the type between them states no size of its own"""
    if any(middle not in (None, *ends) for middle, *ends in zip(inner.shape, inner.operand.shape, op.shape)):
        return Decline("only the inner cast states a size")
    return Sizing(op, b).result(inner.operand)


@rule("window-of-everything", dynamic=True)
def window_of_everything(op: tensor.Window, b: Builder) -> Outcome:
    """extract_slice(x) or insert_slice(x into y) -> x, when the box is proven to be the whole tensor"""
    scope = scope_at(op)
    offsets, sizes, strides = map(scope.sizes, op.box)
    whole = op.operands[op.tensor_count - 1]
    if op.rank != op.operand.rank or set(offsets) - {0} or set(strides) - {1} or sizes != scope.shape(whole):
        return Decline("the box is not known to be the whole tensor")
    return Sizing(op, b).result(op.operand)


def _in_stablehlo(op: Upstream, b: Builder) -> Sizing:
    """Declines unless a neighbour is StableHLO, so that a program of other dialects does not gain one more."""
    neighbours: list[Any] = [*(getattr(x, "owner", x) for x in op.operands), *(user for user, _ in op.uses)]
    if not any(getattr(other, "name", "").startswith("stablehlo.") for other in neighbours):
        raise Unsupported("it meets no StableHLO op")
    if op.element is INDEX or not op.type.is_tensor:
        raise Unsupported("StableHLO has no such type")
    return Sizing(op, b, in_stablehlo=True)


def _numbers(sizes: Sizes) -> Any:
    if not are_numbers(sizes):
        raise Unsupported("a size is not known")
    return sizes


def _scalar_tensor(value: Value, b: Builder) -> Value:
    """A bare number as a tensor of rank 0."""
    if isinstance(value, ArithConstant) and not value.type.is_tensor:
        return b.dense_of(value)
    if isinstance(value, tensor.Extract) and value.operand.size == 1:
        return b.reshape(value.operand, ())
    raise Unsupported("the scalar is neither a constant nor a whole tensor")


def _static_box(op: tensor.Window, sizing: Sizing, whole: Value) -> tuple[Any, Any, Any]:
    """The starts, limits and strides."""
    offsets, sizes, strides = (_numbers(sizing.scope.sizes(part)) for part in op.box)
    limits = [offset + max((size - 1) * stride + 1, 0) for offset, size, stride in zip(offsets, sizes, strides)]
    if min(offsets + sizes, default=0) < 0 or min(strides, default=1) < 1 or any(map(int.__gt__, limits, whole.shape)):
        raise Unsupported("the box does not lie forward within the tensor")
    return offsets, limits, strides


@rule("arith-constant-to-stablehlo")
def arith_constant_to_stablehlo(op: ArithConstant, b: Builder) -> Outcome:
    """arith.constant -> constant, when a StableHLO op reads it"""
    if not op.type.is_tensor or op.element.is_complex:
        return Decline("it is not a tensor of real numbers")
    _in_stablehlo(op, b)
    return b.literal(Constant, op.attrs[0], op.type)


@rule("tensor-reshape-to-stablehlo", dynamic=True)
def tensor_reshape_to_stablehlo(
    op: tensor.Cast | tensor.TensorReshape | tensor.CollapseShape | tensor.ExpandShape, b: Builder
) -> Outcome:
    """a tensor cast or reshape -> reshape, when its sizes are known and it meets StableHLO"""
    scope = scope_at(op)
    if not are_numbers(scope.shape(op) + scope.shape(op.operand)):
        return Decline("a size is not known")
    return _in_stablehlo(op, b).reshape(op.operand, scope.shape(op), op.type)


@rule("extract-slice-to-stablehlo", dynamic=True)
def extract_slice_to_stablehlo(op: tensor.ExtractSlice, b: Builder) -> Outcome:
    """extract_slice(x) -> reshape(slice(x)), when the box is known and it meets StableHLO"""
    sizing = _in_stablehlo(op, b)
    x = sizing.static(op.operand)
    return sizing.reshape(b.slice(x, *_static_box(op, sizing, x)), sizing.scope.shape(op), op.type)


@rule("insert-slice-to-stablehlo", dynamic=True)
def insert_slice_to_stablehlo(op: tensor.InsertSlice, b: Builder) -> Outcome:
    """insert_slice(x into y) -> dynamic_update_slice(y, x), when the box is known, has no gaps and meets StableHLO"""
    sizing = _in_stablehlo(op, b)
    whole = sizing.static(op.destination)
    starts, limits, strides = _static_box(op, sizing, whole)
    if set(strides) - {1}:
        return Decline("the box has gaps")
    update = sizing.reshape(sizing.static(op.operand), tuple(map(int.__sub__, limits, starts)))
    return sizing.result(b.dynamic_update_slice(whole, update, [b.scalar(start, I64) for start in starts]))


@rule("tensor-pad-to-stablehlo", dynamic=True)
def tensor_pad_to_stablehlo(op: tensor.TensorPad, b: Builder) -> Outcome:
    """tensor.pad(x) -> pad(x), when it pads by known amounts with one value and meets StableHLO"""
    sizing, fill = _in_stablehlo(op, b), op.body.returned[0]
    low, high = (_numbers(sizing.scope.sizes(edge)) for edge in op.edges)
    if op.has_effects or (fill.block is op.body and not isinstance(fill, ArithConstant)):
        return Decline("the body computes the padding")
    if min(low + high, default=0) < 0:
        return Decline("an amount is negative")
    return sizing.result(b.pad(op.operand, _scalar_tensor(fill, b), low, high))


@rule("tensor-concat-to-stablehlo", dynamic=True)
def tensor_concat_to_stablehlo(op: tensor.Concat, b: Builder) -> Outcome:
    """tensor.concat(xs) -> concatenate(xs), when it meets StableHLO"""
    return _in_stablehlo(op, b).result(b.concatenate(op.operands, op.dimension))


@rule("tensor-fill-to-stablehlo", dynamic=True)
def tensor_fill_to_stablehlo(op: tensor.Filled, b: Builder) -> Outcome:
    """tensor.splat(v) -> broadcast(v) and tensor.empty -> 0, when the sizes are known and it meets StableHLO"""
    sizing = _in_stablehlo(op, b)
    shape = type_of(_numbers(sizing.scope.shape(op)), op.element).shape
    fill = b.scalar(0, op.element) if isinstance(op, tensor.Empty) else _scalar_tensor(op.operand, b)
    return sizing.result(b.broadcast(fill, shape))


@rule("from-elements-to-stablehlo", all_operands=ArithConstant | tensor.Extract)
def from_elements_to_stablehlo(op: tensor.FromElements, b: Builder) -> Outcome:
    """from_elements(extract(x), c) -> concatenate(x, c), when each x has one element and it meets StableHLO"""
    _in_stablehlo(op, b)
    pieces = [b.reshape(_scalar_tensor(x, b), (1,)) for x in op.operands]
    return b.reshape(b.concatenate(pieces, 0), op.shape) if pieces else b.splat(0, tensor_type(op.shape, op.element))
