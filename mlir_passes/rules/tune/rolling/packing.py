"""Loops whose state is many like scalars, as a list or a dictionary of numbers leaves it."""

from collections.abc import Hashable, Sequence
from itertools import groupby

import numpy as np

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.elements import I32
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.movement import DynamicUpdateSlice
from mlir_passes.ir.values import Block, Op, Unsupported, Value, producer_of, values_read
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lookups import looked_up
from mlir_passes.rules.optimize.loops.packs import Pack, are_alike
from mlir_passes.rules.optimize.loops.stacks import Lanes
from mlir_passes.rules.optimize.loops.vectorizing import vectorized

group("tune-packing", TUNE)

# Fewer do not fill a vector. Where the whole loop is one kernel, scalars are as fast until they fill two.
_FEWEST_LANES = 8
# More pieces of one stack than this are gathered, and not joined.
_MOST_PIECES = 4
_DEEPEST = 120


@rule("pack-like-state", enabled=False)
def pack_like_state(op: While, b: Builder) -> Outcome:
    """while { a = f(a, b); b = f(b, c); ... } -> while { v = f(v, shifted v) }, and so for the histories of scalars"""
    if len(op.operands) < _FEWEST_LANES:
        return None
    alike: dict[Hashable, list[int]] = {}
    for index, (start, tested, x) in enumerate(zip(op.operands, op.cond.arguments, op.body.returned)):
        is_scalar = (x.update if isinstance(x, DynamicUpdateSlice) else x).size == 1 and x.rank <= 2
        if is_scalar and not tested.use_count and start.type.is_regular and start.type is tested.type is x.type:
            alike.setdefault(_outline(x, 2), []).append(index)
    fewest = _FEWEST_LANES * (2 if b.figures.one_kernel_bytes else 1)
    groups = [indices for indices in alike.values() if len(indices) >= fewest]
    if not groups:
        return Decline("too few scalars of its state are computed alike")
    if op.has_effects or shardings_of(b.graph):
        return Decline("it has effects, or the program is sharded")
    return Cheapest(lambda: _packed(op, groups, b))


def _packed(loop: While, groups: list[list[int]], b: Builder) -> list[Value]:
    """The new state is what stays alone, and then a stack for each group."""
    alone = sorted(set(range(len(loop.operands))).difference(*groups))

    def packed(values: Sequence[Value], stacks: _Stacks) -> list[Value]:
        made = [stacks.whole(tuple(values[index] for index in indices)) for indices in groups]
        return [*(stacks.single(values[index]) for index in alone), *made]

    def reading(block: Block, old: Sequence[Value], new: Sequence[Value]) -> _Stacks:
        stacks = _Stacks(b, block)
        stacks.copies.update(zip((old[index] for index in alone), new))
        for indices, stack in zip(groups, new[len(alone) :]):
            stacks.note([old[index] for index in indices], stack)
        return stacks

    starts = packed(loop.operands, _Stacks(b, None))
    cond, body, types = loop.cond, loop.body, [x.type for x in starts]
    test = types, lambda state: [reading(cond, cond.arguments, state).single(cond.returned[0])]
    step = types, lambda state: packed(body.returned, reading(body, body.arguments, state))
    results = reading(body, loop.results, b.op(While, starts, types, regions=[test, step]).results)
    return [results.single(x) for x in loop.results]


def _outline(x: Value, depth: int) -> Hashable:
    """Equal for values that are made alike in their last steps, in whichever order commutative ops have operands."""
    op = producer_of(x)
    if op is None or not depth or x.is_constant:
        return x.type, x.is_constant
    parts = [_outline(each, depth - 1) for each in op.operands]
    return op.name, x.type, frozenset(parts) if op.is_commutative else tuple(parts)


class _Stacks:
    """Copies the work of a block, with one op for each pack of like ops. Other values are read as they are."""

    def __init__(self, b: Builder, block: Block | None) -> None:
        self._b, self._block = b, block
        self.copies: dict[Value, Value] = {}
        # A stack that holds a value, and its lane there.
        self._homes: dict[Value, tuple[Value, int]] = {}

    def note(self, pack: Sequence[Value], stack: Value) -> None:
        for lane, x in enumerate(pack):
            self._homes.setdefault(x, (stack, lane))

    def single(self, x: Value, depth: int = _DEEPEST) -> Value:
        if x in self.copies:
            return self.copies[x]
        if x in self._homes:
            return Lanes(self._b, 1).lane(*self._homes[x], x.shape)
        op = producer_of(x)
        if op is None or op.block is not self._block:
            return x
        read = {each: self.single(each, _less(depth)) for each in values_read(op)}
        self.copies.update(zip(op.results, self._b.copy(op, read).results))
        return self.copies[x]

    def whole(self, pack: Pack) -> Value:
        return Lanes(self._b, len(pack)).stack(self._stack(pack, _DEEPEST), pack[0].shape)

    def _stack(self, pack: Pack, depth: int) -> Value:
        """The stack of these values, or the one value that they all are."""
        if len(set(pack)) == 1:
            return self.single(pack[0], depth)
        if pack[0].rank > 2:
            raise Unsupported("the scalars are made from large values")
        missing: dict[Hashable, list[Value]] = {}
        for x in dict.fromkeys(pack):
            if x not in self._homes:
                missing.setdefault((x.block is self._block, x.is_constant, _outline(x, 1)), []).append(x)
        for values in missing.values():
            self.note(values, self._made(tuple(values), _less(depth)))
        return self._shuffled([self._homes[x] for x in pack])

    def _made(self, pack: Pack, depth: int) -> Value:
        b, first, lanes = self._b, pack[0], Lanes(self._b, len(pack))
        if all(x.is_constant and x.size == 1 for x in pack):
            return b.constant(np.stack([x.array for x in pack]), first.element)
        if self._block and first.block is not self._block and (loop := b.anchor.block.owner):
            with b.before(loop):
                return lanes.joined(pack)
        ops = tuple(x for x in pack if isinstance(x, Op) and x.block is self._block and not x.regions)
        if len(ops) < max(len(pack), 2) or not are_alike(ops):
            return lanes.joined([self.single(x, depth) for x in pack])
        operands = [self._stack(each, depth) for each in zip(*(_like_first(op, ops[0]) for op in ops))]
        return lanes.stack(vectorized(lanes, ops[0], operands)[0], first.shape)

    def _shuffled(self, homes: list[tuple[Value, int]]) -> Value:
        b = self._b
        runs = [list(run) for _, run in groupby(enumerate(homes), lambda at: (at[1][0], at[1][1] - at[0]))]
        if len(runs) > _MOST_PIECES and len({stack for stack, _ in homes}) == 1:
            return looked_up(b, homes[0][0], b.constant(np.array([lane for _, lane in homes]), I32), 0)
        firsts = [(*run[0][1], len(run)) for run in runs]
        return b.concatenate([b.slice_axis(stack, 0, lane, lane + count) for stack, lane, count in firsts], 0)


def _like_first(op: Op, first: Op) -> list[Value]:
    """The operands of `op`, in the order in which they are most like those of `first`."""
    if op.is_commutative:
        for depth in 3, 2, 1:
            wanted = [_outline(x, depth) for x in first.operands]
            for operands in op.operands, op.operands[::-1]:
                if [_outline(x, depth) for x in operands] == wanted:
                    return operands
    return op.operands


def _less(depth: int) -> int:
    if not depth:
        raise Unsupported("its body is too deep")
    return depth - 1
