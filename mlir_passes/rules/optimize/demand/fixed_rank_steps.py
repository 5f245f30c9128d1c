"""The steps of ops that give each axis a role, so that a part must keep the axes of the whole."""

from collections.abc import Collection, Sequence
from typing import Any

from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import ReduceWindow, Sort
from mlir_passes.ir.ops.products import BatchNormInference, Convolution
from mlir_passes.ir.ops.top_k import TopK
from mlir_passes.ir.values import Op, Opaque, Value
from mlir_passes.planning.receptive_field import Sliding, receptive_field
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.movement import place
from mlir_passes.rules.common.rebuilding import own_axes, rebuilt
from mlir_passes.rules.optimize.demand.parts import Part, Pick, Window, keeps_its_place, shape_of
from mlir_passes.rules.optimize.demand.steps import Link, Step, pulled, step_for
from mlir_passes.shapes.permutation import other_axes
from mlir_passes.shapes.ranges import intersect, positions

__all__ = ["step_for"]


def _limited(op: Op, part: Part, free: Collection[int], static: Collection[int] = ()) -> list[Any]:
    """The picks of `part` on the `free` axes, its ranges on the `static` ones, and all of the rest."""
    return [
        pick
        if (axis in free and keeps_its_place(part, axis)) or (axis in static and isinstance(pick, range))
        else range(size)
        for axis, (pick, size) in enumerate(zip(part, op.results[0].shape))
    ]


def _linked(op: Op, part: Part, links: Sequence[Link], **fields: Any) -> Step:
    """For an op that is the same on the parts. Operands past the links are needed whole."""
    made = tuple(_limited(op, part, {axis for link in links for axis in link if axis is not None}))
    needs = [pulled(x, links[i] if i < len(links) else [None] * x.rank, made) for i, x in enumerate(op.operands)]

    def build(b: Builder, operands: list[Value]) -> Sequence[Value]:
        return rebuilt(b, op, operands, shape_of(made), **{name: of(operands) for name, of in fields.items()})

    return Step(made, needs, build)


def _only(axes: Collection[int], rank: int) -> Link:
    return [axis if axis in axes else None for axis in range(rank)]


def _spanned(window: Sequence[int], shape: Sequence[int]) -> list[int]:
    return [axis for axis, size in enumerate(shape) if window[axis] == size]


@step_for.register
def _sort(op: Sort, part: Part) -> Step:
    rank = len(part)
    return _linked(op, part, [_only(other_axes(rank, (op.dimension % rank,)), rank)] * len(op.operands))


@step_for.register
def _top_k(op: TopK, part: Part) -> Step:
    return _linked(op, part, [_only(range(len(part) - 1), len(part))])


@step_for.register
def _transform(op: Opaque, part: Part) -> Step | None:
    own = own_axes(op)
    return _linked(op, part, [_only(range(op.rank - own), op.rank)] * len(op.operands)) if own else None


@step_for.register
def _batch_norm(op: BatchNormInference, part: Part) -> Step:
    return _linked(op, part, [range(op.rank), *[[op.feature_axis]] * 4])


@step_for.register
def _update(op: mv.DynamicUpdateSlice, part: Part) -> Step:
    return _linked(op, part, [_only(_spanned(op.update.shape, op.shape), op.rank)] * 2)


@step_for.register
def _dynamic_slice(op: mv.DynamicSlice, part: Part) -> Step:
    spanned = _spanned(op.shape, op.operand.shape)

    def sizes(operands: list[Value]) -> tuple[int, ...]:
        return tuple(operands[0].shape[axis] if axis in spanned else size for axis, size in enumerate(op.sizes))

    return _linked(op, part, [_only(spanned, op.rank)], sizes=sizes)


@step_for.register
def _gather(op: mv.Gather, part: Part) -> Step:
    axes, x = op.axes, op.operand
    batch = dict(zip(other_axes(op.indices.rank, (axes.index_vector_dim,)), other_axes(op.rank, axes.offset_dims)))
    offsets = zip(other_axes(x.rank, axes.collapsed_slice_dims + axes.operand_batching_dims), axes.offset_dims)
    spanned = {axis: to for axis, to in offsets if op.sizes[axis] == x.shape[axis] and axis not in axes.start_index_map}
    along = spanned | {i: batch[j] for i, j in zip(axes.operand_batching_dims, axes.start_indices_batching_dims)}

    def sizes(operands: list[Value]) -> tuple[int, ...]:
        return tuple(operands[0].shape[axis] if axis in spanned else size for axis, size in enumerate(op.sizes))

    links = [list(map(along.get, range(x.rank))), list(map(batch.get, range(op.indices.rank)))]
    return _linked(op, part, links, sizes=sizes, indices_are_sorted=lambda _: False)


@step_for.register
def _slice(op: mv.Slice, part: Part) -> Step:
    spanned = _spanned(op.shape, op.operand.shape)
    made = _limited(op, part, spanned, range(op.rank))
    need = [
        pick if axis in spanned else outer[pick.start : pick.stop : pick.step]
        for axis, (pick, outer) in enumerate(zip(made, op.ranges))
    ]
    return Step(tuple(made), [(op.operand, tuple(need))], lambda b, operands: operands)


@step_for.register
def _reverse(op: mv.Reverse, part: Part) -> Step:
    made = _limited(op, part, other_axes(op.rank, op.dims), op.dims)
    need = made[:]
    for axis in op.dims:
        need[axis] = range(op.shape[axis] - 1 - made[axis][-1], op.shape[axis] - made[axis][0], made[axis].step)
    return Step(tuple(made), [(op.operand, tuple(need))], lambda b, operands: [b.reverse(operands[0], op.dims)])


@step_for.register
def _concatenate(op: mv.Concatenate, part: Part) -> Step:
    axis = op.dimension
    made = _limited(op, part, other_axes(op.rank, (axis,)), (axis,))
    needs = []
    for x, offset in zip(op.operands, op.offsets):
        own = range(offset, offset + x.shape[axis])
        if shared := intersect(made[axis], own):
            needs.append((x, (*made[:axis], positions(shared, own), *made[axis + 1 :])))
    return Step(tuple(made), needs, lambda b, operands: [b.concatenate(operands, axis)])


@step_for.register
def _pad(op: mv.Pad, part: Part) -> Step:
    padded = [axis for axis in range(op.rank) if op.low[axis] or op.high[axis] or op.interior[axis]]
    made = _limited(op, part, other_axes(op.rank, padded), padded)
    shape = shape_of(tuple(made))
    need, box = made[:], list(map(range, shape))
    for axis in padded:
        shared = intersect(made[axis], op.ranges[axis])
        if not shared:
            return Step(tuple(made), [(op.fill, ())], lambda b, operands: [b.broadcast(operands[0], shape)])
        need[axis], box[axis] = positions(shared, op.ranges[axis]), positions(shared, made[axis])
    needs = [(op.operand, tuple(need)), (op.fill, ())]
    return Step(tuple(made), needs, lambda b, operands: [place(b, operands[0], operands[1], box, shape)])


def _slidings(window: Sequence[int], strides: Any, padding: Any, dilations: Any, gaps: Any) -> list[Sliding]:
    ones = [1] * len(window)
    spans = [(size - 1) * gap + 1 for size, gap in zip(window, gaps or ones)]
    return list(map(Sliding, spans, strides or ones, padding or [(0, 0)] * len(window), dilations or ones))


def _slid(pick: Pick, sliding: Sliding, inputs: int, outputs: int) -> tuple[Pick, Pick, Sliding]:
    """The outputs that are made on one axis, the inputs that they need, and the window between them."""
    if isinstance(pick, Window) and sliding == Sliding(sliding.span):
        return pick, Window(pick.start, pick.size + sliding.span - 1), sliding
    if isinstance(pick, range) and len(pick) < outputs:
        # Back ends are slow on a window that both strides and spreads its inputs.
        pick = range(pick[0], pick[-1] + 1) if sliding.dilation > 1 else pick
        if field := receptive_field(pick, sliding, inputs):
            return pick, *field
    return range(outputs), range(inputs), sliding


def _window_fields(slidings: Sequence[Sliding]) -> dict[str, Any]:
    return {"strides": tuple(each.stride for each in slidings), "padding": tuple(each.padding for each in slidings)}


@step_for.register
def _reduce_window(op: ReduceWindow, part: Part) -> Step:
    slidings = _slidings(op.window, op.strides, op.padding, op.base_dilations, op.window_dilations)
    made = _limited(op, part, range(len(part)))
    need = made[:]
    for axis, (inputs, outputs) in enumerate(zip(op.operand.shape, op.results[0].shape)):
        if slidings[axis] != Sliding(1):
            # Back ends know a cumulative sum by its form, and take quadratic time on a piece of one.
            is_scan = slidings[axis].span >= inputs and shape_of((made[axis],)) != (1,)
            pick = range(outputs) if is_scan else made[axis]
            made[axis], need[axis], slidings[axis] = _slid(pick, slidings[axis], inputs, outputs)
    needs = [*((x, tuple(need)) for x in op.inputs), *((x, ()) for x in op.inits)]
    shape = shape_of(tuple(made))
    return Step(tuple(made), needs, lambda b, operands: rebuilt(b, op, operands, shape, **_window_fields(slidings)))


@step_for.register
def _convolution(op: Convolution, part: Part) -> Step:
    axes = op.axes
    free = list(axes.output_spatial)
    free += [axes.output_batch] if op.batch_groups == 1 else []
    free += [axes.output_feature] if op.batch_groups == op.feature_groups == 1 else []
    made = _limited(op, part, free)
    image: list[Pick] = list(map(range, op.lhs.shape))
    kernel: list[Pick] = list(map(range, op.rhs.shape))
    if op.batch_groups == 1:
        image[axes.input_batch] = made[axes.output_batch]
    kernel[axes.kernel_output_feature] = made[axes.output_feature]
    window = [op.rhs.shape[axis] for axis in axes.kernel_spatial]
    slidings = _slidings(window, op.strides, op.padding, op.lhs_dilation, op.rhs_dilation)
    for i, (source, axis) in enumerate(zip(axes.input_spatial, axes.output_spatial)):
        made[axis], image[source], slidings[i] = _slid(made[axis], slidings[i], op.lhs.shape[source], op.shape[axis])
    needs, shape = [(op.lhs, tuple(image)), (op.rhs, tuple(kernel))], shape_of(tuple(made))
    return Step(tuple(made), needs, lambda b, operands: rebuilt(b, op, operands, shape, **_window_fields(slidings)))
