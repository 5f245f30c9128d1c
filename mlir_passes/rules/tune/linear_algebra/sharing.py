"""Bringing a factorization to where its matrix is known, so that trips and calls share it and its structure shows."""

from mlir_passes.analysis.inlinable import can_be_inlined
from mlir_passes.analysis.structure.matrices import LU, SOLVE, routine_of
from mlir_passes.ir.ops.control import Call, While
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.values import Op, Value, producer_of, values_read
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.optimize.loops.trips import ops_behind, work_of
from mlir_passes.rules.simplify.control.trips import continues

group("tune-linear-algebra", OPTIMIZE)

# The structure of a smaller matrix saves less time than a copy of the function takes to simplify.
_LEAST_SIDE = 16
# With the functions that it calls. JAX's own solvers have far fewer.
_MOST_OPS = 200


@rule("factor-before-loop", enabled=False, priority=4)
def factor_before_loop(op: While, b: Builder) -> Outcome:
    """while { factors(a) } -> factors(a); while { }, with all else that follows from the factors alone"""
    if not any(map(_factors, op.body.operations)):
        return None
    unchanging: set[Op | None] = set()
    derived: list[Op] = []
    for inner in work_of(op.body):
        sources = [x for x in values_read(inner) if x.block is op.body]
        if (inner.has_effects and not routine_of(inner)) or not unchanging.issuperset(map(producer_of, sources)):
            continue
        is_derived = any(producer_of(x) in derived for x in sources)
        # What grows, as a broadcast does, is better fused into the trip than stored.
        if not is_derived or _size(inner) <= max(x.size or 0 for x in values_read(inner)):
            unchanging.add(inner)
            derived += [inner] * (is_derived or _factors(inner))
    if not derived:
        return Decline("each trip has its own matrix")
    if not continues(op, 0):
        return Decline("the loop may make no trip")
    b.hoist(op.body, ops=list(ops_behind([x for each in derived for x in each.results], op.body)))
    return DONE


@rule("inline-solver", enabled=False)
def inline_solver(op: Call, b: Builder) -> Outcome:
    """call(a, y) -> its body, if that works on a large matrix with LAPACK, or on its pivots; adds ops"""
    has_pivots = any(map(_is_pivots, op.operands))
    if not has_pivots and not any(x.type.is_regular and x.rank >= 2 and _is_large(x) for x in op.operands):
        return None
    bodies, ops = op.block.graph.function_bodies, list[Op]([op])
    for each in ops:
        blocks = [bodies.get(each.callee)] if isinstance(each, Call) else each.regions
        if None in blocks or len(ops) > _MOST_OPS:
            return Decline("the function is long, or has no body")
        ops += [inner for block in blocks if block for inner in block.operations]
    if not has_pivots and not any(routine_of(each) and _is_large(each.operands[0]) for each in ops):
        return Decline("it calls no routine for large matrices")
    body = bodies[op.callee]
    if len(op.operation.attributes) > 1 or not can_be_inlined(body.owner.operation):
        return Decline("an attribute would be lost")
    b.discard(op)
    return b.inline(body, op.operands)


def _is_large(x: Value) -> bool:
    return x.shape[-1] >= _LEAST_SIDE


def _is_pivots(x: Value) -> bool:
    """As JAX passes them, less one, to the step of its loop over the swaps."""
    call = producer_of(x.lhs) if isinstance(x, Add) else None
    routine = call and routine_of(call)
    return routine is not None and routine.name == LU and x.element.is_int and _is_large(x)


def _factors(op: Op) -> bool:
    routine = routine_of(op)
    return routine is not None and routine.name != SOLVE


def _size(op: Op) -> int:
    return max((x.size or 0 for x in op.results), default=0)
