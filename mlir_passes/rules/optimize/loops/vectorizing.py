"""One op for all lanes at once. Each operand is a stack, or one value that all lanes share."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any

from mlir_passes.datatypes.attributes import DotAxes, GatherAxes, Ints
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow, Sort
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.products import BatchNormInference, Convolution, DotGeneral
from mlir_passes.ir.ops.top_k import TopK
from mlir_passes.ir.values import Op, Opaque, Value
from mlir_passes.rules.common.arranging import with_axis_moved
from mlir_passes.rules.common.rebuilding import own_axes, rebuilt
from mlir_passes.rules.optimize.loops.stacks import Lanes, is_folded

# Gives the stack of each result, in its shape or in any other with the elements in the same order.
Recipe = Callable[[Lanes, list[Value]], Sequence[Value]]


def can_vectorize(op: Op, varies: Sequence[bool]) -> bool:
    """`varies` tells which operands are stacks."""
    values = (*op.results, *op.operands)
    if not op.results or not all(x.type.is_regular and x.type.is_tensor and x.size for x in values) or op.has_effects:
        return False
    return _recipe(op, varies) is not None


def vectorized(lanes: Lanes, op: Op, operands: list[Value]) -> list[Value]:
    recipe = _recipe(op, [new.shape != old.shape for new, old in zip(operands, op.operands)])
    assert recipe is not None
    return [lanes.b.reshape(new, lanes.shape(old.shape)) for new, old in zip(recipe(lanes, operands), op.results)]


@singledispatch
def _recipe(op: Op, varies: Sequence[bool]) -> Recipe | None:
    return None


def _shifted(axes: Ints, by: int = 1) -> Ints:
    return tuple(axis + by for axis in axes)


def _unfolded(lanes: Lanes, x: Value, old: Value) -> Value:
    """The stack with every axis of the lane."""
    return lanes.b.reshape(lanes.stack(x, old.shape), (lanes.count, *old.shape))


def _same_op(op: Op, varies: Sequence[bool], tensors: int, may_fold: bool, **fields: Callable[[Any], Any]) -> Any:
    """The op with one more axis on its first `tensors` operands, and with each named field adapted to that.

    If it leaves a first axis of size 1 alone, which `may_fold` says, the lanes can go there with no other change.
    """
    if any(varies[tensors:]):
        return None
    inputs, shape = op.operands[:tensors], op.results[0].shape
    folds = may_fold and all(is_folded(x.shape) for x in inputs)

    def build(lanes: Lanes, operands: list[Value]) -> Sequence[Value]:
        b, rest = lanes.b, operands[tensors:]
        if folds:
            stacks = [lanes.stack(x, old.shape) for x, old in zip(operands, inputs)]
            ends = {"limits": (lanes.count, *op.limits[1:])} if isinstance(op, mv.Slice) else {}
            return rebuilt(b, op, stacks + rest, (lanes.count, *shape[1:]), **ends)
        stacks = [_unfolded(lanes, x, old) for x, old in zip(operands, inputs)]
        changed = {name: adapt(getattr(op, name)) for name, adapt in fields.items()}
        ends = {"limits": (lanes.count, *op.limits)} if isinstance(op, mv.Slice) else {}
        return rebuilt(b, op, stacks + rest, (lanes.count, *shape), **changed, **ends)

    return build


def _led_by(first: Any) -> Callable[[Any], Any]:
    return lambda values: None if values is None else (first, *values)


@_recipe.register
def _elementwise(op: Elementwise, varies: Sequence[bool]) -> Recipe:
    def build(lanes: Lanes, operands: list[Value]) -> list[Value]:
        shape = lanes.shape(op.shape)
        stacks = [
            lanes.stack(x, old.shape) if old.shape == op.shape else lanes.b.broadcast(x, shape, [0]) if x.rank else x
            for x, old in zip(operands, op.operands)
        ]
        return [lanes.b.like(op, stacks, shape)]

    return build


@_recipe.register
def _reshape(op: mv.Reshape, varies: Sequence[bool]) -> Recipe:
    return lambda lanes, operands: operands


@_recipe.register
def _broadcast(op: mv.BroadcastInDim, varies: Sequence[bool]) -> Recipe:
    def build(lanes: Lanes, operands: list[Value]) -> list[Value]:
        shape = lanes.shape(op.shape)
        sizes = {axis + len(shape) - op.rank: size for axis, size in zip(op.dims, op.operand.shape) if size != 1}
        return [lanes.b.broadcast(lanes.b.reshape(operands[0], (lanes.count, *sizes.values())), shape, (0, *sizes))]

    return build


@_recipe.register
def _transpose(op: mv.Transpose, varies: Sequence[bool]) -> Recipe:
    return _same_op(op, varies, 1, op.permutation[:1] == (0,), permutation=lambda axes: (0, *_shifted(axes)))


@_recipe.register
def _reverse(op: mv.Reverse, varies: Sequence[bool]) -> Recipe:
    return _same_op(op, varies, 1, 0 not in op.dims, dims=_shifted)


@_recipe.register
def _slice(op: mv.Slice, varies: Sequence[bool]) -> Recipe:
    return _same_op(op, varies, 1, op.strides[:1] == (1,), starts=_led_by(0), strides=_led_by(1))


@_recipe.register
def _concatenate(op: mv.Concatenate, varies: Sequence[bool]) -> Recipe:
    return _same_op(op, varies, len(varies), op.dimension != 0, dimension=lambda axis: axis + 1)


@_recipe.register
def _pad(op: mv.Pad, varies: Sequence[bool]) -> Recipe | None:
    may_fold = op.low[:1] == op.high[:1] == op.interior[:1] == (0,)
    return _same_op(op, varies, 1, may_fold, low=_led_by(0), high=_led_by(0), interior=_led_by(0))


@_recipe.register
def _reduce(op: Reduce, varies: Sequence[bool]) -> Recipe | None:
    count = len(op.inputs)

    def without_unit_axis(lanes: Lanes, operands: list[Value]) -> Sequence[Value]:
        stacks = [lanes.stack(x, op.operand.shape) for x in operands[:count]]
        dims = tuple(axis for axis in op.dims if axis)
        return rebuilt(lanes.b, op, stacks + operands[count:], (lanes.count, *op.results[0].shape), dims=dims)

    if is_folded(op.operand.shape) and 0 in op.dims and not any(varies[count:]):
        return without_unit_axis
    return _same_op(op, varies, count, 0 not in op.dims, dims=_shifted)


@_recipe.register
def _reduce_window(op: ReduceWindow, varies: Sequence[bool]) -> Recipe | None:
    ones = ("window", "strides", "base_dilations", "window_dilations")
    may_fold = all((getattr(op, name) or (1,))[0] == 1 for name in ones) and not any((op.padding or [()])[0])
    return _same_op(op, varies, len(op.inputs), may_fold, padding=_led_by((0, 0)), **dict.fromkeys(ones, _led_by(1)))


@_recipe.register
def _sort(op: Sort, varies: Sequence[bool]) -> Recipe:
    axis = op.dimension % op.operands[0].rank
    return _same_op(op, varies, len(varies), axis != 0, dimension=lambda _: axis + 1)


@_recipe.register
def _top_k(op: TopK, varies: Sequence[bool]) -> Recipe:
    return _same_op(op, varies, 1, True)


@_recipe.register
def _batch_norm(op: BatchNormInference, varies: Sequence[bool]) -> Recipe | None:
    return _same_op(op, varies, 1, op.feature_axis != 0, feature_axis=lambda axis: axis + 1)


@_recipe.register
def _transform(op: Opaque, varies: Sequence[bool]) -> Recipe | None:
    return _same_op(op, varies, len(varies), False) if own_axes(op) else None


@_recipe.register
def _dot(op: DotGeneral, varies: Sequence[bool]) -> Recipe:
    def build(lanes: Lanes, operands: list[Value]) -> list[Value]:
        b, (lhs, rhs) = lanes.b, operands
        if varies == [True, False] and is_folded(op.lhs.shape) and 0 in op.lhs_free:
            axes = op.axes
        else:
            lhs, rhs = (_unfolded(lanes, x, old) if each else x for x, old, each in zip(operands, op.operands, varies))
            axes = DotAxes(*(_shifted(each, varies[side % 2]) for side, each in enumerate(op.axes)))
        if all(varies):
            return [b.dot_general(lhs, rhs, DotAxes((0, *axes[0]), (0, *axes[1]), *axes[2:]), op.element, op.precision)]
        place = len(axes[0]) + (0 if varies[0] else len(op.lhs_free))
        return [with_axis_moved(b, b.dot_general(lhs, rhs, axes, op.element, op.precision), place, 0)]

    return build


@_recipe.register
def _convolution(op: Convolution, varies: Sequence[bool]) -> Recipe | None:
    def build(lanes: Lanes, operands: list[Value]) -> list[Value]:
        b, axis, shape = lanes.b, op.axes.output_batch, list(op.shape)
        images = lanes.side_by_side(operands[0], op.axes.input_batch, op.lhs.shape)
        shape[axis] *= lanes.count
        result = b.like(op, [images, operands[1]], shape)
        if axis and op.shape[axis] != 1:
            result = b.reshape(result, (*op.shape[:axis], lanes.count, *op.shape[axis:]))
        return [with_axis_moved(b, result, axis, 0)]

    return None if varies[1] or op.batch_groups != 1 else build


@_recipe.register
def _update(op: mv.DynamicUpdateSlice, varies: Sequence[bool]) -> Recipe | None:
    def build(lanes: Lanes, operands: list[Value]) -> list[Value]:
        x, update = (_unfolded(lanes, new, old) for new, old in zip(operands[:2], op.operands))
        return [lanes.b.dynamic_update_slice(x, update, [lanes.b.splat(0, operands[2].type), *operands[2:]])]

    return None if any(varies[2:]) or not op.rank else build


@_recipe.register
def _dynamic_slice(op: mv.DynamicSlice, varies: Sequence[bool]) -> Recipe | None:
    def build(lanes: Lanes, operands: list[Value]) -> list[Value]:
        b, (x, *starts), window = lanes.b, operands, op.shape
        zero = b.splat(0, op.starts[0].type)
        if varies[0]:
            x, starts, window = _unfolded(lanes, x, op.operand), [zero, *starts], (lanes.count, *window)
        moving = {axis: start for axis, start in enumerate(starts) if start.rank}
        sizes = [x.shape[axis] if axis in moving else size for axis, size in enumerate(window)]
        x = b.dynamic_slice(x, [zero if start.rank else start for start in starts], sizes)
        if not moving:
            return [x]
        # Not every back end clamps the indices of a gather.
        for axis, start in moving.items():
            moving[axis] = b.clamp(
                zero, start, b.splat(min(x.shape[axis] - window[axis], zero.element.highest), zero.type)
            )
        if varies[0]:
            moving[0], window = b.iota(tensor_type([lanes.count], zero.element), 0), (1, *window[1:])
        return [lanes.gathered(x, moving, window)]

    counts_lanes = varies[0] and any(varies[1:])
    return None if not op.rank or (counts_lanes and op.starts[0].element.bits < 32) else build


@_recipe.register
def _gather(op: mv.Gather, varies: Sequence[bool]) -> Recipe:
    def build(lanes: Lanes, operands: list[Value]) -> Sequence[Value]:
        stacks = [_unfolded(lanes, x, old) if each else x for x, old, each in zip(operands, op.operands, varies)]
        in_x, in_indices = varies
        offsets, collapsed, x_batch, indices_batch, index_map, vector_axis = op.axes
        paired = (0,) * (in_x and in_indices)
        axes = GatherAxes(
            (0,) * (not in_indices) + _shifted(offsets),
            _shifted(collapsed, in_x),
            paired + _shifted(x_batch, in_x),
            paired + _shifted(indices_batch, in_indices),
            _shifted(index_map, in_x),
            vector_axis + in_indices,
        )
        sizes = (1 if in_indices else lanes.count,) * in_x + op.sizes
        return rebuilt(lanes.b, op, stacks, (lanes.count, *op.shape), axes=axes, sizes=sizes, indices_are_sorted=False)

    return build
