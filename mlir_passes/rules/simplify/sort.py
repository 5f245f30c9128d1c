"""Sorts."""

from mlir_passes.ir.ops.combining import Sort
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule

group("sort")


@rule("sort-nothing")
def sort_nothing(op: Sort, b: Builder) -> Outcome:
    """sort(x, ...) -> x, ..., when the axis has size 1 or there are no elements"""
    x = op.operands[0]
    if (x.size and x.shape[op.dimension] > 1) or op.has_effects:
        return Decline("there are elements to compare")
    return op.operands[:]


@rule("sort-unused-operand")
def sort_unused_operand(op: Sort, b: Builder) -> Outcome:
    """sort(x, y) -> sort(x), when neither the comparator nor any user reads y"""
    pairs = op.comparator.arguments
    kept = [i for i, result in enumerate(op.results) if any(x.use_count for x in (result, *pairs[2 * i : 2 * i + 2]))]
    if len(kept) in (0, len(op.operands)):
        return Decline("every operand is read")
    places = [2 * index + side for index in kept for side in (0, 1)]

    def compare(arguments: list[Value]) -> list[Value]:
        given = dict(zip(places, arguments))
        return b.inline(op.comparator, [given.get(place, unread) for place, unread in enumerate(pairs)])

    operands, comparator = [op.operands[index] for index in kept], ([pairs[place].type for place in places], compare)
    new = b.op(Sort, operands, [x.type for x in operands], *op.attrs, regions=[comparator])
    results = dict(zip(kept, new.results))
    return [results.get(index, unread) for index, unread in enumerate(op.operands)]
