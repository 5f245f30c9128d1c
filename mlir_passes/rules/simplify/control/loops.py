"""Loops that need not loop, and state that need not be carried."""

from collections.abc import Mapping, Sequence

from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.movement import Reshape
from mlir_passes.ir.values import Argument, Block, Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import only_user
from mlir_passes.rules.common.portability import makes_counter_unsigned
from mlir_passes.rules.simplify.control.liveness import is_used, live_state
from mlir_passes.rules.simplify.control.trips import continues

group("control")


@rule("while-at-most-once", dynamic=True)
def while_at_most_once(op: While, b: Builder) -> Outcome:
    """while(x) -> x, or the body on x, when constants show that it makes no trip or one"""
    first = continues(op, 0)
    if first is None or (first and continues(op, 1) is not False):
        return Decline("it may make several trips")
    if any(inner.has_effects for inner in op.cond.operations):
        return Decline("the condition has effects")
    if not all(_keeps_type(op, index) for index in range(len(op.operands))):
        return Decline("the state changes type")
    return b.hoist(op.body, op.operands) if first else op.operands[:]


@rule("while-invariant-state", dynamic=True, priority=2)
def while_invariant_state(op: While, b: Builder) -> Outcome:
    """while(x, ...) -> while(...) that reads x itself, when each trip gives back x"""
    changing: list[int] = []
    copies: dict[int, list[int]] = {}
    for index, (start, after) in enumerate(zip(op.operands, op.body.returned)):
        if isinstance(after, Argument) and after.block is op.body and op.operands[after.index] is start:
            copies.setdefault(after.index, []).append(index)
        elif after is not start:
            changing.append(index)
    for index in changing:
        changing += copies.pop(index, ())
    fixed = dict.fromkeys(set(range(len(op.operands))).difference(changing))
    return _without(op, fixed, b) or Decline("all the state changes")


@rule("while-duplicate-state", dynamic=True, priority=1)
def while_duplicate_state(op: While, b: Builder) -> Outcome:
    """while(x, x, ...) -> while(x, ...), when each trip does the same to both"""
    firsts: dict[tuple, int] = {}
    twins = {}
    for index, (start, before, after) in enumerate(zip(op.operands, op.body.arguments, op.body.returned)):
        steps: list[tuple] = [(start, after)]
        if isinstance(after, Op) and before in after.operands and not after.regions and after.identity():
            steps.append((start, type(after), after.attrs, *(None if x is before else x for x in after.operands)))
        twin = next((firsts[step] for step in steps if step in firsts), None)
        if twin is not None and not makes_counter_unsigned(op, twin, index):
            twins[index] = twin
        elif _keeps_type(op, index):
            firsts.update(dict.fromkeys(steps, index))
    return _without(op, twins, b) or Decline("no two parts of the state are the same")


@rule("while-dead-state", dynamic=True)
def while_dead_state(op: While, b: Builder) -> Outcome:
    """while(x, ...) -> while(...), when x reaches no used result, effect or condition"""
    if all(map(is_used, op.results)):
        return Decline("every result is used")
    live = live_state(op)
    dead = {index: None for index in range(len(op.operands)) if index not in live}
    return _without(op, dead, b) or Decline("all the state is needed")


@rule("while-reshaped-state")
def while_reshaped_state(op: While, b: Builder) -> Outcome:
    """while(x) { reshape(f(reshape(x))) } -> reshape(while(reshape(x)) { f(x) }), whose state needs no copy"""
    shapes = [x.shape for x in op.operands]
    for index, (before, after) in enumerate(zip(op.body.arguments, op.body.returned)):
        user = only_user(before)
        if not (isinstance(user, Reshape) and isinstance(after, Reshape)) or op.cond.arguments[index].use_count:
            continue
        # Two reshapes in a row are about to be merged.
        is_settled = not any(isinstance(x, Reshape) for x in (after.operand, *user.users))
        if is_settled and after.operand.type is user.type and after.use_count == 1:
            shapes[index] = user.shape
    if shapes == [x.shape for x in op.operands]:
        return Decline("no state is reshaped both on its way in and on its way out")

    def new(values: Sequence[Value]) -> list[Value]:
        return [x if x.shape == shape else b.reshape(x, shape) for x, shape in zip(values, shapes)]

    def old(values: Sequence[Value]) -> list[Value]:
        return [x if x.shape == start.shape else b.reshape(x, start.shape) for x, start in zip(values, op.operands)]

    starts = new(op.operands)
    types = [x.type for x in starts]
    cond = types, lambda state: b.hoist(op.cond, old(state))
    body = types, lambda state: new(b.hoist(op.body, old(state)))
    return old(b.op(While, starts, types, regions=[cond, body]).results)


def _keeps_type(op: While, index: int) -> bool:
    places = (op.results, op.cond.arguments, op.body.arguments, op.body.returned)
    return all(values[index].type is op.operands[index].type for values in places)


def _without(op: While, dropped: Mapping[int, int | None], b: Builder) -> list[Value] | None:
    """Rebuild the loop with less state. A dropped part reads the part that it maps to or, for None, its start."""
    starts = op.operands[:]
    # A loop with no state at all is more than some back ends can take.
    kept = [index for index in range(len(starts)) if index not in dropped or not _keeps_type(op, index)] or [0]
    if len(kept) >= len(starts):
        return None

    def widened(values: list[Value]) -> list[Value]:
        known: dict[int | None, Value] = dict(zip(kept, values))
        return [known.get(index) or known.get(dropped[index], start) for index, start in enumerate(starts)]

    def types(block: Block) -> list:
        return [block.arguments[index].type for index in kept]

    def body(arguments: list[Value]) -> list[Value]:
        returned = b.hoist(op.body, widened(arguments))
        return [returned[index] for index in kept]

    regions = [(types(op.cond), lambda arguments: b.hoist(op.cond, widened(arguments))), (types(op.body), body)]
    loop = b.op(While, [starts[index] for index in kept], [op.results[index].type for index in kept], regions=regions)
    return widened(loop.results)
