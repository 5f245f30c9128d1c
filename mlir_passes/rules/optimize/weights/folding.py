"""Folding a whole subgraph of constants, where the folder stops at an op whose result alone would be too large."""

from mlir_passes.analysis.cost.ops import TRANSCENDENTAL, arithmetic_time, size_in_bytes, stored_bytes
from mlir_passes.ir.ops.combining import Combining
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import Known, source_of
from mlir_passes.rules.optimize.weights.subgraphs import Foldable, ancestors, computed, constant_region

group("precompute", OPTIMIZE)

# A table may add this share of the program's weights, or, if it is slow to compute, this many times the fold limit.
_SHARE_OF_WEIGHTS, _SLOW_TABLE_LIMITS = 1 / 128, 8
# No value on the way may have more elements than this, or than the constants that it comes from.
_LARGEST_STEP = 1 << 22


class _Weights:
    """The bytes of all the constants of a graph, counted when first needed."""

    total: int | None = None


@rule("precompute-constants", all_operands=Known)
def precompute_constants(op: Foldable, b: Builder) -> Outcome:
    """f(g(constants), ...) -> constant, when the file does not grow, or grows little and time is saved"""
    if not all(isinstance(source_of(x), Constant | Iota) for x in op.operands):
        return None
    region = constant_region(op)
    replacements: dict[Value, Value] = {}
    gone: set[Op] = set()
    reason: str = Decline("it has no elements")
    for root in reversed(region):
        if root in gone or not isinstance(root, Foldable):
            continue
        ops = ancestors(root, region)
        dying = _dying_with(ops)
        try:
            _check_worth(ops, dying, region, b)
            replacements[root] = computed(ops, b)
            gone |= dying
        except Unsupported as objection:
            reason = str(objection)
    return replacements or Decline(reason)


def _dying_with(ops: list[Op]) -> set[Op]:
    """The last op, and the others that only it needs."""
    dying = {ops[-1]}
    for op in reversed(ops[:-1]):
        if op.use_count <= 2 * len(ops) and dying.issuperset(op.users):
            dying.add(op)
    return dying


def _check_worth(ops: list[Op], dying: set[Op], region: list[Op], b: Builder) -> None:
    root, stored = ops[-1], [op for op in ops if isinstance(op, Constant)]
    largest = max(op.size for op in ops if not isinstance(op, BroadcastInDim | Iota | Constant))
    if largest > max(_LARGEST_STEP, sum(op.stored_size for op in stored)):
        raise Unsupported("a value on the way is too large to compute")
    growth = size_in_bytes(root) - sum(stored_bytes(op) for op in stored if op in dying)
    if growth <= 0 or root.size <= b.fold_limit:
        return
    if any(op.stored_size > b.fold_limit and _is_packed(op, root) for op in stored):
        raise Unsupported("it would expand narrow or quantized weights")
    if any(isinstance(op, DotGeneral) for op in ops):
        raise Unsupported("it would multiply out factors that are smaller than their product")
    if not _is_read_at_run_time(root, region):
        raise Unsupported("the file would grow for a part of a table that does not fold")
    if sum(arithmetic_time(op, b.figures) for op in dying) <= b.figures.moving(growth):
        raise Unsupported("to compute it takes no longer than to read it")
    is_slow = any(isinstance(op, (*TRANSCENDENTAL, Combining)) and op.size >= root.size / 2 for op in dying)
    if not (is_slow and root.size <= _SLOW_TABLE_LIMITS * b.fold_limit) and growth > _allowance(b):
        raise Unsupported("the file would grow too much")


def _is_packed(weights: Value, result: Value) -> bool:
    return weights.element.bits < result.element.bits or not weights.element.is_inexact


def _is_read_at_run_time(op: Op, region: list[Op]) -> bool:
    return any(
        user not in region or (isinstance(user, BroadcastInDim) and _is_read_at_run_time(user, region))
        for user in op.users
    )


def _allowance(b: Builder) -> float:
    weights = b.graph.analysis(_Weights)
    if weights.total is None:
        weights.total = sum(stored_bytes(op) for op in b.graph.live_ops() if isinstance(op, Constant))
    return weights.total * _SHARE_OF_WEIGHTS if b.fold_limit else 0
