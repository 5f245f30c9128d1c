"""Finding the ops that depend on constants alone, and computing them with the folder's own rules."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from operator import or_
from typing import Any

from mlir_passes.evaluate.arithmetic import is_exact
from mlir_passes.ir.attribute_policies import LABELS
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.combining import Combining
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import ProceduralRule
from mlir_passes.rewrite.rule import rules_in
from mlir_passes.rules.common.constants import elements
from mlir_passes.rules.simplify.fold import elementwise, indexing, movement, sums

_FOLDS = [
    rule
    for module in (elementwise, indexing, movement, sums)
    for rule in rules_in(vars(module))
    if isinstance(rule, ProceduralRule) and not rule.producer
]
Foldable: Any = reduce(or_, [view for rule in _FOLDS for view in rule.roots])

_MEMBERS: Any = Foldable | Constant | Iota | BroadcastInDim
_MOST_OPS = 128
_STEPS = (ew.Floor, ew.Ceil, ew.RoundNearestEven, ew.RoundNearestAfz, ew.Sign)


def constant_region(seed: Op) -> list[Op]:
    """`seed`, the ops after it that depend on constants alone, and all that these read. Operands come before users."""
    region: dict[Op, None] = {}
    varying: set[Value] = set()

    def admit(x: Value, depth: int = 0) -> bool:
        if x in region:
            return True
        if isinstance(x, _MEMBERS) and _is_plain(x) and x not in varying and len(region) + depth < _MOST_OPS:
            is_constant = all(admit(operand, depth + 1) for operand in x.operands)
            if is_constant:
                region[x] = None
                return True
        varying.add(x)
        return False

    waiting = [seed] if admit(seed) else []
    for op in waiting:
        waiting += [user for user, _ in op.uses[:_MOST_OPS] if user not in region and admit(user)]
    return list(region)


def _is_plain(op: Op) -> bool:
    """Whether a copy of it stands for all that it does."""
    is_annotated = op.notes and not LABELS.issuperset(op.notes)
    return op.is_static and op.several_results is None and bool(op.size) and not (is_annotated or op.has_effects)


def ancestors(root: Op, region: list[Op]) -> list[Op]:
    """The ops of the region that `root` needs, ending with itself."""
    needed: set[Value] = {root}
    for op in reversed(region):
        if op in needed:
            needed.update(op.operands)
    return [op for op in region if op in needed]


def computed(ops: list[Op], b: Builder) -> Value:
    """The constant for the last of `ops`, which are its `ancestors`. Raises `Unsupported` if a fold declines."""
    values: dict[Value, Value] = {}
    # Back ends may give other last bits for these.
    approximate: set[Value] = set()
    with b.before(ops[-1]), _fold_limit(b, max(op.size for op in ops if not isinstance(op, BroadcastInDim))):
        for op in ops:
            operands = [values[x] for x in op.operands]
            if not approximate.isdisjoint(op.operands) or _is_approximate(op):
                if isinstance(op, _STEPS) or not op.element.is_inexact:
                    raise Unsupported("the last bits of a float decide an integer")
                approximate.add(op)
            if not operands:
                values[op] = op
            elif isinstance(op, BroadcastInDim):
                values[op] = b.constant(op.applied_to(elements(operands[0])), op.element)
            else:
                values[op] = _folded(op if operands == op.operands else b.like(op, operands, op.shape), b)
    return values[ops[-1]]


def _is_approximate(op: Op) -> bool:
    if isinstance(op, ew.Elementwise):
        return not is_exact(op)
    return op.element.is_inexact and isinstance(op, DotGeneral | Combining)


def _folded(op: Any, b: Builder) -> Value:
    outcome = None
    for rule in [rule for rule in _FOLDS if isinstance(op, rule.roots)]:
        element = op.operands[0].element if isinstance(op, ew.Elementwise) else op.element
        if outcome is None and element.kind & rule.on and b.allows(rule.level_for(element), element):
            outcome = rule.function(op, b)
    if not isinstance(outcome, Value):
        raise Unsupported(outcome or "an op does not fold at this numerics level")
    return outcome


@contextmanager
def _fold_limit(b: Builder, limit: int) -> Iterator[None]:
    usual, b.fold_limit = b.fold_limit, max(limit, b.fold_limit)
    try:
        yield
    finally:
        b.fold_limit = usual
