"""Convolutions that read repeats, or whose results are only summed."""

from collections.abc import Callable, Collection
from functools import partial, reduce
from math import prod

import numpy as np

from mlir_passes.datatypes.attributes import DotAxes, Ints
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow
from mlir_passes.ir.ops.elementwise import Add, Convert
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Gather, Reshape
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.numerics import FAST
from mlir_passes.planning.repeated_windows import phases_of, taps_inside
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.along import with_sizes
from mlir_passes.rules.common.labelled import Labelled, arranged, arranged_in_steps, numbered
from mlir_passes.rules.common.sums import FULL_PRECISION, NARROW_SUM, summed_in, widened
from mlir_passes.rules.optimize.products.structures import is_pointwise, is_sum, row_axis
from mlir_passes.rules.optimize.repeats.copies import Repeating, copying_of
from mlir_passes.shapes.permutation import inverse, other_axes, permute

group("repeats", OPTIMIZE)

_MOST_SLICES = 8


@rule("convolution-of-upsampled", on=FLOAT, numerics=FAST)
def convolution_of_upsampled(op: Convolution, inner: Reshape | Gather | Concatenate, b: Builder) -> Outcome:
    """convolution(repeat(x), w) -> convolution(x, a smaller kernel for each phase), with the phases interleaved"""
    pieces = {x: _before_upsampling(x, op.axes.input_spatial) for x in _pieces(op)}
    if not any(pieces.values()):
        return Decline("no features repeat element by element, along spatial axes alone")
    _require_plain(op)
    if any(stride != 1 for stride in op.strides or ()):
        return Decline("the convolution has strides")

    def of_piece(piece: Convolution, x: Value) -> Value | None:
        if not (found := pieces[x]):
            return None
        times, small = found
        return _by_phases(piece, widened(small(b), b), times, b)

    return Cheapest(lambda: _piece_by_piece(op, of_piece, b))


def _pieces(op: Convolution) -> list[Value]:
    """The parts of its features, such as those that a U-Net joins."""
    is_joined = isinstance(op.lhs, Concatenate) and op.lhs.dimension == op.axes.input_feature
    return op.lhs.operands if isinstance(op.lhs, Concatenate) and is_joined else [op.lhs]


def _piece_by_piece(op: Convolution, faster: Callable[[Convolution, Value], Value | None], b: Builder) -> Value:
    """The sum of the convolutions of the pieces. `faster` is given each with its piece, and may replace it."""
    axes, start, results = op.axes, 0, []
    for x in _pieces(op):
        kernel = b.slice_axis(op.rhs, axes.kernel_input_feature, start, start + x.shape[axes.input_feature])
        start += x.shape[axes.input_feature]
        piece = _widened(op, x, kernel, b)
        results.append(faster(piece, x) or piece)
    return b.convert(reduce(b.add, results), op.element)


def _widened(op: Convolution, x: Value, kernel: Value, b: Builder) -> Convolution:
    type_ = tensor_type(op.shape, summed_in(op.element))
    wide: Convolution = b.op(Convolution, (widened(x, b), widened(kernel, b)), type_, *op.attrs)
    return wide


def _before_upsampling(x: Value, spatial: Ints) -> tuple[list[int], Callable[[Builder], Value]] | None:
    """How often each axis repeats, and the small image. An image is often repeated along one axis after the other."""
    times = dict.fromkeys(spatial, 1)
    small: Callable[[Builder], Value] | None = None
    while True:
        if isinstance(x, Gather) and (axis := _axis_of_nearest(x)) in times:
            times[axis] *= x.shape[axis] // x.operand.shape[axis]
            x = x.operand
            small = partial(lambda image, _: image, x)
        elif isinstance(x, Reshape) and (found := _upsampling(x, times)):
            (copying, axes), spread = found, x.operand
            small = partial(copying.original, x, axes)
            times |= {axis: times[axis] * digits[1].size for axis, digits in zip(axes, copying.digits)}
            assert isinstance(spread, BroadcastInDim)
            is_in_order = list(spread.dims) == sorted(spread.dims)
            if spread.operand.shape != with_sizes(x.shape, axes, copying.sizes) or not is_in_order:
                break
            x = spread.operand
        else:
            break
    return (list(times.values()), small) if small else None


def _axis_of_nearest(op: Gather) -> int | None:
    """The axis on which it reads each row several times in turn, as `jax.image.resize` does."""
    axis = row_axis(op) if op.is_static and op.size else None
    if axis is None or other_axes(op.rank, op.axes.offset_dims) != (axis,) or not op.indices.is_constant:
        return None
    rows = op.operand.shape[axis]
    repeated = np.arange(rows).repeat(op.shape[axis] // rows)
    return axis if op.shape[axis] > rows and np.array_equal(op.indices.array.ravel(), repeated) else None


def _upsampling(x: Reshape, spatial: Collection[int]) -> tuple[Repeating, Ints] | None:
    copying, axes = copying_of(x) or (None, ())
    if not isinstance(copying, Repeating) or not all(axis in spatial for axis in axes):
        return None
    is_by_element = all([digit.varies for digit in digits] == [True, False] for digits in copying.digits)
    return (copying, axes) if is_by_element else None


def _by_phases(op: Convolution, x: Value, times: list[int], b: Builder) -> Value:
    axes, rank = op.axes, len(times)
    windows, outputs = permute(op.rhs.shape, axes.kernel_spatial), permute(op.shape, axes.output_spatial)
    settings = zip(permute(x.shape, axes.input_spatial), times, windows, _padding(op), outputs)
    plans = [phases_of(size, each, window, low, count) for size, each, window, (low, _), count in settings]
    # Indices: the axes of the kernel or of the result, and after those one for each phase.
    phases, feature = tuple(range(op.rank, op.rank + rank)), axes.kernel_output_feature
    merging = reduce(np.kron, [plan.merging for plan in plans]).reshape(prod(windows), -1)
    flat = arranged(numbered(op.rhs), [axes.kernel_spatial, (axes.kernel_input_feature, feature)], b)
    merged = b.dot_general(
        b.constant(merging.T.copy(), op.element), flat, DotAxes((), (), (1,), (0,)), op.element, FULL_PRECISION
    )
    order = (*axes.kernel_spatial, *phases, axes.kernel_input_feature, feature)
    sizes = dict(
        enumerate(with_sizes(op.rhs.shape, axes.kernel_spatial, tuple([plan.taps for plan in plans])) + tuple(times))
    )
    groups = [(*phases, axis) if axis == feature else (axis,) for axis in range(op.rank)]
    kernel = arranged_in_steps(Labelled(merged, order, sizes), groups, b)

    feature = axes.output_feature
    sizes = dict(
        enumerate(with_sizes(op.shape, axes.output_spatial, tuple([plan.places for plan in plans])) + tuple(times))
    )
    shape = [sizes[axis] * (prod(times) if axis == feature else 1) for axis in range(op.rank)]
    y = b.like(op, (x, kernel), shape, padding=tuple([plan.padding for plan in plans]))
    order = tuple([i for axis in range(op.rank) for i in ((*phases, axis) if axis == feature else (axis,))])
    phase_of = dict(zip(axes.output_spatial, phases))
    interleaved = [(axis, phase_of[axis]) if axis in phase_of else (axis,) for axis in range(op.rank)]
    y = arranged_in_steps(Labelled(y, order, sizes), interleaved, b)
    starts = with_sizes((0,) * op.rank, axes.output_spatial, tuple([plan.skipped for plan in plans]))
    return b.slice(y, starts, [start + size for start, size in zip(starts, op.shape)])


@rule("convolution-of-uniform", on=FLOAT, numerics=FAST)
def convolution_of_uniform(op: Convolution, inner: Concatenate | BroadcastInDim, b: Builder) -> Outcome:
    """convolution(concatenate(x, broadcast(z)), w) -> convolution(x, w1) + the taps of dot(z, w2) that are inside"""
    uniform = [x for x in _pieces(op) if isinstance(x, BroadcastInDim) and _is_uniform(x, op.axes.input_spatial)]
    if not uniform:
        return Decline("no features are the same at every place")
    _require_plain(op)
    return Cheapest(lambda: _piece_by_piece(op, lambda piece, x: _of_uniform(piece, b) if x in uniform else None, b))


def _is_uniform(x: BroadcastInDim, spatial: Ints) -> bool:
    return all(size == 1 for size, axis in zip(x.operand.shape, x.dims) if axis in spatial)


def _of_uniform(op: Convolution, b: Builder) -> Value:
    """Each tap of the kernel gives one vector, and a place adds up those whose taps are not in the padding."""
    axes, element, (x, kernel) = op.axes, op.element, op.operands
    corner = b.slice(x, [0] * x.rank, with_sizes(x.shape, axes.input_spatial, (1,) * (x.rank - 2)))
    z = arranged(numbered(corner), [(axes.input_batch,), (axes.input_feature, *axes.input_spatial)], b)
    y = b.dot_general(z, kernel, DotAxes((), (), (1,), (axes.kernel_input_feature,)), element, op.precision)
    names = dict(zip(axes.kernel_spatial, axes.output_spatial)) | {axes.kernel_output_feature: axes.output_feature}
    order = [axes.output_batch, *[names[axis] for axis in sorted(names)]]
    strides = op.strides or (1,) * (x.rank - 2)
    for source, axis, stride, (low, _) in reversed(
        list(zip(axes.input_spatial, axes.output_spatial, strides, _padding(op)))
    ):
        place = order.index(axis)
        inside = b.constant(taps_inside(x.shape[source], y.shape[place], stride, low, op.shape[axis]), element)
        y = b.dot_general(inside, y, DotAxes((), (), (1,), (place,)), element, FULL_PRECISION)
        order.insert(0, order.pop(place))
    return b.transpose(y, inverse(order))


@rule("sum-before-convolution", on=FLOAT, numerics=FAST)
def sum_before_convolution(op: ReduceWindow | Reduce, summed_up: Convolution | Add | Convert, b: Builder) -> Outcome:
    """pool(convolution(x, w) + bias) -> a strided convolution of a moving sum of x; so too for a sum over all places"""
    is_widened = isinstance(summed_up, Convert) and summed_in(summed_up.operand.element) is op.element
    inner = summed_up.operands[0] if is_widened else summed_up
    if not isinstance(inner, Convolution | Add):
        return None
    product = next(
        (x for x in (inner, *inner.operands[: 2 * isinstance(inner, Add)]) if isinstance(x, Convolution)), None
    )
    if product is None or op.several_results or not is_sum(op) or not op.size:
        return None
    spatial, bias = product.axes.output_spatial, None if product is inner else inner.other(product)
    if bias and not (isinstance(bias, BroadcastInDim) and _is_uniform(bias, spatial)):
        return Decline("what is added differs from place to place")
    if isinstance(op, Reduce):
        summed, window = op.dims, with_sizes((1,) * inner.rank, op.dims, permute(inner.shape, op.dims))
        steps, shape = (1,) * inner.rank, with_sizes(inner.shape, op.dims, (1,) * len(op.dims))
    elif any(map(any, op.padding or ())) or {*(op.base_dilations or ()), *(op.window_dilations or ())} - {1}:
        return Decline("the pool is padded or dilated")
    else:
        summed, window, steps, shape = tuple(op.pooled_axes), op.window, op.strides or (1,) * op.rank, op.shape
    if not set(summed) <= set(spatial) or any(stride != 1 for stride in product.strides or ()):
        return Decline("it sums over the batch or the features, or the convolution has strides")
    _require_plain(product)

    def summed_first() -> Value:
        wide = _widened(product, product.lhs, product.rhs, b)
        x = _moving_sum(wide, permute(window, spatial), b)
        y = b.like(wide, (x, wide.rhs), shape, strides=permute(steps, spatial), padding=((0, 0),) * len(spatial))
        if isinstance(bias, BroadcastInDim):
            y = b.add(y, b.multiply(widened(b.like(bias, bias.operands, shape), b), b.splat(prod(window), y.type)))
        return b.convert(b.reshape(y, op.shape), op.element)

    return Cheapest(summed_first)


def _moving_sum(op: Convolution, window: Ints, b: Builder) -> Value:
    """Of the padded input, an axis at a time. Slices are added where they are few: back ends run those better."""
    x, zero, spatial = op.lhs, b.scalar(0, op.element), op.axes.input_spatial
    x = b.pad(x, zero, *[with_sizes((0,) * x.rank, spatial, edges) for edges in zip(*_padding(op))])
    for axis, width in zip(spatial, window):
        count = x.shape[axis] - width + 1
        if min(width, count) > _MOST_SLICES:
            raise Unsupported("the window is wide and has many places")
        if width <= count:
            x = reduce(b.add, [b.slice_axis(x, axis, start, start + count) for start in range(width)])
        else:
            sums = [b.reduce(b.slice_axis(x, axis, start, start + width), zero, [axis], Add) for start in range(count)]
            x = b.concatenate([b.reshape(each, with_sizes(x.shape, (axis,), (1,))) for each in sums], axis)
    return x


def _require_plain(op: Convolution) -> None:
    if is_narrow(summed_in(op.element)):
        raise Unsupported(NARROW_SUM)
    if is_pointwise(op) or not (op.size and op.lhs.size and op.rhs.size):
        raise Unsupported("the convolution is a dot, or is empty")
    is_dilated = {*(op.lhs_dilation or ()), *(op.rhs_dilation or ())} - {1}
    if (
        is_dilated
        or op.feature_groups * op.batch_groups > 1
        or any(op.reversal or ())
        or op.lhs.element is not op.element
    ):
        raise Unsupported("the convolution is dilated, grouped or reversed, or changes the type")


def _padding(op: Convolution) -> tuple[tuple[int, int], ...]:
    return op.padding or ((0, 0),) * (op.rank - 2)
