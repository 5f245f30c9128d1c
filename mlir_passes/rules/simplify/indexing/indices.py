"""Ops on the indices of a gather or scatter that its attributes can do instead.

None is on by default, since back ends know only the forms that exporters write. Core ML needs the index vector's axis,
neither it nor IREE lowers a scatter whose indices leave out an axis of the window, and IREE does not clamp indices.
"""

from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.elementwise import Clamp
from mlir_passes.ir.ops.movement import Concatenate, Gather, Pad, Reshape
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import only_extends
from mlir_passes.rules.simplify.indexing.addresses import last_starts
from mlir_passes.rules.simplify.slicing.windows import unclamped

group("indexing")

_SEVERAL = Decline("the scatter has several inputs")


@rule("index-vector-implicit", at=1, enabled=False)
def index_vector_implicit(op: Gather | Scatter, indices: Reshape, b: Builder) -> Outcome:
    """gather(x, reshape(i)) -> gather(x, i), and so for a scatter, when it only adds the index vector's axis"""
    if op.several_results:
        return _SEVERAL
    *_, batching, index_map, vector = op.axes
    source = indices.operand
    if len(index_map) != 1 or source.shape != indices.shape[:vector] + indices.shape[vector + 1 :]:
        return Decline("the reshape does more")
    return _with_indices(op, source, tuple([dim - (dim > vector) for dim in batching]), index_map, source.rank, b)


@rule("index-drop-zeros", at=1, enabled=False)
def index_drop_zeros(op: Gather | Scatter, indices: Pad | Concatenate, b: Builder) -> Outcome:
    """gather(x, concatenate(i, 0)) -> gather(x, i), and so for a scatter, since an axis with no index starts at 0"""
    if op.several_results:
        return _SEVERAL
    *_, batching, index_map, vector = op.axes
    if isinstance(indices, Pad):
        if vector == indices.rank or indices.fill.splat != 0 or not only_extends(indices, vector):
            return Decline("the pad does not add zeros to the index vector")
        span = indices.ranges[vector]
        return _with_indices(op, indices.operand, batching, index_map[span.start : span.stop], vector, b)
    if indices.dimension != vector:
        return Decline("it joins whole indices")
    kept = [i for i, x in enumerate(indices.operands) if x.splat != 0]
    if not 0 < len(kept) < len(indices.operands):
        return Decline("not some parts but all or none are zero")
    index_map = tuple([axis for i in kept for axis in index_map[indices.offsets[i] : indices.offsets[i + 1]]])
    shorter = b.concatenate([indices.operands[i] for i in kept], vector)
    return _with_indices(op, shorter, batching, index_map, vector, b)


@rule("index-of-clamp", at=1, enabled=False)
def index_of_clamp(op: Gather, indices: Clamp, b: Builder) -> Outcome:
    """gather(x, clamp(lo, i, hi)) -> gather(x, i), when the gather clamps as much"""
    limits = last_starts(op)
    source = unclamped(indices, max([limits[axis] for axis in op.axes.start_index_map], default=0))
    if source is indices:
        return Decline("the clamp is narrower")
    return b.like(op, [op.operand, source], indices_are_sorted=False)


def _with_indices(
    op: Gather | Scatter,
    indices: Value,
    batching: tuple[int, ...],
    index_map: tuple[int, ...],
    vector: int,
    b: Builder,
) -> Value:
    axes = type(op.axes)(*op.axes[:3], batching, index_map, vector)
    return b.like(op, [op.operand, indices, *op.operands[2:]], axes=axes)
