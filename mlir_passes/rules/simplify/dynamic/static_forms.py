"""Dynamic ops whose size operands are known. A `convert` keeps the type of the result where it was dynamic."""

from typing import Any

from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.analysis.sizes.symbolic import are_numbers
from mlir_passes.ir.ops import dynamic
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rewrite.sizing import Sizing, type_of

group("dynamic")

_NOT_KNOWN = Decline("a size is not known")


def _known_operands(op: dynamic.TakesSizes) -> list[Any] | None:
    scope = scope_at(op)
    found = [scope.contents(op.operands[index]) for index in op.size_operands]
    return found if all(sizes is not None and are_numbers(sizes) for sizes in found) else None


@rule("dynamic-iota-to-static", dynamic=True)
def dynamic_iota_to_static(op: dynamic.DynamicIota, b: Builder) -> Outcome:
    """dynamic_iota(sizes) -> iota, when the sizes are known"""
    sizes = scope_at(op).shape(op)
    return Sizing(op, b).iota(sizes, op.dimension, op.type) if are_numbers(sizes) else _NOT_KNOWN


@rule("real-dynamic-slice-of-everything", dynamic=True)
def real_dynamic_slice_of_everything(op: dynamic.RealDynamicSlice, b: Builder) -> Outcome:
    """real_dynamic_slice(x) -> x, when it is proven to take everything"""
    scope = scope_at(op)
    if [*map(scope.contents, op.operands[1:])] != [(0,) * op.rank, scope.shape(op.operand), (1,) * op.rank]:
        return Decline("it is not known to take everything")
    return Sizing(op, b).result(op.operand)


@rule("real-dynamic-slice-to-static", dynamic=True)
def real_dynamic_slice_to_static(op: dynamic.RealDynamicSlice, b: Builder) -> Outcome:
    """real_dynamic_slice(x) -> slice(x), when the box and the sizes of x are known"""
    box = _known_operands(op)
    if box is None:
        return _NOT_KNOWN
    sizing = Sizing(op, b)
    x = sizing.static(op.operand)
    if not all(0 <= start <= limit <= size and stride > 0 for size, start, limit, stride in zip(x.shape, *box)):
        return Decline("the box does not lie within the tensor")
    return sizing.result(b.slice(x, *box))


@rule("dynamic-pad-to-static", dynamic=True)
def dynamic_pad_to_static(op: dynamic.DynamicPad, b: Builder) -> Outcome:
    """dynamic_pad(x) -> pad(x), when the amounts are known"""
    amounts = _known_operands(op)
    if amounts is None:
        return _NOT_KNOWN
    sizing = Sizing(op, b)
    sizes = sizing.scope.shape(op.operand)
    for size, low, high, gap in zip(sizes, *amounts):
        if gap < 0 or (isinstance(size, int) and low + size + max(size - 1, 0) * gap + high < 0):
            return Decline("an amount is out of range")
    return sizing.result(b.pad(op.operand, op.fill, *amounts))


@rule("dynamic-gather-to-static", dynamic=True)
def dynamic_gather_to_static(op: dynamic.DynamicGather, b: Builder) -> Outcome:
    """dynamic_gather(x, i, sizes) -> gather(x, i), when the slice sizes are known"""
    known = _known_operands(op)
    if known is None:
        return _NOT_KNOWN
    sizing, sizes, axes = Sizing(op, b), known[0], op.axes
    dropped = axes.collapsed_slice_dims + axes.operand_batching_dims
    for axis, (size, whole) in enumerate(zip(sizes, op.operand.shape)):
        if size < 0 or (whole is not None and size > whole) or (axis in dropped and size > 1):
            return Decline("a slice size is out of range")
    shape = sizing.scope.shape(op)
    if [shape[axis] for axis in axes.offset_dims] != [size for axis, size in enumerate(sizes) if axis not in dropped]:
        return Decline("the sizes contradict each other")
    return sizing.result(b.op(Gather, op.operands[:2], type_of(shape, op.element), axes, sizes, op.indices_are_sorted))


@rule("dynamic-conv-to-static", dynamic=True)
def dynamic_conv_to_static(op: dynamic.DynamicConv, b: Builder) -> Outcome:
    """dynamic_conv(x, w, padding) -> convolution(x, w), when the padding is known"""
    known = _known_operands(op)
    if known is None:
        return _NOT_KNOWN
    sizing = Sizing(op, b)
    if sizing.scope.contradicts_type(op):
        return Decline("the sizes contradict each other")
    padding, type_ = tuple(zip(known[0][::2], known[0][1::2])), type_of(sizing.scope.shape(op), op.element)
    return sizing.result(b.op(Convolution, op.operands[:2], type_, *op.attrs[:2], padding, *op.attrs[2:]))
