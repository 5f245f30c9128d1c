"""Sums of scatters, which gradients of gathers leave behind."""

from mlir_passes.analysis.shardings.values import may_be_split
from mlir_passes.analysis.sum_lengths import sum_length
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.movement import Concatenate
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.sums import NARROW_SUM, SHARDED_SUM
from mlir_passes.shapes.permutation import other_axes

group("scatter")

# Each merge copies the list of pieces, so a long chain is merged in runs.
_MOST_PIECES = 16
# Each float that is added to a total on its own may lose half of the total's last place.
_MOST_ADDENDS = 32


@rule("add-of-scatter", at=EITHER, numerics=ROUNDING)
def add_of_scatter(op: Add, scatter: Scatter, b: Builder) -> Outcome:
    """x + scatter_add(0, i, u) -> scatter_add(x, i, u)"""
    if scatter.operand.splat != 0 or scatter.combiner is not Add:
        return Decline("the scatter does not add into zeros")
    if scatter.use_count != 1:
        return Decline("the scatter has other users")
    if is_narrow(op.element):
        return NARROW_SUM
    if sum_length(scatter) > _MOST_ADDENDS:
        return Decline("many small updates would be lost one by one in a large total")
    if any(map(may_be_split, (op, *scatter.operands))):
        return SHARDED_SUM
    return b.like(scatter, (op.other(scatter), scatter.indices, scatter.updates))


@rule("scatter-add-of-scatter-add", numerics=ROUNDING)
def scatter_add_of_scatter_add(op: Scatter, first: Scatter, b: Builder) -> Outcome:
    """scatter_add(scatter_add(x, i, u), j, v) -> scatter_add(x, concatenate(i, j), concatenate(u, v))"""
    if first.axes != op.axes or first.use_count != 1:
        return Decline("the scatters index differently, or the first has other users")
    if op.combiner is not Add or first.combiner is not Add or first.indices.element is not op.indices.element:
        return Decline("they do not both add, with indices of one type")
    if isinstance(first.updates, Concatenate) and len(first.updates.operands) >= _MOST_PIECES:
        return Decline("the first scatter already joins many")
    if is_narrow(op.element):
        return NARROW_SUM
    if any(map(may_be_split, (*op.operands, *first.operands))):
        return SHARDED_SUM
    for index_axis, update_axis in _listing_axes(op):
        if _differ_only_on(index_axis, first.indices.shape, op.indices.shape) and _differ_only_on(
            update_axis, first.updates.shape, op.updates.shape
        ):
            indices = b.concatenate((first.indices, op.indices), index_axis)
            updates = b.concatenate((first.updates, op.updates), update_axis)
            return b.like(op, (first.operand, indices, updates), indices_are_sorted=False, unique_indices=False)
    return Decline("there is no axis to join the indices along")


def _listing_axes(op: Scatter) -> list[tuple[int, int]]:
    """The axes of the indices that only list them, each with the matching axis of the updates."""
    axes = op.axes
    pairs = zip(
        other_axes(op.indices.rank, (axes.index_vector_dim,)), other_axes(op.updates.rank, axes.update_window_dims)
    )
    return [pair for pair in pairs if pair[0] not in axes.scatter_indices_batching_dims]


def _differ_only_on(axis: int, a: tuple[int, ...], b: tuple[int, ...]) -> bool:
    return len(a) == len(b) and a[:axis] == b[:axis] and a[axis + 1 :] == b[axis + 1 :]
