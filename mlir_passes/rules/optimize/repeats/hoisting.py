"""Moving whole layers from after an op that copies rows to before it."""

from heapq import heappop, heappush
from typing import Any

from mlir_passes.analysis.cost.ops import TRANSCENDENTAL
from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.attributes import Ints
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.combining import Reduction
from mlir_passes.ir.ops.elementwise import Elementwise, Select
from mlir_passes.ir.ops.movement import BroadcastInDim, Gather, Reshape, Slice, Transpose
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import splat_like
from mlir_passes.rules.optimize.repeats.copies import Copying, copying_of, resized
from mlir_passes.rules.optimize.repeats.row_wise import links_of

group("repeats", OPTIMIZE)

_MOST_OPS, _MOST_USERS = 256, 16
_COSTLY = (DotGeneral, Convolution, Reduction, *TRANSCENDENTAL)
_MOVEMENT = (BroadcastInDim, Reshape, Slice, Transpose)


@rule("work-before-copies")
def work_before_copies(op: Gather | Select | Reshape | BroadcastInDim, b: Builder) -> Outcome:
    """f(repeat(x)) -> repeat(f(x)), and so for a broadcast, a tile or a gather that enlarges, for any row-wise ops f"""
    if not 0 < op.use_count <= _MOST_USERS or (type(op) is BroadcastInDim and isinstance(op.uses[0][0], Elementwise)):
        return None
    if not (found := copying_of(op)):
        return None
    if shardings_of(b.graph):
        return Decline("the program is sharded, and the copies may lie on other devices")
    region = _Region(op, *found)
    if not any(isinstance(each, _COSTLY) for each in region.ops):
        return Decline("no costly op treats the copies alike")
    return Cheapest(lambda: region.hoisted(b))


class _Region:
    """The ops whose results are copies, made in one way."""

    def __init__(self, source: Op, copying: Copying, axes: Ints) -> None:
        self.copying = copying
        # The axes along which each value holds copies.
        self.axes: dict[Value, Ints] = {source: axes}
        # In the order of the program, each with the axes of its operands that run along the copies.
        self.ops: dict[Op, list[Ints | None]] = {}
        waiting: list[Any] = []
        seen, last = {source}, source
        while len(seen) < _MOST_OPS:
            for user in last.users if last in self.axes and last.use_count <= _MOST_USERS else ():
                if user not in seen and user.block is source.block:
                    seen.add(user)
                    heappush(waiting, (user.position, user))
            if not waiting:
                break
            last = heappop(waiting)[1]
            self._consider(last)
        for op in reversed(list(self.ops)):
            if isinstance(op, _MOVEMENT) and not any(user in self.ops for user, _ in op.uses):
                del self.ops[op]

    def _consider(self, op: Op) -> None:
        links = links_of(op)
        if links is None:
            return
        link, own = next((link, self.axes[x]) for x, link in zip(op.operands, links) if x in self.axes)
        if not all(axis in link for axis in own):
            return
        axes, needs = tuple([link[axis] for axis in own]), list[Ints | None]()
        for x, link in zip(op.operands, links):
            back = {result: axis for axis, result in link.items() if result in axes}
            need = tuple([back[axis] for axis in axes]) if len(back) == len(axes) else None
            if (back or x in self.axes) and not (need and self._has_original(x, need)):
                return
            needs.append(need)
        self.axes[op], self.ops[op] = axes, needs

    def _has_original(self, x: Value, axes: Ints) -> bool:
        if x in self.axes:
            return self.axes[x] == axes
        return _is_same_along(x, axes) or copying_of(x) == (self.copying, axes)

    def hoisted(self, b: Builder) -> dict[Value, Value]:
        originals: dict[Value, Value] = {}
        replacements: dict[Value, Value] = {}
        for op, needs in self.ops.items():
            with b.before(op):
                operands = [
                    originals.get(x) or self._original(x, axes, b) if axes else x for x, axes in zip(op.operands, needs)
                ]
                axes, sizes = self.axes[op], self.copying.sizes
                fields = (
                    {"limits": resized(op.limits, axes, sizes), "strides": resized(op.strides, axes, (1,) * len(axes))}
                    if isinstance(op, Slice)
                    else {}
                )
                originals[op] = b.like(op, operands, resized(op.shape, axes, sizes), **fields)
                if not all(user in self.ops for user, _ in op.uses):
                    replacements[op] = self.copying.copied(originals[op], axes, b)
        return replacements

    def _original(self, x: Value, axes: Ints, b: Builder) -> Value:
        if not _is_same_along(x, axes):
            return self.copying.original(x, axes, b)
        shape = resized(x.shape, axes, self.copying.sizes)
        return (
            b.like(x, x.operands, shape)
            if isinstance(x, BroadcastInDim)
            else splat_like(x, tensor_type(shape, x.element), b)
        )


def _is_same_along(x: Value, axes: Ints) -> bool:
    if isinstance(x, BroadcastInDim):
        return all(size == 1 for size, axis in zip(x.operand.shape, x.dims) if axis in axes)
    return x.splat is not None
