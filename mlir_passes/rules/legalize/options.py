"""Optional attributes of windows and products, left out or made into ops."""

from mlir_passes.backends.forms.options import (
    converting_product,
    grouped_dilated_input,
    reversed_window,
    strided_dilated_input,
    window_dilations,
)
from mlir_passes.ir.ops.combining import ReduceWindow
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lacking import lacks_form

group("options", LEGALIZE)


@rule("drop-unit-dilations", dynamic=True)
def drop_unit_dilations(op: ReduceWindow, b: Builder) -> Outcome:
    """reduce_window with dilations of 1 -> the same without those attributes"""
    if not lacks_form(b, op, window_dilations):
        return None
    if any(step != 1 for step in (op.window_dilations or ()) + (op.base_dilations or ())):
        return Decline("it does dilate")
    types, regions = [x.type for x in op.results], [b.body_of(op.body)]
    return b.op(ReduceWindow, op.operands, types, op.window, op.strides, None, None, op.padding, regions=regions)


@rule("stride-after-convolution")
def stride_after_convolution(op: Convolution, b: Builder) -> Outcome:
    """convolution of a dilated input with strides -> slice(convolution without strides)"""
    if not lacks_form(b, op, strided_dilated_input) or not op.size or not op.lhs.size:
        return None
    axes, shape, strides = op.axes, list(op.shape), [1] * op.rank
    for index, (axis, stride) in enumerate(zip(axes.output_spatial, op.strides or ())):
        size = (op.lhs.shape[axes.input_spatial[index]] - 1) * (op.lhs_dilation or ())[index] + 1
        reach = (op.rhs.shape[axes.kernel_spatial[index]] - 1) * (op.rhs_dilation[index] if op.rhs_dilation else 1)
        shape[axis], strides[axis] = size + (sum(op.padding[index]) if op.padding else 0) - reach, stride
    return b.slice(b.like(op, op.operands, shape, strides=None), [0] * op.rank, shape, strides)


@rule("dilate-input-first", priority=1)
def dilate_input_first(op: Convolution, b: Builder) -> Outcome:
    """grouped convolution of a dilated input -> convolution(pad(x), w), with the zeros between the elements"""
    if not lacks_form(b, op, grouped_dilated_input):
        return None
    steps, none = dict(zip(op.axes.input_spatial, op.lhs_dilation or ())), [0] * op.rank
    x = b.pad(op.lhs, b.scalar(0, op.lhs.element), none, none, [steps.get(axis, 1) - 1 for axis in range(op.rank)])
    return b.like(op, (x, op.rhs), lhs_dilation=None)


@rule("reverse-kernel-first", numerics=ROUNDING)
def reverse_kernel_first(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) with a reversed window -> convolution(x, reverse(w))"""
    if not lacks_form(b, op, reversed_window):
        return None
    dims = [axis for axis, is_reversed in zip(op.axes.kernel_spatial, op.reversal or ()) if is_reversed]
    return b.like(op, (op.lhs, b.reverse(op.rhs, dims)), reversal=None)


@rule("convert-before-product", dynamic=True)
def convert_before_product(op: DotGeneral | Convolution, b: Builder) -> Outcome:
    """dot(x, y) of a wider type -> dot(convert(x), convert(y)), and so for a convolution"""
    if not lacks_form(b, op, converting_product):
        return None
    if not all(op.element.holds_all_of(x.element) for x in op.operands):
        return Decline("the type of the result does not hold the operands")
    return b.like(op, [b.convert(x, op.element) for x in op.operands])
