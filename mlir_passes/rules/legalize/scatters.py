"""Scatters, for a back end that only writes whole rows, and does not check where."""

from functools import reduce

from mlir_passes.analysis.indices import unchecked_axes
from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.backends.forms.arrangements import scatter_without_index_rows
from mlir_passes.backends.forms.indexing import general_scatter, scatter_out_of_range
from mlir_passes.datatypes.attributes import ScatterAxes
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.axes import window_dims
from mlir_passes.ir.combiners import identity_of
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.elementwise import Add, Maximum
from mlir_passes.ir.values import Opaque, Unsupported, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.extents import Extents
from mlir_passes.rules.common.hidden_views import seen_as
from mlir_passes.rules.common.lacking import lacks_form
from mlir_passes.rules.common.lookups import written_if_inside
from mlir_passes.rules.legalize.positions import clamped, positions_of, stacked, starts_of
from mlir_passes.rules.simplify.indexing.addresses import window_sizes
from mlir_passes.shapes.permutation import inverse, other_axes

group("legal-scatters", LEGALIZE)

# An operand this many times as large as the updates is not to be copied, at the price of more work on those.
_FEW = 8


@rule("scatter-to-guarded-update", priority=2, enabled=False)
def scatter_to_guarded_update(op: Scatter, b: Builder) -> Outcome:
    """scatter(x, i, u) -> dynamic_update_slice(x, select(i is in range, u, what is there), i), for one slice"""
    if not op.overwrites or not lacks_form(b, op, general_scatter, scatter_without_index_rows):
        return None
    sizes, indexed = window_sizes(op), op.axes.scatter_dims_to_operand_dims
    if op.indices.size != len(indexed) or not op.updates.size or not op.size or any(sizes[i] != 1 for i in indexed):
        return Decline("it writes several slices, or one that may lie partly outside")
    starts = {axis: b.reshape(start, ()) for axis, start in starts_of(op, Extents(b)).items()}
    return written_if_inside(b, op.operand, b.reshape(op.updates, sizes), starts)


@rule("scatter-to-rows", named=Scatter.name, dynamic=True, priority=1)
def scatter_to_rows(given: Scatter | Opaque, b: Builder) -> Outcome:
    """scatter -> a scatter of whole rows between transposes, with an index for each element of a partial window"""
    op = seen_as(Scatter, given)
    return _as_rows(op, b) if lacks_form(b, op, general_scatter) else None


def _as_rows(op: Scatter, b: Builder) -> Value:
    if op.several_results or not op.rank:
        raise Unsupported("the scatter has several inputs, or no axis")
    e, scope, dims = Extents(b), scope_at(op), window_dims(op)
    starts = starts_of(op, e)
    sizes, windows = scope.shape(op.operand), scope.shape(op.updates)
    whole = [axis for axis, dim in dims.items() if axis not in starts and windows[dim] == sizes[axis]]
    whole = whole[len(whole) == op.rank :]
    if _changes_little(op):
        whole = [axis for axis in whole if all(later in whole for later in range(axis, op.rank))]
    positions = positions_of(op, starts, e.of(op.updates), whole, e)
    order, inner = [*positions, *whole], tuple(dims[axis] for axis in whole)
    updates = b.transpose(op.updates, other_axes(op.updates.rank, inner) + inner)
    rows = _row_scatter(op, b.transpose(op.operand, order), [*positions.values()], updates, e)
    return b.transpose(rows, inverse(order))


def _changes_little(op: Scatter) -> bool:
    return op.is_static and 0 < _FEW * op.updates.size <= op.size


def _row_scatter(op: Scatter, x: Value, positions: list[Value], updates: Value, e: Extents) -> Value:
    """The windows are lined up on one axis."""
    outer, inner = positions[0].rank, updates.rank - positions[0].rank
    if outer or updates.type.is_static:
        positions, updates, outer = (
            [e.join(part, [outer]) for part in positions],
            e.join(updates, [outer] + [1] * inner),
            1,
        )
    leading = tuple(range(len(positions)))
    axes = ScatterAxes(tuple(range(outer, updates.rank)), leading, (), (), leading, outer)
    operands = x, stacked(positions, e), updates
    return e.b.like(op, operands, x.shape, axes=axes, indices_are_sorted=False, unique_indices=False)


@rule("scatter-within-bounds", named=Scatter.name, dynamic=True)
def scatter_within_bounds(given: Scatter | Opaque, b: Builder) -> Outcome:
    """scatter(x, i, u) -> scatter(x, clamp(i), u), where an update out of range is made to change nothing"""
    op = seen_as(Scatter, given)
    if not lacks_form(b, op, scatter_out_of_range):
        return None
    if general_scatter.describes(op):
        return _as_rows(op, b)
    if op.element is not op.operand.element:
        return Decline("the body works in a wider type")
    if op.operand.size == 0:
        return op.operand
    e, x, updates = Extents(b), op.operand, op.updates
    starts, extents = starts_of(op, e), e.of(x)
    inside = {axis: clamped(starts[axis], e.subtract(extents[axis], 1), e) for axis in unchecked_axes(op)}
    is_inside = reduce(b.and_, [b.compare("EQ", starts[axis], inside[axis]) for axis in inside])
    positions = [*(starts | inside).values()]
    if (neutral := _neutral_update(op)) is not None:
        is_kept = e.broadcast(is_inside, e.of(updates), range(is_inside.rank))
        return _row_scatter(op, x, positions, b.select(is_kept, updates, e.full_like(updates, neutral)), e)
    if op.overwrites and _changes_little(op):
        return _row_scatter(op, x, *_repeating_one_inside(x, positions, updates, is_inside, e), e)
    spare = e.broadcast(e.scalar(extents[0], starts[0].element), e.of(starts[0]))
    positions[0] = clamped(b.select(is_inside, starts[0], spare), extents[0], e)
    longer = b.pad(x, b.scalar(0, x.element), [0] * x.rank, [1] + [0] * (x.rank - 1))
    return e.cast(e.slice_axis(_row_scatter(op, longer, positions, updates, e), 0, 0, extents[0]), op.type)


def _repeating_one_inside(
    x: Value, positions: list[Value], updates: Value, is_inside: Value, e: Extents
) -> tuple[list[Value], Value]:
    """Each write out of range becomes the last one in range. If there is none, they write a row back as it is."""
    b, count, row = e.b, is_inside.size, updates.shape[is_inside.rank :]
    is_inside, updates = b.reshape(is_inside, (count,)), b.reshape(updates, (count, *row))
    numbers = b.iota(tensor_type((count,), positions[0].element), 0)
    zero, none = b.scalar(0, numbers.element), b.scalar(-1, numbers.element)
    last = b.reduce(b.select(is_inside, numbers, b.broadcast(none, (count,))), none, [0], Maximum)
    positions = [b.reshape(part, (count,)) for part in positions]
    place = [b.reshape(b.dynamic_slice(part, [last], (1,)), ()) for part in positions]
    present = b.dynamic_slice(x, place + [zero] * len(row), (1,) * len(place) + row)
    written = b.dynamic_slice(updates, [last] + [zero] * len(row), (1, *row))
    filler = b.select(b.compare("GE", last, zero), b.reshape(written, row), b.reshape(present, row))
    fillers = b.broadcast(filler, updates.shape, range(1, updates.rank))
    positions = [
        clamped(b.select(is_inside, part, b.broadcast(at, (count,))), size - 1, e)
        for part, at, size in zip(positions, place, x.shape)
    ]
    return positions, b.select(b.broadcast(is_inside, updates.shape, [0]), updates, fillers)


def _neutral_update(op: Scatter) -> float | complex | None:
    """An update that leaves every element as it is, down to the sign of a zero."""
    combiner, element = op.combiner, op.element
    if element.is_complex:
        return complex(-0.0, -0.0) if combiner is Add else None
    if combiner is None or (element.is_float and not element.has_infinity):
        return None
    return -0.0 if combiner is Add and element.is_float else identity_of(combiner, element)
