"""Gathers, for a back end that does not clamp their indices or needs the size of their windows."""

from mlir_passes.analysis.indices import unchecked_axes
from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.analysis.sizes.symbolic import bounds
from mlir_passes.backends.forms.arrangements import general_gather
from mlir_passes.backends.forms.indexing import (
    gather_dynamic_index_vectors,
    gather_out_of_range,
    gather_unsigned_indices,
)
from mlir_passes.datatypes.attributes import GatherAxes
from mlir_passes.datatypes.elements import I32
from mlir_passes.ir.axes import window_dims
from mlir_passes.ir.ops.dynamic import DynamicGather
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.values import Opaque, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.extents import Extents, type_with
from mlir_passes.rules.common.hidden_views import seen_as
from mlir_passes.rules.common.labelled import arranged, laid_out, numbered
from mlir_passes.rules.common.lacking import lacks_form, lacks_op
from mlir_passes.rules.common.lookups import looked_up
from mlir_passes.rules.legalize.positions import clamped, positions_of, stacked, starts_of
from mlir_passes.shapes.permutation import other_axes

group("legal-gathers", LEGALIZE)


@rule("gather-within-bounds", named=Gather.name, dynamic=True, priority=1)
def gather_within_bounds(given: Gather | Opaque, b: Builder) -> Outcome:
    """gather(x, i) -> gather(x, clamp(i)), when an index may be out of range"""
    op = seen_as(Gather, given)
    if not lacks_form(b, op, gather_out_of_range):
        return None
    if 0 in op.sizes:
        return Decline("the windows are empty")
    e = Extents(b)
    starts = starts_of(op, e)
    for axis in unchecked_axes(op):
        starts[axis] = clamped(starts[axis], e.subtract(e.at(op.operand, axis), op.sizes[axis]), e)
    return _at_starts(op, starts, e)


@rule("gather-plain-indices", named=Gather.name, dynamic=True)
def gather_plain_indices(given: Gather | Opaque, b: Builder) -> Outcome:
    """gather(x, i) -> gather(x, i) at signed indices, without an axis for index vectors of one element"""
    op = seen_as(Gather, given)
    if not lacks_form(b, op, gather_unsigned_indices, gather_dynamic_index_vectors):
        return None
    e = Extents(b)
    return _at_starts(op, starts_of(op, e), e) if op.axes.start_index_map else Decline("it has no index")


def _at_starts(op: Gather, starts: dict[int, Value], e: Extents) -> Value:
    parts, vector = [*starts.values()], op.axes.index_vector_dim
    batching = tuple(dim - (dim > vector) for dim in op.axes.start_indices_batching_dims)
    axes = op.axes._replace(start_indices_batching_dims=batching, index_vector_dim=parts[0].rank)
    return e.b.like(op, (op.operand, stacked(parts, e)), axes=axes, indices_are_sorted=False)


@rule("gather-at-flat-indices", priority=4)
def gather_at_flat_indices(op: Gather, b: Builder) -> Outcome:
    """gather(x, i) -> a lookup along the middle one of three axes, into which all that are indexed are merged"""
    limit = b.profile.max_rank if b.profile else None
    is_too_high = limit is not None and max(x.rank for x in (op, *op.operands)) > limit
    if not is_too_high and not lacks_form(b, op, general_gather):
        return None
    e, x, dims = Extents(b), op.operand, window_dims(op)
    whole = [axis for axis in dims if axis not in op.axes.start_index_map and op.sizes[axis] == x.shape[axis]]
    indexed = other_axes(x.rank, whole)
    if not op.size or 0 in op.sizes or not indexed or x.size > I32.highest:
        return Decline("it takes nothing or all, or its places do not fit i32")
    starts = {axis: clamped(start, x.shape[axis] - op.sizes[axis], e) for axis, start in starts_of(op, e).items()}
    positions = positions_of(op, starts, op.shape, whole, e)
    flat = positions[indexed[0]]
    for axis in indexed[1:]:
        flat = b.add(b.multiply(flat, b.splat(x.shape[axis], flat.type)), positions[axis])
    before, after = tuple(whole[: indexed[0]]), tuple(whole[indexed[0] :])
    found = looked_up(b, arranged(numbered(x), [before, indexed, after], b), b.reshape(flat, (flat.size,)), 1)
    listed = other_axes(op.rank, [dims[axis] for axis in whole])
    labels = (*(dims[axis] for axis in before), *listed, *(dims[axis] for axis in after))
    return laid_out(b, found, labels, dict(enumerate(op.shape)))


@rule("dynamic-gather-to-gather", dynamic=True)
def dynamic_gather_to_gather(op: DynamicGather, b: Builder) -> Outcome:
    """dynamic_gather -> gather, with an index for each element along a window of dynamic size"""
    if not lacks_op(b, op):
        return None
    e, x, dims = Extents(b), op.operand, window_dims(op)
    known, taken = scope_at(op).shape(x), scope_at(op).contents(op.operands[2])
    if any(known[axis] == 0 or (taken and taken[axis] == 0) for axis in other_axes(x.rank, tuple(dims))):
        return Decline("it takes nothing along an axis that the result lacks")
    kept = [axis for axis, dim in dims.items() if op.shape[dim] is not None]
    sizes = [op.shape[dims[axis]] if axis in kept else 1 for axis in range(x.rank)]
    windows = [
        e.entry(op.operands[2], axis) if axis in dims and axis not in kept else sizes[axis] for axis in range(x.rank)
    ]
    starts = {
        axis: clamped(part, e.subtract(e.at(x, axis), windows[axis]), e) for axis, part in starts_of(op, e).items()
    }
    batch = (e.at(op.indices, dim) for dim in range(op.indices.rank) if dim != op.axes.index_vector_dim)
    by_dim = {dim: windows[axis] for axis, dim in dims.items()}
    extents = [by_dim[dim] if dim in by_dim else next(batch) for dim in range(op.rank)]
    positions = positions_of(op, starts, extents, kept, e)
    if not positions:
        return Decline("it has no index")
    # A gather may not take one element of an empty axis, even at no index.
    spare = [int(axis in dims and axis not in kept and bounds(known[axis])[0] < 1) for axis in range(x.rank)]
    if any(spare):
        x = b.pad(x, b.scalar(0, x.element), [0] * x.rank, spare)
    offsets = tuple(dims[axis] for axis in kept)
    axes = GatherAxes(offsets, other_axes(x.rank, tuple(kept)), (), (), (*positions,), op.rank - len(kept))
    type_ = type_with(extents, op.element)
    return e.cast(b.op(Gather, (x, stacked([*positions.values()], e)), type_, axes, tuple(sizes), False), op.type)
