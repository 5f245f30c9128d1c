"""Reductions over sliding windows."""

from typing import NamedTuple

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.combiners import may_repeat, same_scalar
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow
from mlir_passes.ir.ops.elementwise import Convert, Maximum
from mlir_passes.ir.ops.movement import Pad
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.shapes.permutation import other_axes, permute

group("window")

_INIT_COUNTS = Decline("the result depends on how often a window meets the init value")


class _Axis(NamedTuple):
    size: int
    window: int
    stride: int
    padding: tuple[int, int]
    base_dilation: int
    window_dilation: int

    @property
    def is_untouched(self) -> bool:
        return self.window == self.stride == self.base_dilation == 1 and self.padding == (0, 0)

    def is_inside_all(self, windows: int) -> bool:
        """Whether each of that many windows holds the whole axis."""
        low, high = self.padding
        is_dense = self.base_dilation == self.window_dilation == 1
        return is_dense and high >= 0 and (windows - 1) * self.stride <= low and low + self.size <= self.window


def _axes(op: ReduceWindow) -> list[_Axis]:
    shape = op.operand.shape
    ones, padding = (1,) * len(shape), op.padding or ((0, 0),) * len(shape)
    columns = shape, op.window, op.strides or ones, padding, op.base_dilations or ones, op.window_dilations or ones
    return list(map(_Axis, *columns))


def _padding_is_idle(op: ReduceWindow) -> bool:
    combiner = op.combiner
    return combiner is not None and may_repeat(op.init, combiner)


@rule("window-of-empty")
def window_of_empty(op: ReduceWindow, b: Builder) -> Outcome:
    """reduce_window(x, init) -> broadcast(init), when x has no elements"""
    if op.operand.size:
        return Decline("the input has elements")
    return b.broadcast(op.init, op.shape) if _padding_is_idle(op) else _INIT_COUNTS


@rule("window-to-reduce")
def window_to_reduce(op: ReduceWindow, b: Builder) -> Outcome:
    """reduce_window(x) -> broadcast(reduce(x)), when every window holds all of each axis that it moves along"""
    axes = _axes(op)
    dims = tuple(index for index, axis in enumerate(axes) if not axis.is_untouched)
    if not op.size or not all(axes[index].is_inside_all(op.shape[index]) for index in dims):
        return Decline("a window holds only part of an axis")
    if any(axis.padding != (0, 0) for axis in axes) and not _padding_is_idle(op):
        return _INIT_COUNTS
    kept = other_axes(len(axes), dims)
    types = [tensor_type(permute(op.shape, kept), result.element) for result in op.results]
    reduced = b.op(Reduce, op.operands, types, dims, regions=[b.body_of(op.body)])
    return [b.broadcast(result, op.shape, kept) for result in reduced.results]


@rule("window-of-pad", dynamic=True)
def window_of_pad(op: ReduceWindow, inner: Pad | Convert, b: Builder) -> Outcome:
    """reduce_window(pad(x, v)) -> reduce_window(x) with more padding, when v is the init value or never the maximum"""
    pad = inner.operand if isinstance(inner, Convert) else inner
    if not isinstance(pad, Pad) or not (same_scalar(pad.fill, op.init) or (pad is inner and _never_wins(pad, op))):
        return Decline("the input is not padded with the init value, nor with one that never wins")
    if inner is not pad and not inner.has_one_user:
        return Decline("the convert has other users")
    if not _padding_is_idle(op):
        return _INIT_COUNTS
    axes = _axes(op)
    if any(pad.interior) or any(axis.base_dilation != 1 for axis in axes):
        return Decline("the input is dilated")
    if min(pad.low + pad.high, default=0) < 0:
        return Decline("the pad crops")
    padding = tuple((axis.padding[0] + low, axis.padding[1] + high) for axis, low, high in zip(axes, pad.low, pad.high))
    return b.like(op, (b.convert(pad.operand, inner.element), op.init), padding=padding)


def _never_wins(pad: Pad, op: ReduceWindow) -> bool:
    """Whether each window holds an element that is no less than the fill, as in max pooling after a ReLU."""
    if op.combiner is not Maximum or pad.fill.splat is None or not pad.operand.size:
        return False
    for axis, low, high in zip(_axes(op), pad.low, pad.high):
        if axis.window_dilation != 1 or max(low + axis.padding[0], high + axis.padding[1]) >= axis.window:
            return False
    return bool(range_of(pad.operand).low >= pad.fill.splat)
