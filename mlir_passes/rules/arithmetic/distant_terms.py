"""Broadcast terms that lie apart in a long sum, as in the gradient of a normalization."""

from mlir_passes.ir.builder import Builder
from mlir_passes.ir.elements import NUMBER
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import rule

# How many adds may lie between two terms that merge.
_REACH = 3


@rule("merge-distant-terms", at=EITHER, any_operand=BroadcastInDim, on=NUMBER, numerics=FAST, priority=-3)
def merge_distant_terms(op: Add, inner: Add, b: Builder) -> Outcome:
    """(y + (x + broadcast(u))) + broadcast(v) -> (y + x) + broadcast(u + v), when u and v are broadcast alike"""
    term = op.other(inner)
    assert isinstance(term, BroadcastInDim)
    path = _path_to_twin(inner, term, _REACH)
    if path is None:
        return Decline("no other term is broadcast alike and used only in this sum")
    twin, total, *others = path
    for other in others:
        total = b.add(other, total)
    return b.add(total, b.like(term, [b.add(twin, term.operand)]))


def _path_to_twin(total: Value, term: BroadcastInDim, reach: int) -> list[Value] | None:
    """The source of a term of `total` that is broadcast like `term`, then the other terms from the inside out."""
    if not isinstance(total, Add) or total.use_count != 1 or not reach:
        return None
    for part in total.operands:
        if isinstance(part, BroadcastInDim) and part.dims == term.dims and part.operand.type is term.operand.type:
            # If both broadcasts stayed for other users, there would be one op more.
            path = [part.operand] if 1 in (part.use_count, term.use_count) else None
        else:
            path = _path_to_twin(part, term, reach - 1)
        if path is not None:
            return [*path, total.other(part)]
    return None
