"""Loops that Python unrolled: like work whose results are joined or summed, and products that share an operand."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial, reduce
from itertools import groupby
from typing import Any

from mlir_passes.analysis.cost.change import price_of
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Commutative
from mlir_passes.ir.ops.movement import Concatenate, Gather
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Value, is_available_at
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import only_user
from mlir_passes.rules.optimize.loops.memory import check_memory
from mlir_passes.rules.optimize.loops.packs import (
    FEWEST_LANES,
    Packs,
    are_alike,
    operand_packs,
    outline,
    sliced_from,
)
from mlir_passes.rules.optimize.loops.stacks import Lanes
from mlir_passes.rules.optimize.loops.totals import may_total, total
from mlir_passes.rules.optimize.loops.vectorizing import vectorized

group("loops", OPTIMIZE)

_TOO_FEW = Decline("too few of the values are computed alike")


@rule("batch-joined-work")
def batch_joined_work(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(f(x[0]), f(x[1]), ...) -> f(x), with f done for all at once"""
    if len(op.operands) < FEWEST_LANES or not op.size:
        return _TOO_FEW
    runs = [tuple(run) for _, run in groupby(op.operands, outline)]
    found = {run: packs for run in runs if len(run) >= FEWEST_LANES and (packs := Packs([run], [op], op.block))}
    if not found:
        return _TOO_FEW

    def build() -> Value:
        pieces: list[Value] = []
        for run in runs:
            if run in found:
                lanes = Lanes(b, len(run))
                pieces.append(lanes.side_by_side(found[run].stacks([run], lanes)[0], op.dimension, run[0].shape))
            else:
                pieces += run
        return b.concatenate(pieces, op.dimension)

    return _if_better(op, build, list(found.values()), b)


@rule("batch-combined-work")
def batch_combined_work(op: Commutative, b: Builder) -> Outcome:
    """f(x[0]) + f(x[1]) + ... -> sum(f(x)), and so for any other commutative op"""
    combiner = type(op)
    if (type(op.lhs) is not combiner and type(op.rhs) is not combiner) or _continues(only_user(op), op):
        return None
    chain, terms, waiting = [op], [], op.operands[:]
    while waiting:
        x = waiting.pop()
        if isinstance(x, Commutative) and _continues(only_user(x), x):
            chain.append(x)
            waiting += x.operands
        else:
            terms.append(x)
    if len(terms) < FEWEST_LANES or not op.size:
        return _TOO_FEW
    if not may_total(b, combiner, op.element):
        return Decline("the terms may not be regrouped")
    alike: dict[Hashable, list[Value]] = {}
    for term in sorted(terms, key=lambda x: x.position if isinstance(x, Op) else ()):
        alike.setdefault(outline(term), []).append(term)
    tried = {tuple(each): Packs([tuple(each)], chain, op.block) for each in alike.values() if len(each) >= FEWEST_LANES}
    found = {
        pack: packs for pack, packs in tried.items() if (packs or sliced_from(pack)) and not _is_split_product(pack)
    }
    if not found:
        return _TOO_FEW

    def build() -> Value:
        parts: list[Value] = []
        for pack in map(tuple, alike.values()):
            if pack in found:
                lanes = Lanes(b, len(pack))
                parts.append(total(b, lanes.stack(found[pack].stacks([pack], lanes)[0], op.shape), combiner, op.shape))
            else:
                parts += pack
        return reduce(lambda x, y: b.elementwise(combiner, x, y), parts)

    return _if_better(op, build, list(found.values()), b)


def _is_split_product(terms: tuple[Any, ...]) -> bool:
    """Separate tensors, each times its own weights. `dot-of-concatenate` makes these, to save the copy."""
    if not isinstance(terms[0], DotGeneral):
        return False
    sides = operand_packs(terms)
    is_weights = [isinstance(side[0], Constant) and len(set(side)) > 1 for side in sides]
    return any(is_weights) and not any(map(sliced_from, sides))


def _continues(user: Op | None, op: Op) -> bool:
    return user is not None and type(user) is type(op) and user.block is op.block


def _if_better(op: Op, build: Callable[[], Value], found: Sequence[Packs], b: Builder) -> Outcome:
    """The estimate takes any number of fused ops for one kernel, so there fewer ops at the same price are a gain."""

    def checked() -> Value:
        result = build()
        check_memory(b, {op: result})
        return result

    if any(packs.starts_kernels for packs in found):
        return Cheapest(checked)
    result = checked()
    if any(isinstance(new, Gather) and new.rank > 1 for new in b.built):
        return Decline("windows that overlap would be copied out")
    price = price_of({op: result}, b.built, b.figures)
    if price.saving < -b.figures.kernel or len(b.built) >= len({each for packs in found for each in packs.ops}):
        return Decline("one op for all would be slower, or no fewer ops")
    return result


class _Tried(dict[Value, int]):
    """How many uses a value had when the products that share it were last looked at."""


@rule("batch-shared-products", priority=-5)
def batch_shared_products(op: DotGeneral | Convolution, b: Builder) -> Outcome:
    """dot(x[0], w), dot(x[1], w), ... -> the rows of dot(x, w), when all of x is known before the first"""
    tried = b.graph.analysis(_Tried)
    for side, shared in enumerate(op.operands):
        if shared.use_count < FEWEST_LANES or tried.get(shared) == shared.use_count:
            continue
        tried[shared] = shared.use_count
        alike: dict[Hashable, list[Op]] = {}
        for user, index in shared.uses:
            if type(user) is type(op) and index == side and user.block is op.block:
                alike.setdefault(outline(user), []).append(user)
        most: list[Op] = max(alike.values(), key=len)
        ops = tuple(sorted(most, key=lambda each: each.position))
        if len(ops) < FEWEST_LANES or not are_alike(ops):
            continue
        operands = operand_packs(ops)
        packs = Packs(operands, ops, op.block)
        if packs.are_known_at(ops[0]):
            return Cheapest(partial(_rows_of_one_product, ops, packs, b))
    return Decline("no operand is shared by several products whose other operands are known early")


def _rows_of_one_product(ops: tuple[Op, ...], packs: Packs, b: Builder) -> dict[Value, Value] | Decline:
    lanes = Lanes(b, len(ops))
    with b.before(ops[0]):
        (stack,) = vectorized(lanes, ops[0], packs.stacks(operand_packs(ops), lanes))
        rows: dict[Value, Value] = {op: lanes.lane(stack, index, op.shape) for index, op in enumerate(ops)}
    if not all(is_available_at(x, new) for new in b.built for x in new.operands):
        return Decline("an operand is not known before the first product")
    check_memory(b, rows)
    return rows
