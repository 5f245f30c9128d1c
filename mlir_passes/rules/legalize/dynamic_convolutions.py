"""Convolutions with dynamic sizes, made of one strided slice of the image for each tap of the kernel."""

from functools import reduce
from itertools import product
from math import prod

from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.backends.forms.products import convolution_dynamic_groups, convolution_dynamic_image
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import F32
from mlir_passes.ir.ops.dynamic import DynamicConv
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Opaque, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.extents import Extent, Extents
from mlir_passes.rules.common.hidden_views import seen_as
from mlir_passes.rules.common.lacking import lacks_form, lacks_op
from mlir_passes.rules.legalize.dynamic_shapes import padded, require_tensor_dialect
from mlir_passes.shapes.permutation import inverse

group("legal-dynamic-shapes", LEGALIZE)

_MOST_TAPS = 1024


@rule("dynamic-conv-pad-first", dynamic=True)
def dynamic_conv_pad_first(op: DynamicConv, b: Builder) -> Outcome:
    """dynamic_conv(x, w, padding) -> convolution(pad(x), w)"""
    if not lacks_op(b, op):
        return None
    require_tensor_dialect(b)
    if scope_at(op).contradicts_type(op):
        return Decline("its result cannot have the sizes that it states")
    e, (x, kernel, padding) = Extents(b), op.operands
    edges: list[list[Extent]] = [[0] * x.rank for _ in range(3)]
    for i, axis in enumerate(op.axes.input_spatial):
        edges[0][axis], edges[1][axis] = e.entry(padding, i, 0), e.entry(padding, i, 1)
        edges[2][axis] = op.lhs_dilation[i] - 1 if op.lhs_dilation else 0
    x = padded(x, b.scalar(0, x.element), edges[0], edges[1], edges[2], e)
    window = op.strides, None, None, op.rhs_dilation, op.reversal
    return b.op(Convolution, (x, kernel), op.type, op.axes, *window, op.feature_groups, op.batch_groups, op.precision)


@rule("dynamic-convolution-by-taps", named=Convolution.name, dynamic=True, numerics=ROUNDING)
def dynamic_convolution_by_taps(given: Convolution | Opaque, b: Builder) -> Outcome:
    """convolution(x, w) -> dot(concatenate(slices of x), w), or a sum of scaled slices if each group has one feature"""
    op = seen_as(Convolution, given)
    if not lacks_form(b, op, convolution_dynamic_groups, convolution_dynamic_image):
        return None
    require_tensor_dialect(b)
    e, axes = Extents(b), op.axes
    if op.batch_groups > 1 or not op.rhs.type.is_static or op.lhs.shape[axes.input_feature] is None:
        return Decline("it has batch groups, or its kernel or features are dynamic")
    kernel = b.reverse(op.rhs, [axis for axis, flag in zip(axes.kernel_spatial, op.reversal or ()) if flag])
    kernel = b.transpose(kernel, (*axes.kernel_spatial, axes.kernel_input_feature, axes.kernel_output_feature))
    *window, inputs, outputs = kernel.shape
    if not 0 < prod(window) <= _MOST_TAPS:
        return Decline("the kernel has no taps, or too many")
    kernel, taps = b.reshape(kernel, (prod(window), inputs, outputs)), _taps(op, window, e)
    result = _scaled_and_summed(op, taps, kernel, e) if inputs == 1 else _as_dot(op, taps, kernel, e)
    return e.cast(b.transpose(result, inverse((axes.output_batch, *axes.output_spatial, axes.output_feature))), op.type)


def _taps(op: Convolution, window: list[int], e: Extents) -> list[Value]:
    """What each tap of the kernel meets, with the batch first and the features last."""
    b, axes, ones = e.b, op.axes, (1,) * len(window)
    x = b.transpose(op.lhs, (axes.input_batch, *axes.input_spatial, axes.input_feature))
    low, high = ([0, *(pair[side] for pair in op.padding or [(0, 0)] * len(window)), 0] for side in (0, 1))
    x = b.pad(x, b.scalar(0, x.element), low, high, [0, *(step - 1 for step in op.lhs_dilation or ones), 0])
    sizes, taps = e.of(x), []
    offsets = [range(0, size * step, step) for size, step in zip((1, *window, 1), (1, *(op.rhs_dilation or ones), 1))]
    # An image that is smaller than the kernel gives empty slices.
    spans = [e.maximum(e.subtract(size, each[-1]), 0) if each[-1] else size for size, each in zip(sizes, offsets)]
    for tap in product(*offsets):
        starts = [offset and e.minimum(size, offset) for size, offset in zip(sizes, tap)]
        limits = [*map(e.add, starts, spans)]
        taps.append(e.slice(x, starts, limits, (1, *(op.strides or ones), 1)))
    return taps


def _by_group(x: Value, groups: int, e: Extents) -> Value:
    return e.split(x, [*([size] for size in e.of(x)[:-1]), [groups, x.shape[-1] // groups]])


def _scaled_and_summed(op: Convolution, taps: list[Value], kernel: Value, e: Extents) -> Value:
    b, groups, last = e.b, op.feature_groups, op.rank - 1
    element = F32 if op.element.is_float and op.element.bits < 32 else op.element
    repeats, extents, terms = kernel.shape[-1] // groups, e.of(taps[0]), []
    for i, x in enumerate(taps):
        weights = b.reshape(b.slice_axis(kernel, 0, i, i + 1), (groups, repeats) if repeats > 1 else (groups,))
        wide = extents + list(weights.shape[1:])
        x = e.broadcast(b.convert(x, element), wide, range(op.rank))
        terms.append(b.multiply(x, e.broadcast(b.convert(weights, element), wide, range(last, len(wide)))))
    total = reduce(b.add, terms)
    return b.convert(e.join(total, [1] * last + [total.rank - last]), op.element)


def _as_dot(op: Convolution, taps: list[Value], kernel: Value, e: Extents) -> Value:
    b, groups, last = e.b, op.feature_groups, op.rank - 1
    kernel = e.join(kernel, [2, 1])
    if groups == 1:
        return b.dot_general(
            b.concatenate(taps, last), kernel, DotAxes((), (), (last,), (0,)), op.element, op.precision
        )
    patches = b.concatenate([_by_group(x, groups, e) for x in taps], last + 1)
    axes = DotAxes((last,), (1,), (last + 1,), (0,))
    sums = b.dot_general(patches, _by_group(kernel, groups, e), axes, op.element, op.precision)
    return e.join(b.transpose(sums, (*range(1, last + 1), 0, last + 1)), [1] * last + [2])
