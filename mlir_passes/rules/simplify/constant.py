"""Iotas, and values with no elements."""

import numpy as np

from mlir_passes.datatypes.elements import FLOAT, INT, Element
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow, Scatter
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import (
    BroadcastInDim,
    Concatenate,
    DynamicSlice,
    DynamicUpdateSlice,
    Gather,
    Pad,
    Reshape,
    Reverse,
    Slice,
    Transpose,
)
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Argument, Op, Opaque, Result
from mlir_passes.rewrite.base import Decline, Outcome, Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.shapes.reshape import unmodified_dims

group("constant")

# Below this, a constant takes no more room than the code that would count.
_SHORTEST_RAMP = 128
_NOT_EMPTY = Decline("it has elements")

Resizing = Iota | BroadcastInDim | Slice | DynamicSlice | Pad | Gather | ReduceWindow | Convolution
Propagating = (
    Elementwise | Reshape | Transpose | Reverse | Concatenate | DynamicUpdateSlice | Scatter | Reduce | DotGeneral
)


@rule("empty-result", traits=Trait.TIDIES)
def empty_result(op: Resizing, b: Builder) -> Outcome:
    """op(...) -> an empty constant, when the op cuts an axis to size 0"""
    return _NOT_EMPTY if op.type.size else _empty(op, b)


@rule("empty-operand", any_operand=Constant | Argument | Result | Opaque, traits=Trait.TIDIES)
def empty_operand(op: Propagating, b: Builder) -> Outcome:
    """op(empty) -> an empty constant, when the result is empty too"""
    return _NOT_EMPTY if op.type.size else _empty(op, b)


def _empty(op: Op, b: Builder) -> Outcome:
    return Decline("its body has effects") if op.has_effects else [b.splat(0, result.type) for result in op.results]


def counts_exactly(element: Element, count: int) -> bool:
    """Whether the type holds each integer below `count`."""
    if element.is_float:
        return count - 1 <= min(2 << element.finfo.nmant, float(element.finfo.max))
    return element.is_int and count - 1 <= element.highest


@rule("ramp-to-iota", on=INT | FLOAT)
def ramp_to_iota(op: Constant, b: Builder) -> Outcome:
    """[0, 1, ..., n - 1] -> iota, when n is 128 or more"""
    type_ = op.type
    if type_.size < _SHORTEST_RAMP or len(type_.shape) != 1:
        return Decline("it is no long vector")
    if op.is_resource or op.splat is not None or not counts_exactly(op.element, op.size):
        return Decline("it does not count from 0")
    array = op.array
    # Bytes tell -0.0 from 0.0.
    if array[1] != 1 or array.tobytes() != np.arange(op.size).astype(array.dtype).tobytes():
        return Decline("it does not count from 0")
    return b.iota(type_, 0)


@rule("iota-of-unit-axis", traits=Trait.TIDIES)
def iota_of_unit_axis(op: Iota, b: Builder) -> Outcome:
    """iota -> 0, when the counting axis has size 1"""
    return b.splat(0, op.type) if op.shape[op.dimension] == 1 else Decline("the counting axis is longer")


@rule("reshape-of-iota")
def reshape_of_iota(op: Reshape, iota: Iota, b: Builder) -> Outcome:
    """reshape(iota) -> iota, when the counting axis is neither split nor merged"""
    axis = unmodified_dims(iota.shape, op.shape).get(iota.dimension)
    return Decline("the counting axis is split or merged") if axis is None else b.iota(op.type, axis)


@rule("broadcast-of-iota")
def broadcast_of_iota(op: BroadcastInDim, iota: Iota, b: Builder) -> Outcome:
    """broadcast(iota) -> iota, when the counting axis is not stretched"""
    axis = op.dims[iota.dimension]
    return b.iota(op.type, axis) if op.shape[axis] == iota.shape[iota.dimension] else Decline("it is stretched")


@rule("transpose-of-iota")
def transpose_of_iota(op: Transpose, iota: Iota, b: Builder) -> Outcome:
    """transpose(iota) -> iota"""
    return b.iota(op.type, op.permutation.index(iota.dimension))


@rule("slice-of-iota")
def slice_of_iota(op: Slice, iota: Iota, b: Builder) -> Outcome:
    """slice(iota) -> iota or a splat, when it takes the first counts or only one"""
    taken = op.ranges[iota.dimension]
    if len(taken) == 1 and counts_exactly(op.element, taken.start + 1):
        return b.splat(taken.start, op.type)
    return b.iota(op.type, iota.dimension) if taken == range(len(taken)) else Decline("it skips counts")
