"""Gathers and scatters with an index for each element, as torch-mlir writes `interpolate` and `index_copy`."""

from collections.abc import Hashable
from math import prod

from mlir_passes.datatypes.attributes import GatherAxes
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.labelled import laid_out
from mlir_passes.rules.common.lookups import looked_up, written_if_inside
from mlir_passes.rules.simplify.indexing.addresses import window_axes, window_sizes
from mlir_passes.rules.simplify.indexing.components import Component, Joined, components_of, counted_axes
from mlir_passes.shapes.permutation import other_axes

group("indexing")

_UNREADABLE = Decline("the index vectors are not joined from components that each pick one element")
_NONE_COUNTS = Decline("no component counts along a whole axis by itself")


@rule("gather-by-axes", at=1)
def gather_by_axes(op: Gather, indices: Joined, b: Builder) -> Outcome:
    """gather(x, concatenate(iota, i, j)) -> gather(gather(x, j), i), of whole slices; may add ops"""
    components, x = components_of(op), op.operand
    if components is None or not op.size:
        return _UNREADABLE
    counted, windows = counted_axes(op, components), window_axes(op)
    if not counted:
        return _NONE_COUNTS
    if any(op.sizes[axis] != x.shape[axis] for axis in range(x.rank) if axis not in components):
        return Decline("it takes a part of an axis that has no index")
    # Axes are labelled by their place in the result. One that has yet to be indexed is labelled by a tuple.
    batch = other_axes(op.rank, op.axes.offset_dims)
    places = windows | {axis: batch[dim] for axis in counted for dim in components[axis].dims}
    labels: list[Hashable] = [places.get(axis, (axis,)) for axis in range(x.rank)]
    for axes in _independent({axis: each for axis, each in components.items() if axis not in counted}, op):
        dims = sorted({dim for axis in axes for dim in components[axis].dims})
        shape = [indices.shape[dim] for dim in dims]
        parts = [
            b.broadcast(components[axis].built(indices, b), shape, map(dims.index, components[axis].dims))
            for axis in axes
        ]
        at, new = [labels.index((axis,)) for axis in axes], [batch[dim] for dim in dims]
        if len(axes) == 1:
            x, labels[at[0] : at[0] + 1] = looked_up(b, x, parts[0], at[0]), new
        else:
            x, labels = _at_vectors(x, parts, at, b), new + [labels[axis] for axis in other_axes(x.rank, at)]
    kept = [axis for axis, label in enumerate(labels) if not isinstance(label, tuple)]
    x = b.reshape(x, [x.shape[axis] for axis in kept])
    return laid_out(b, x, [labels[axis] for axis in kept], dict(enumerate(op.shape)))


def _independent(components: dict[int, Component], op: Gather) -> list[list[int]]:
    """The axes to index at each step. The last axis, which is slow to index, goes first unless others shrink more."""
    groups: list[tuple[set[int], list[int]]] = []
    for axis, each in components.items():
        linked = [group for group in groups if not group[0].isdisjoint(each.dims)]
        groups = [group for group in groups if group not in linked]
        dims, axes = set(each.dims).union(*(dims for dims, _ in linked)), [a for _, axes in linked for a in axes]
        groups.append((dims, sorted([*axes, axis])))
    growths = [
        prod(op.indices.shape[dim] for dim in dims) / prod(op.operand.shape[axis] for axis in axes)
        for dims, axes in groups
    ]
    if sum(growth < 1 for growth in growths) > 1:
        # The first step would take far more than the last one keeps.
        return [sorted(components)]
    steps = sorted(zip(growths, groups), key=lambda step: (step[0] >= 1, -step[1][1][-1]))
    return [axes for _, (_, axes) in steps]


def _at_vectors(x: Value, parts: list[Value], at: list[int], b: Builder) -> Value:
    """As NumPy indexes with several arrays that are apart: their axes come first."""
    shape, rest = parts[0].shape, other_axes(x.rank, at)
    vectors = b.concatenate([b.reshape(part, (*shape, 1)) for part in parts], len(shape))
    axes = GatherAxes(tuple(range(len(shape), len(shape) + len(rest))), tuple(at), (), (), tuple(at), len(shape))
    sizes = tuple(1 if axis in at else size for axis, size in enumerate(x.shape))
    type_ = tensor_type([*shape, *(x.shape[axis] for axis in rest)], x.element)
    return b.op(Gather, (x, vectors), type_, axes, sizes, False)


# IREE scatters into an argument as it lies, but copies one before it updates a slice.
@rule("scatter-of-one-slice", at=1, enabled=False)
def scatter_of_one_slice(op: Scatter, indices: Joined, b: Builder) -> Outcome:
    """scatter(x, concatenate(iota, i), u) -> dynamic_update_slice(x, u, i), for one i; adds the check of its bounds"""
    components = components_of(op) if op.overwrites else None
    if components is None or not op.updates.size:
        return _UNREADABLE
    counted = counted_axes(op, components)
    if not any(components[axis].dims for axis in counted):
        return _NONE_COUNTS
    batch = other_axes(op.updates.rank, op.axes.update_window_dims)
    places = window_axes(op) | {axis: batch[dim] for axis in counted for dim in components[axis].dims}
    sizes = [op.shape[axis] if axis in counted else size for axis, size in enumerate(window_sizes(op))]
    if prod(sizes) != op.updates.size or any(each.dims for axis, each in components.items() if axis not in counted):
        return Decline("it writes several slices")
    order = [places[axis] for axis in sorted(places)]
    update = b.reshape(b.transpose(op.updates, [*order, *other_axes(op.updates.rank, order)]), sizes)
    starts = {axis: each.built(indices, b) for axis, each in components.items() if axis not in counted}
    return written_if_inside(b, op.operand, update, starts)
