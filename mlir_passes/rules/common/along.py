"""Following axes through the ops that pass them, and building those ops again with other axes in their place."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import Any

from mlir_passes.analysis.factors import factors_of
from mlir_passes.analysis.sizes.stand_ins import shape_of
from mlir_passes.datatypes.attributes import Ints
from mlir_passes.datatypes.types import Shape, tensor_type
from mlir_passes.ir.axes import Labels, Restating
from mlir_passes.ir.ops.constant import Iota
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, DynamicGather, DynamicReshape
from mlir_passes.ir.ops.movement import BroadcastInDim, DynamicSlice, DynamicUpdateSlice, Gather, Reshape, Transpose
from mlir_passes.ir.values import Op, Opaque, Position, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.constants import splat_like
from mlir_passes.rules.common.labelled import laid_out

Broadcast = BroadcastInDim | DynamicBroadcastInDim
# It states the sizes, and so would be wrong at others.
_SIZED_ATTRIBUTE = "sdy.sharding_rule"


class Along:
    """The ops after `source`, in its block, that pass some of its axes."""

    def __init__(self, source: Op, axes: Ints, most_users: int) -> None:
        self.axes: dict[Value, Ints] = {source: axes}
        # In the order of the program, each with the axes of its operands that run along. None if an operand has none.
        self.ops: dict[Op, list[Ints | None]] = {}
        self._source, self._most_users = source, most_users

    def candidates(self) -> Iterator[Op]:
        """Each op that reads one that has been taken, in order."""
        waiting: list[tuple[Position, Op]] = []
        seen, last = {self._source}, self._source
        while True:
            for x in last.results:
                for user in x.users if x in self.axes and x.use_count <= self._most_users else ():
                    if user not in seen and user.block is last.block:
                        seen.add(user)
                        heappush(waiting, (user.position, user))
            if not waiting:
                return
            last = heappop(waiting)[1]
            yield last

    def take(self, op: Op, may_join: Callable[[Value, Ints], bool]) -> bool:
        """`may_join` is asked of each other operand that has the axes."""
        factors = factors_of(op)
        index = next(index for index, x in enumerate(op.operands) if x in self.axes)
        if factors is None or index >= len(factors.operands):
            return False
        axes = tuple([factors.operands[index][axis] for axis in self.axes[op.operands[index]]])
        if not all(map(factors.passes, axes)):
            return False
        needs: list[Ints | None] = []
        for x, own in zip(op.operands, factors.operands):
            need = tuple([own.index(factor) for factor in axes if factor in own])
            if x in self.axes and self.axes[x] != need:
                return False
            if need and x not in self.axes and (len(need) < len(axes) or not may_join(x, need)):
                return False
            needs.append(need or None)
        self.ops[op] = needs
        self.axes.update(dict.fromkeys(op.results, axes))
        return True

    def is_read_outside(self, x: Value) -> bool:
        return any(user not in self.ops for user, _ in x.uses)

    def build(
        self, op: Op, sizes: Ints, made: dict[Value, Value], joining: Callable[[Value, Ints], Value], b: Builder
    ) -> None:
        """Adds to `made` the results of `op` with these sizes on the axes. `joining` gives other operands so."""

        def operand(x: Value, axes: Ints) -> Value:
            if not is_same_along(x, axes):
                return joining(x, axes)
            shape = with_sizes(shape_of(x), axes, sizes)
            if isinstance(x, Broadcast):
                return b.broadcast(x.operand, shape, x.dims)
            if isinstance(x, Iota):
                return b.iota(tensor_type(shape, x.element), x.dimension)
            return splat_like(x, tensor_type(shape, x.element), b)

        operands = [made.get(x) or operand(x, axes) if axes else x for x, axes in zip(op.operands, self.ops[op])]
        first = op.results[0]
        made.update(zip(op.results, resized(b, op, operands, with_sizes(shape_of(first), self.axes[first], sizes))))


def is_same_along(x: Value, axes: Ints) -> bool:
    if isinstance(x, Broadcast):
        return all(size == 1 for size, axis in zip(x.operand.shape, x.dims) if axis in axes)
    return x.splat is not None or (isinstance(x, Iota) and x.dimension not in axes)


def with_sizes(shape: Sequence[int], axes: Sequence[int], sizes: Sequence[int]) -> Shape:
    new = dict(zip(axes, sizes))
    return tuple([new.get(axis, size) for axis, size in enumerate(shape)])


def resized(b: Builder, op: Op, operands: Sequence[Value], shape: Sequence[int], **fields: Any) -> Sequence[Value]:
    """The results of an op like `op`, whose passed axes have other sizes."""
    factors = op.factors(shape_of)
    assert factors
    return restated(b, op, operands, factors.operands, dict(enumerate(shape)), **fields)


def restated(
    b: Builder, op: Op, operands: Sequence[Value], labels: Sequence[Labels], result: Mapping[Any, int], **fields: Any
) -> Sequence[Value]:
    """The results of an op like `op`, on operands with these labels in place of its passed factors."""
    factors, x = op.factors(shape_of), operands[0] if operands else op
    assert factors
    if isinstance(op, Reshape | DynamicReshape):
        return [b.reshape(x, result.values())]
    if isinstance(op, Transpose | Broadcast):
        return [laid_out(b, x, [label for label in labels[0] if label in result], result)]
    to = Restating(factors, labels, tuple(result), shape_of(x), tuple(result.values()))
    order = op.result_order(to)
    to = to._replace(result=order, shape=[result[label] for label in order])
    if isinstance(op, DynamicSlice | DynamicUpdateSlice) and op.rank:
        tensors, starts = operands[: -op.rank], operands[-op.rank :]
        operands = [*tensors, *to.per_axis(starts, b.splat(0, starts[0].type))]
    made = _like(b, op, operands, to.shape, op.restated(to) | fields)
    return [each if order == tuple(result) else laid_out(b, each, order, result) for each in made.results]


def _like(b: Builder, op: Op, operands: Sequence[Value], shape: Sequence[int], fields: Mapping[str, Any]) -> Op:
    types = [tensor_type(shape, x.element) for x in op.results]
    if isinstance(op, Opaque):
        kept = {name: text for name, text in op.attributes.items() if name != _SIZED_ATTRIBUTE}
        return b.foreign(op.name, operands, types, kept)
    view = Gather if isinstance(op, DynamicGather) else type(op)
    given = dict(zip(op.field_names, op.attrs)) | dict(fields)
    regions = [b.body_of(block) for block in op.regions]
    made: Op = b.op(
        view, operands, types[0] if len(types) == 1 else types, *map(given.get, view.field_names), regions=regions
    )
    return made
