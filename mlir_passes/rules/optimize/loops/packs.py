"""Like ops side by side, as a loop in Python leaves them, and the stacks that replace them."""

from collections.abc import Hashable, Iterable, Sequence
from heapq import heappop, heappush

import numpy as np

from mlir_passes.analysis.cost.ops import FUSIBLE
from mlir_passes.datatypes.elements import I32
from mlir_passes.ir.ops.combining import Combining
from mlir_passes.ir.ops.movement import Concatenate, Reshape, Slice
from mlir_passes.ir.values import Block, Op, Opaque, Unsupported, Value, is_available_at, producer_of
from mlir_passes.planning.sweeps import sweep_of
from mlir_passes.rules.common.movement import take
from mlir_passes.rules.optimize.loops.stacks import Lanes
from mlir_passes.rules.optimize.loops.vectorizing import can_vectorize, vectorized

# One value, or one op, for each lane.
Pack = tuple[Value, ...]
OpPack = tuple[Op, ...]

FEWEST_LANES = 4
_MOST_PACKS = 2000
# Fewer slices than this are joined, and not gathered.
_FEWEST_GATHERED = 8


def outline(x: Value, depth: int = 3) -> Hashable:
    """Equal for values that are made alike in their last few steps."""
    op = producer_of(x)
    if op is None or not depth or x.is_constant:
        return x.type
    if isinstance(op, Slice):
        return op.name, x.type
    return op.name, x.type, op.attrs, *(outline(each, depth - 1) for each in op.operands[:3])


class Packs:
    """The packs of ops behind the `roots`, as far back as nothing but they and the `readers` use them."""

    def __init__(self, roots: Iterable[Pack], readers: Iterable[Op], block: Block) -> None:
        self.ops: set[Op] = set(readers)
        self._packs: dict[OpPack, None] = {}
        # Packs that are not made by like ops, and whose stacks must be copied together or sliced out.
        self.leaves: dict[Pack, None] = {}
        self._block = block
        waiting: list[tuple[list[float], int, Pack, OpPack]] = []
        seen: set[Pack] = set()

        def want(pack: Pack) -> None:
            if pack in seen:
                return
            seen.add(pack)
            if ops := self._like_ops(pack):
                heappush(waiting, ([-each for each in ops[0].position], len(seen), pack, ops))
            else:
                self.leaves[pack] = None

        for root in roots:
            want(root)
        while waiting:
            _, _, pack, ops = heappop(waiting)
            is_private = all(user in self.ops for op in ops for x in op.results for user, _ in x.uses)
            if is_private and len(self._packs) < _MOST_PACKS:
                self._packs[ops] = None
                self.ops.update(ops)
                for operands in operand_packs(ops):
                    want(operands)
            else:
                self.leaves[pack] = None

    def __bool__(self) -> bool:
        """Whether there is work to batch. Joining lanes takes reshapes itself."""
        return any(not isinstance(ops[0], Reshape) for ops in self._packs)

    @property
    def starts_kernels(self) -> bool:
        """Whether each lane runs something that a back end cannot fuse."""
        return any(not isinstance(ops[0], (*FUSIBLE, Reshape, Concatenate)) for ops in self._packs)

    def are_known_at(self, op: Op) -> bool:
        """Whether the stacks could be built before `op`."""
        for pack in self.leaves:
            slices = sliced_from(pack)
            if not all(is_available_at(x, op) for x in ([slices[0].operand] if slices else pack)):
                return False
        return True

    def _like_ops(self, pack: Pack) -> OpPack | None:
        ops = tuple(op for x in pack if (op := producer_of(x)) and op.block is self._block)
        if len(set(ops)) < len(pack) or len({op.results.index(x) for op, x in zip(ops, pack)}) > 1:
            return None
        return ops if are_alike(ops) else None

    def stacks(self, packs: Sequence[Pack], lanes: Lanes) -> list[Value]:
        """The stack of each of these roots, or its one value if all lanes share it."""
        made = {pack: _leaf(pack, lanes) for pack in self.leaves}
        for ops in sorted(self._packs, key=lambda ops: ops[0].position):
            results = vectorized(lanes, ops[0], [made[pack] for pack in operand_packs(ops)])
            made.update(zip(zip(*(op.results for op in ops)), results))
        return [made[pack] for pack in packs]


def operand_packs(ops: OpPack) -> list[Pack]:
    return list(zip(*(op.operands for op in ops)))


def are_alike(ops: OpPack) -> bool:
    """Whether one op on stacks can do the work of all."""
    if not all(_kind(op) == _kind(ops[0]) for op in ops):
        return False
    varies = [len(set(pack)) > 1 for pack in operand_packs(ops)]
    return any(varies) and can_vectorize(ops[0], varies) and len({_details(op) for op in ops}) == 1


def _kind(op: Op) -> tuple:
    return type(op), op.name, op.attrs, op.notes, [x.type for x in (*op.results, *op.operands)]


def _details(op: Op) -> Hashable:
    """What the view does not hold: unknown attributes, and what the regions compute."""
    if isinstance(op, Combining) and op.combiner:
        return op.combiner.name
    steps: list[Hashable] = [tuple(op.attributes.items())] if isinstance(op, Opaque) else []
    for block in op.regions:
        numbers: dict[Value, int] = {x: index for index, x in enumerate(block.arguments)}
        for inner in block.operations:
            read = tuple(numbers.get(x, x) for x in inner.operands)
            steps.append((inner.name, inner.attrs, inner.type, read, _details(inner)))
            numbers.update({x: len(numbers) + index for index, x in enumerate(inner.results)})
    return tuple(steps)


def _leaf(pack: Pack, lanes: Lanes) -> Value:
    first = pack[0]
    if len(set(pack)) == 1:
        return first
    if first.is_constant and first.splat is None and first.size * len(pack) > lanes.b.fold_limit:
        raise Unsupported("large constants would have to be joined")
    return _windows(pack, lanes) or lanes.joined(pack)


def sliced_from(pack: Pack) -> list[Slice] | None:
    """The pack as like slices of one tensor, which may have been reshaped since."""
    sources = [x.operand if isinstance(x, Reshape) else x for x in pack]
    slices = [x for x in sources if isinstance(x, Slice)]
    is_like = len(slices) == len(pack) and len({(x.operand, x.type, x.strides) for x in slices}) == 1
    return slices if is_like else None


def _windows(pack: Pack, lanes: Lanes) -> Value | None:
    slices, b = sliced_from(pack), lanes.b
    if slices is None:
        return None
    first, starts = slices[0], np.array([x.starts for x in slices])
    moving = np.flatnonzero((starts != starts[0]).any(0)).tolist()
    if not moving or any(first.strides[axis] != 1 for axis in moving):
        return None
    box = [range(first.operand.shape[axis]) if axis in moving else each for axis, each in enumerate(first.ranges)]
    if sweep := sweep_of(starts, first.shape):
        stack = lanes.swept(take(b, first.operand, box), sweep, first.shape)
    elif len(pack) >= _FEWEST_GATHERED and starts.max() <= I32.highest:
        indices = {axis: b.constant(starts[:, axis], I32) for axis in moving}
        stack = lanes.gathered(take(b, first.operand, box), indices, first.shape)
    else:
        return None
    return b.reshape(stack, lanes.shape(pack[0].shape))
