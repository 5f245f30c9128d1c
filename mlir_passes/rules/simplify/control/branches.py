"""Branches."""

from collections.abc import Sequence
from typing import Any

from mlir_passes.datatypes.types import Type
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.control import Case, If
from mlir_passes.ir.ops.elementwise import Convert
from mlir_passes.ir.values import Block, Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule

group("control")


@rule("branch-known", dynamic=True)
def branch_known(op: If | Case, b: Builder) -> Outcome:
    """if(constant) or case(constant) -> the branch that it takes"""
    choice, count = op.operands[0].splat, len(op.regions)
    if choice is None and count > 1:
        return Decline("the choice is not a constant")
    index = -1 if count == 1 else int(not choice) if isinstance(op, If) else choice if 0 <= choice < count else -1
    branch = op.regions[index]
    if any(x.type is not result.type for x, result in zip(branch.returned, op.results)):
        return Decline("the branch gives other types than the op")
    return b.hoist(branch)


@rule("branch-results", dynamic=True)
def branch_results(op: If | Case, b: Builder) -> Outcome:
    """if or case -> one with fewer results, when one is unused, repeats another, or is the same in all branches"""
    results = op.results
    firsts: dict[tuple, int] = {}
    known: dict[int, Value] = {}
    choices = [(result.type, *values) for result, *values in zip(results, *(block.returned for block in op.regions))]
    for index, (type_, first, *others) in enumerate(choices):
        if others and first.type is type_ and all(x is first for x in others):
            known[index] = first
        elif results[index].use_count and _are_one_constant([first, *others], type_):
            known[index] = b.copy(first, {})
        elif results[index].use_count:
            firsts.setdefault(choices[index], index)
    # Some back ends cannot take a branch with no result.
    kept = list(firsts.values()) or ([0] if op.has_effects else [])
    if len(kept) >= len(results):
        return Decline("every result is needed")
    if kept:
        new = dict(zip(kept, _rebuilt(op, type(op), op.operands[0], op.regions, kept, b).results))
        known = {index: new[firsts[choice]] for index, choice in enumerate(choices) if choice in firsts} | known
    b.discard(op)
    return {results[index]: value for index, value in known.items()}


# Core ML has `case` and lacks `if`.
@rule("case-to-if", dynamic=True, enabled=False)
def case_to_if(op: Case, index: Convert, b: Builder) -> Outcome:
    """case(convert(p)) -> if(p), when there are two branches"""
    if not index.operand.element.is_bool or len(op.regions) != 2:
        return Decline("it is not a choice of two by a boolean")
    return _rebuilt(op, If, index.operand, op.regions[::-1], range(len(op.results)), b).results


def _are_one_constant(values: list[Any], type_: Type) -> bool:
    return all(type(x) is Constant and x.type is type_ and x.attrs == values[0].attrs for x in values)


def _rebuilt(op: Op, view: type[Op], choice: Value, branches: Sequence[Block], kept: Sequence[int], b: Builder) -> Op:
    def moved(branch: Block) -> list[Value]:
        returned = b.hoist(branch)
        return [returned[index] for index in kept]

    regions = [((), lambda _, branch=branch: moved(branch)) for branch in branches]
    return b.op(view, [choice], [op.results[index].type for index in kept], regions=regions)
