"""Values that XLA would merge into their readers, at a loss."""

from mlir_passes.analysis.cost.ops import turning_time
from mlir_passes.analysis.cost.recomputation import worth_storing
from mlir_passes.datatypes.attributes import Ints
from mlir_passes.ir.ops.control import ControlFlow
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import Concatenate
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Block, Op, Value
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import STORE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import stored
from mlir_passes.rules.simplify.dot.sides import Side, rebuild, sides_of
from mlir_passes.shapes.permutation import inverse

group("tune-recomputation", STORE)

# The saving must be several times what it takes to keep a transpose apart.
_BREAKS_SAVED = 8


class _Plans(dict[Block, set[Op]]):
    """What to store in each block, as it was when first asked for."""


@rule("store-recomputed", enabled=False)
def store_recomputed(op: Elementwise | Concatenate, b: Builder) -> Outcome:
    """f(x), read at several places -> a stored f(x), when that is faster than computing f for each"""
    plans = b.graph.analysis(_Plans)
    if op.block not in plans:
        # The body of a reduction or a sort must stay as simple as XLA expects it.
        runs_kernels = isinstance(op.block.owner, ControlFlow) or op.block in b.graph.function_bodies.values()
        plans[op.block] = worth_storing(op.block, b.figures) if runs_kernels else set()
    if op not in plans[op.block]:
        return Decline("computing it again takes less time")
    return stored(b, b.copy(op, {}))


@rule("store-turned-matrices", enabled=False)
def store_turned_matrices(op: DotGeneral, b: Builder) -> Outcome:
    """dot(x', y') -> dot(stored transposes of x' and y'), since small matrices multiply fastest as rows by columns"""
    if turning_time(op, b.figures) <= b.figures.fusion_break * _BREAKS_SAVED:
        return Decline("the back end is about as fast on the matrices as they lie")

    def turned(side: Side, order: Ints) -> Side:
        if order == tuple(sorted(order)):
            return side
        return side.reading(stored(b, b.transpose(side.value, order)), inverse(order))

    def form() -> Value:
        lhs, rhs = sides_of(op)
        return rebuild(
            b, op, turned(lhs, lhs.batch + lhs.free + lhs.summed), turned(rhs, rhs.batch + rhs.summed + rhs.free)
        )

    return Cheapest(form)
