"""Whether the indices of a gather or scatter are known to stay inside the operand."""

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.analysis.sizes.scope import Scope, scope_at
from mlir_passes.analysis.sizes.symbolic import Size, bounds
from mlir_passes.ir.axes import window_dims
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, DynamicIota
from mlir_passes.ir.ops.elementwise import Clamp
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Gather, Pad, Reshape
from mlir_passes.ir.ops.tensor import CollapseShape, ExpandShape
from mlir_passes.ir.values import Value

_DEEPEST = 8


def unchecked_axes(op: Gather | Scatter) -> list[int]:
    """The axes of the operand on which a window may start before the first element or end after the last."""
    if op.indices.size == 0:
        return []
    scope, dims = scope_at(op), window_dims(op)
    whole, windows = scope.shape(op.operand), scope.shape(op if isinstance(op, Gather) else op.updates)
    *_, index_map, vector = op.axes
    lasts = [scope.subtract(whole[axis], windows[dims[axis]] if axis in dims else 1) for axis in index_map]
    return [axis for k, axis in enumerate(index_map) if not _is_within(op.indices, vector, k, lasts[k], scope)]


def _is_within(x: Value, axis: int, k: int, last: Size, scope: Scope, depth: int = 0) -> bool:
    """Whether the elements of `x` at position `k` of `axis` lie in `0..last`. With no such axis, all must."""

    def holds_for(source: Value, source_axis: int = axis, position: int = k) -> bool:
        return _is_within(source, source_axis, position, last, scope, depth + 1)

    known = range_of(x)
    if known.low >= 0 and known.high <= max(bounds(last)[0], 0):
        return True
    if depth == _DEEPEST:
        return False
    if isinstance(x, Clamp):
        if x.high.rank:
            return range_of(x.low).low >= 0 and holds_for(x.high)
        limits = last, scope.wrap(last, x.element.lowest, x.element.highest)
        return range_of(x.low).low >= 0 and scope.scalar(x.high) in limits
    if isinstance(x, Reshape | ExpandShape | CollapseShape):
        if axis >= x.rank or x.shape[axis] == 1:
            return holds_for(x.operand, x.operand.rank, 0)
        is_kept = axis == x.rank - 1 and x.operand.shape[-1] == x.shape[-1] is not None
        return is_kept and holds_for(x.operand, x.operand.rank - 1)
    if isinstance(x, BroadcastInDim | DynamicBroadcastInDim):
        varies = axis in x.dims and x.operand.shape[x.dims.index(axis)] not in (1, None)
        return holds_for(x.operand, x.dims.index(axis)) if varies else holds_for(x.operand, x.operand.rank, 0)
    if isinstance(x, DynamicIota):
        beyond = scope.subtract(scope.shape(x)[x.dimension], last)
        return x.element.bits >= 32 and bounds(beyond)[1] <= 1
    if axis >= x.rank:
        return False
    if isinstance(x, Constant) and not x.is_resource and x.size:
        part = x.array.take(k, axis)
        return bool(part.min() >= 0 and part.max() <= bounds(last)[0])
    if isinstance(x, Concatenate) and x.dimension == axis and all(part.shape[axis] for part in x.operands):
        return next(holds_for(part, axis, k - start) for part, start, end in _spans(x) if k < end)
    if isinstance(x, Pad) and not any(x.interior):
        is_inside = 0 <= k - x.low[axis] < (x.operand.shape[axis] or 0)
        return holds_for(x.fill) and (not is_inside or holds_for(x.operand, axis, k - x.low[axis]))
    return False


def _spans(x: Concatenate) -> list[tuple[Value, int, int]]:
    return list(zip(x.operands, x.offsets, x.offsets[1:]))
