"""Where a compiler that fuses would compute the same elements many times over.

A fused value is computed again for each place that it is read at, with all that is fused into it. Along a chain of
small products, that grows with a power of the chain's length, and so does the time to compile it.
"""

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.cost.ops import COSTLY, size_in_bytes
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.values import Block, Op, Value

_PLACING = (mv.Slice, mv.DynamicSlice, mv.BroadcastInDim, mv.Concatenate, mv.Pad, mv.Transpose, mv.Reshape, mv.Reverse)
# Work is counted in adds for each element. A value of less work than the least is as cheap to compute as to load.
_COSTLY_WORK, _LEAST_WORK, _WORK_OF_STORING = 10, 4, 30
_DEEPEST_PLACING, _MOST_PARTS, _LONG_ROW = 4, 256, 16


def worth_storing(block: Block, figures: Figures) -> set[Op]:
    """The values that are better stored, each given that the ones before it are."""
    chosen: set[Op] = set()
    # Elementwise ops read at one place, so what two of them share counts once.
    parts: dict[Value, dict[Op, int]] = {}
    work: dict[Value, int] = {}
    for op in block.operations[:-1]:
        if isinstance(op, _PLACING):
            own: dict[Op, int] = {op: max(work.get(x, 0) for x in op.operands)}
        elif isinstance(op, ew.Elementwise) and not _is_stored_anyway(op):
            own = {op: _COSTLY_WORK if isinstance(op, COSTLY) or op.name.startswith("chlo.") else 1}
            for x in op.operands:
                own |= parts.get(x, {})
        else:
            continue
        total = sum(own.values())
        if total >= _LEAST_WORK and _may_be_stored(op, figures) and _pays((_reads(op) - 1) * total, op, figures):
            chosen.add(op)
        else:
            parts[op], work[op] = own if len(own) <= _MOST_PARTS else {op: total}, total
    return chosen


def _pays(saved_work: float, op: Op, figures: Figures) -> bool:
    return saved_work > _WORK_OF_STORING and saved_work * op.size / figures.elementwise_rate >= figures.fusion_break


def _is_stored_anyway(op: Op) -> bool:
    return isinstance(op, COSTLY) and op.use_count > 1 and not isinstance(op, ew.Sine | ew.Cosine)


def _may_be_stored(op: Op, figures: Figures) -> bool:
    is_computed = isinstance(op, ew.Elementwise | mv.Concatenate) and op.is_static and op.type.is_plain
    return is_computed and 0 < size_in_bytes(op) <= figures.cache_bytes


def _reads(x: Value, depth: int = _DEEPEST_PLACING) -> float:
    """At how many places an element of `x` is read, on average."""
    users = x.users
    if not depth or not x.type.is_static or not x.size:
        return len(users)
    reads = float(any(isinstance(user, ew.Elementwise) for user in users))
    for user in users:
        if isinstance(user, mv.BroadcastInDim) and _fills_long_rows(user):
            reads += user.size / x.size / user.shape[-1] * _reads(user, depth - 1)
        elif isinstance(user, mv.Reshape | mv.Transpose | mv.Slice | mv.BroadcastInDim):
            reads += user.size / x.size * _reads(user, depth - 1)
        elif not isinstance(user, ew.Elementwise):
            reads += 1
    return reads


def _fills_long_rows(op: mv.BroadcastInDim) -> bool:
    """What is the same along a row is computed once for it, by a kernel's loop and by a library alike."""
    sizes = dict(zip(op.dims, op.operand.shape))
    return op.rank > 0 and op.shape[-1] >= _LONG_ROW and sizes.get(op.rank - 1, 1) == 1
