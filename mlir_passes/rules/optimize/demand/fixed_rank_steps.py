"""The steps of ops that give each axis a role, so that a part must keep the axes of the whole."""

from collections.abc import Collection, Sequence
from typing import Any

from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Sort
from mlir_passes.ir.ops.products import BatchNormInference
from mlir_passes.ir.ops.top_k import TopK
from mlir_passes.ir.values import Op, Opaque, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.movement import place
from mlir_passes.rules.common.rebuilding import own_axes, rebuilt
from mlir_passes.rules.optimize.demand.parts import Part, keeps_its_place, shape_of
from mlir_passes.rules.optimize.demand.steps import Link, Step, pulled, step_for
from mlir_passes.shapes.permutation import other_axes
from mlir_passes.shapes.ranges import intersect, positions


def limited(op: Op, part: Part, free: Collection[int], static: Collection[int] = ()) -> list[Any]:
    """The picks of `part` on the `free` axes, its ranges on the `static` ones, and all of the rest."""
    return [
        pick
        if (axis in free and keeps_its_place(part, axis)) or (axis in static and isinstance(pick, range))
        else range(size)
        for axis, (pick, size) in enumerate(zip(part, op.results[0].shape))
    ]


def _linked(op: Op, part: Part, links: Sequence[Link], **fields: Any) -> Step:
    """For an op that is the same on the parts. Operands past the links are needed whole."""
    made = tuple(limited(op, part, {axis for link in links for axis in link if axis is not None}))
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
    made = limited(op, part, spanned, range(op.rank))
    need = [
        pick if axis in spanned else outer[pick.start : pick.stop : pick.step]
        for axis, (pick, outer) in enumerate(zip(made, op.ranges))
    ]
    return Step(tuple(made), [(op.operand, tuple(need))], lambda b, operands: operands)


@step_for.register
def _reverse(op: mv.Reverse, part: Part) -> Step:
    made = limited(op, part, other_axes(op.rank, op.dims), op.dims)
    need = made[:]
    for axis in op.dims:
        need[axis] = range(op.shape[axis] - 1 - made[axis][-1], op.shape[axis] - made[axis][0], made[axis].step)
    return Step(tuple(made), [(op.operand, tuple(need))], lambda b, operands: [b.reverse(operands[0], op.dims)])


@step_for.register
def _concatenate(op: mv.Concatenate, part: Part) -> Step:
    axis = op.dimension
    made = limited(op, part, other_axes(op.rank, (axis,)), (axis,))
    needs = []
    for x, offset in zip(op.operands, op.offsets):
        own = range(offset, offset + x.shape[axis])
        if shared := intersect(made[axis], own):
            needs.append((x, (*made[:axis], positions(shared, own), *made[axis + 1 :])))
    return Step(tuple(made), needs, lambda b, operands: [b.concatenate(operands, axis)])


@step_for.register
def _pad(op: mv.Pad, part: Part) -> Step:
    padded = [axis for axis in range(op.rank) if op.low[axis] or op.high[axis] or op.interior[axis]]
    made = limited(op, part, other_axes(op.rank, padded), padded)
    shape = shape_of(tuple(made))
    need, box = made[:], list(map(range, shape))
    for axis in padded:
        shared = intersect(made[axis], op.ranges[axis])
        if not shared:
            return Step(tuple(made), [(op.fill, ())], lambda b, operands: [b.broadcast(operands[0], shape)])
        need[axis], box[axis] = positions(shared, op.ranges[axis]), positions(shared, made[axis])
    needs = [(op.operand, tuple(need)), (op.fill, ())]
    return Step(tuple(made), needs, lambda b, operands: [place(b, operands[0], operands[1], box, shape)])
