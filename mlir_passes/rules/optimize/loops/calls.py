"""Calls that each trip makes on its own slice. Only ops can be batched, so such a call gets its own copy."""

from collections.abc import Sequence

from mlir_passes.analysis.inlinable import layer_called
from mlir_passes.ir.graph import Pin
from mlir_passes.ir.ops.control import Call, While
from mlir_passes.ir.ops.movement import DynamicSlice
from mlir_passes.ir.values import Block, Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.optimize.loops.packs import FEWEST_LANES, operand_packs, sliced_from
from mlir_passes.rules.optimize.loops.trips import ops_behind, plain_counter

group("loops", OPTIMIZE)

_NO_COPY = Decline("the function is cheap, or cannot be copied")


@rule("inline-call-in-loop")
def inline_call_in_loop(op: Call, b: Builder) -> Outcome:
    """while { call(x[i], w) } -> while { the body on x[i], w }; adds ops"""
    loop = op.block.owner
    if not (isinstance(loop, While) and op.block is loop.body and plain_counter(loop)):
        return Decline("it is not in a counted loop")
    shared = [x for x in op.operands if x.block is not op.block]
    if not shared or not any(isinstance(each, DynamicSlice) for each in ops_behind(op.operands, op.block)):
        return Decline("it does not apply something from outside the loop to a slice")
    body = layer_called(op)
    return _copied(body, op.operands, b) if body else _NO_COPY


@rule("inline-like-calls")
def inline_like_calls(op: Call, b: Builder) -> Outcome:
    """call(x[0], w), call(x[1], w), ... -> the body on each, when w is larger than a slice; adds ops"""
    weights = max((x for x in op.operands if x.type.is_regular), key=lambda x: x.size, default=None)
    if weights is None or weights.use_count < FEWEST_LANES or weights.uses[-1][0] is not op:
        return Decline("it is not the last of several calls that share their largest operand")
    calls: list[Op] = [x for x in weights.users if isinstance(x, Call) and x.attrs == op.attrs and x.block is op.block]
    packs = [pack for pack in operand_packs(tuple(calls)) if len(set(pack)) > 1 and sliced_from(pack)]
    if len(calls) < FEWEST_LANES or not any(pack[0].size < weights.size for pack in packs):
        return Decline("the calls are not on slices of one tensor")
    body = layer_called(op)
    if body is None:
        return _NO_COPY
    if any(x in body.arguments or body.returned.count(x) > 1 for x in body.returned):
        return Decline("the function passes a value on")
    replacements: dict[Value, Value] = {}
    for call in calls:
        with b.before(call):
            replacements.update(zip(call.results, _copied(body, call.operands, b)))
        b.discard(call)
    return replacements


def _copied(body: Block, arguments: Sequence[Value], b: Builder) -> list[Value]:
    """With the helpers that it calls, since one call that is left would keep all after it from being batched."""
    copies: dict[Value, Value] = dict(zip(body.arguments, arguments, strict=True))
    for op in body.operations[:-1]:
        if isinstance(op, Call) and list(op.operation.attributes.keys()) == ["callee"]:
            helper = b.graph.function_bodies[op.callee]
            copies.update(zip(op.results, _copied(helper, [copies[x] for x in op.operands], b)))
        elif not isinstance(op, Pin):
            copies.update(zip(op.results, b.copy(op, copies).results))
    return [copies[x] for x in body.returned]
