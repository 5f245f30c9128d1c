"""Convolutions."""

import math

from mlir_passes.datatypes.attributes import ConvAxes, DotAxes
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.movement import Pad, Reshape, Reverse, Slice, Transpose
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.sums import NARROW_SUM
from mlir_passes.shapes.permutation import argsort, inverse, other_axes, permute

group("convolution")

_INPUT, _KERNEL, _OUTPUT = range(3)


@rule("convolution-of-empty")
def convolution_of_empty(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) -> 0, when there are no input features"""
    return Decline("there are features to sum") if op.lhs.shape[op.axes.input_feature] else b.splat(0, op.type)


@rule("convolution-of-zero", at=EITHER, numerics=FAST)
def convolution_of_zero(op: Convolution, zero: Constant, b: Builder) -> Outcome:
    """convolution(x, 0) -> 0"""
    return b.splat(0, op.type) if zero.splat == 0 else Decline("the constant is not zero")


@rule("convolution-of-pad", dynamic=True)
def convolution_of_pad(op: Convolution, pad: Pad, b: Builder) -> Outcome:
    """convolution(pad(x, 0), w) -> convolution(x, w) with more padding and input dilation"""
    # The products with either zero are added to a sum that starts from +0.0, so the sign of the fill is lost.
    spatial = op.axes.input_spatial
    if pad.fill.splat != 0 or not _pads_only(pad, spatial):
        return Decline("the pad does not put zeros on spatial axes alone")
    padding, dilation = list(op.padding or [(0, 0)] * len(spatial)), list(op.lhs_dilation or [1] * len(spatial))
    for index, axis in enumerate(spatial):
        low, high, step = pad.low[axis], pad.high[axis], dilation[index]
        size = pad.operand.shape[axis]
        if low < 0 or high < 0 or size == 0 or (size is None and step > 1):
            return Decline("the pad crops, or the axis may be empty")
        padding[index] = padding[index][0] + low * step, padding[index][1] + high * step
        dilation[index] *= pad.interior[axis] + 1
    lhs_dilation = tuple(dilation) if any(pad.interior) else op.lhs_dilation
    return b.like(op, (pad.operand, op.rhs), padding=tuple(padding), lhs_dilation=lhs_dilation)


@rule("convolution-of-padded-kernel", at=1, numerics=FAST, dynamic=True)
def convolution_of_padded_kernel(op: Convolution, pad: Pad, b: Builder) -> Outcome:
    """convolution(x, pad(w, 0)) -> convolution(x, w) with kernel dilation, when only the interior is padded"""
    spatial = op.axes.kernel_spatial
    if pad.fill.splat != 0 or not _pads_only(pad, spatial):
        return Decline("the pad does not put zeros on spatial axes alone")
    if any(pad.low + pad.high):
        return Decline("the edges are padded")
    steps = op.rhs_dilation or [1] * len(spatial)
    dilation = tuple(step * (pad.interior[axis] + 1) for step, axis in zip(steps, spatial))
    return b.like(op, (op.lhs, pad.operand), rhs_dilation=dilation)


@rule("convolution-of-transpose", at=EITHER, dynamic=True)
def convolution_of_transpose(op: Convolution, inner: Transpose, b: Builder) -> Outcome:
    """convolution(transpose(x), w) -> convolution(x, w) with other dimension numbers, and so for w"""
    side = _INPUT if op.lhs is inner else _KERNEL
    operands = (inner.operand, op.rhs) if side == _INPUT else (op.lhs, inner.operand)
    return b.like(op, operands, axes=_renumbered(op.axes, side, inner.permutation))


@rule("transpose-of-convolution", dynamic=True)
def transpose_of_convolution(op: Transpose, inner: Convolution, b: Builder) -> Outcome:
    """transpose(convolution(x, w)) -> convolution(x, w) with other dimension numbers"""
    if not inner.has_one_user:
        return Decline("the convolution has other users")
    axes = _renumbered(inner.axes, _OUTPUT, inverse(op.permutation))
    if not (axes.has_batch_before_features and inner.axes.has_batch_before_features):
        return Decline("the reference interpreter cannot run a convolution whose features come before its batch")
    return b.like(inner, inner.operands, op.shape, axes=axes)


@rule("convolution-of-reverse", at=1, numerics=ROUNDING, dynamic=True)
def convolution_of_reverse(op: Convolution, inner: Reverse, b: Builder) -> Outcome:
    """convolution(x, reverse(w)) -> convolution(x, w), when the window is reversed on those axes too"""
    # XLA's CPU back end has no fast kernel for a reversed window, so no reversal is ever added.
    flags = dict(zip(op.axes.kernel_spatial, op.reversal or ()))
    if not all(flags.get(axis) for axis in inner.dims):
        return Decline("it would take a reversed window, which is slower")
    if is_narrow(op.element):
        return NARROW_SUM
    reversal = tuple(flag and axis not in inner.dims for axis, flag in flags.items())
    return b.like(op, (op.lhs, inner.operand), reversal=reversal or None)


@rule("slice-of-convolution")
def slice_of_convolution(op: Slice, inner: Convolution, b: Builder) -> Outcome:
    """slice(convolution(x, w)) -> convolution(x, w) with less padding, when only windows over padding are cut"""
    if not inner.has_one_user or not inner.padding or not op.size:
        return Decline("the convolution has other users, or no padding")
    spatial = inner.axes.output_spatial
    if max(op.strides) > 1 or any(op.shape[axis] != inner.shape[axis] for axis in other_axes(op.rank, spatial)):
        return Decline("the slice is strided, or cuts the batch or the features")
    padding = tuple(
        (low - op.starts[axis] * stride, high - (inner.shape[axis] - op.limits[axis]) * stride)
        for axis, (low, high), stride in zip(spatial, inner.padding, inner.strides or [1] * len(spatial))
    )
    if min(map(min, padding)) < 0:
        return Decline("the padding would be negative")
    return b.like(inner, inner.operands, op.shape, padding=padding)


@rule("convolution-to-dot")
def convolution_to_dot(op: Convolution, b: Builder) -> Outcome:
    """convolution(x, w) -> dot(x, reshape(w)), when the kernel is one point and the output features come last"""
    x, kernel, axes = op.lhs, op.rhs, op.axes
    features = sorted((axes.kernel_input_feature, axes.kernel_output_feature))
    matrix = permute(kernel.shape, features)
    if kernel.size != matrix[0] * matrix[1] or not kernel.size or op.feature_groups * op.batch_groups != 1:
        return Decline("the kernel slides, or is grouped")
    if max((*(op.strides or ()), *(op.lhs_dilation or ()), 1)) > 1 or any(map(any, op.padding or ())):
        return Decline("the input is strided, dilated or padded")
    rows = (axes.input_batch, *axes.input_spatial)
    if axes.output_feature != op.rank - 1 or argsort(rows) != argsort((axes.output_batch, *axes.output_spatial)):
        return Decline("the result would need a transpose")
    # IREE runs a convolution of large images faster than the dot, even if the kernel is a constant.
    absorbs_reshape = isinstance(kernel, Reshape) and kernel.has_one_user
    if not absorbs_reshape and x.shape[axes.input_batch] <= math.prod(permute(x.shape, axes.input_spatial)):
        return Decline("the kernel is not a reshape, and the images are large enough for a convolution")
    summed = DotAxes((), (), (axes.input_feature,), (features.index(axes.kernel_input_feature),))
    return b.dot_general(x, b.reshape(kernel, matrix), summed, op.element, op.precision)


def _pads_only(pad: Pad, axes: tuple[int, ...]) -> bool:
    return all(axis in axes or not any(amounts) for axis, amounts in enumerate(zip(pad.low, pad.high, pad.interior)))


def _renumbered(axes: ConvAxes, side: int, new_axis: tuple[int, ...]) -> ConvAxes:
    fields: list = list(axes)
    first, second, spatial = fields[3 * side : 3 * side + 3]
    fields[3 * side : 3 * side + 3] = new_axis[first], new_axis[second], permute(new_axis, spatial)
    return ConvAxes(*fields)
