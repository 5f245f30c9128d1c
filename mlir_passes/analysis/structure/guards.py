"""Branches that keep the slow way of a computation for the rare input with an infinity or a NaN."""

from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.control import If
from mlir_passes.ir.ops.elementwise import And, IsFinite
from mlir_passes.ir.ops.movement import unmoved
from mlir_passes.ir.values import Block, Op


def is_guard(op: Op) -> bool:
    """Whether it takes its first branch when all of some value is finite."""
    if not isinstance(op, If):
        return False
    test = unmoved(op.pred)
    return isinstance(unmoved(test.operand) if isinstance(test, Reduce) and test.combiner is And else test, IsFinite)


def likely_regions(op: Op) -> tuple[Block, ...]:
    return op.regions[:1] if is_guard(op) else op.regions


def is_fallback(op: Op) -> bool:
    owner = op.block.owner
    return owner is not None and op.block not in likely_regions(owner)
