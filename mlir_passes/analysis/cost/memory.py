"""The most bytes that temporaries hold at one time, if ops run in the order of the text."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import accumulate

from mlir_passes.analysis.cost.ops import size_in_bytes
from mlir_passes.analysis.cost.subgraph import Estimate
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.control import Call, While
from mlir_passes.ir.ops.movement import DynamicUpdateSlice, Reshape
from mlir_passes.ir.values import Block, Op, Value, values_read

# A chain of fused ops keeps no more buffers than this alive, so that the estimate takes linear time.
_MOST_FUSED = 32


class Peak:
    """Of the program as it stands, or as it would if `absent` ops were gone and some values were replaced."""

    def __init__(self, estimate: Estimate, absent: Collection[Op] = (), replaced: Mapping[Value, Value] = {}) -> None:
        self._estimate, self._absent, self._replaced = estimate, absent, replaced
        self._blocks: dict[Block, int] = {}

    def of_block(self, block: Block) -> int:
        if block not in self._blocks:
            # A recursive call needs nothing more.
            self._blocks[block] = 0
            ops = [op for op in block.operations[:-1] if op not in self._absent]
            self._blocks[block] = self.of_ops(ops, block.returned)
        return self._blocks[block]

    def of_ops(self, ops: Sequence[Op], results: Iterable[Value]) -> int:
        """The buffers of the `results` are not counted."""
        buffers: dict[Value, Sequence[Value]] = {}
        # When each buffer is made, and when it is last read.
        spans: dict[Value, list[int]] = {}

        def buffers_of(values: Iterable[Value]) -> list[Value]:
            return list({each: None for x in values for each in buffers.get(self._replaced.get(x, x), ())})

        for step, op in enumerate(ops):
            read = buffers_of(values_read(op))
            for each in read:
                spans[each][1] = step
            for index, x in enumerate(op.results):
                if isinstance(op, Reshape | Constant) or not self._estimate.is_in_memory(x):
                    buffers[x] = read[-_MOST_FUSED:]
                elif own := _written_over(op, index, buffers_of):
                    buffers[x] = own
                elif x.type.is_plain:
                    buffers[x], spans[x] = [x], [step, step]
        for each in buffers_of(results):
            del spans[each]
        changes = [0] * (len(ops) + 1)
        for x, (first, last) in spans.items():
            changes[first] += size_in_bytes(x)
            changes[last + 1] -= size_in_bytes(x)
        return max((live + self._inside(op) for op, live in zip(ops, accumulate(changes))), default=0)

    def _inside(self, op: Op) -> int:
        body = op.block.graph.function_bodies.get(op.callee) if isinstance(op, Call) else None
        return max(map(self.of_block, [body] if body else op.regions), default=0)


def _written_over(op: Op, index: int, buffers_of: Callable[[Iterable[Value]], list[Value]]) -> list[Value]:
    if not isinstance(op, While | DynamicUpdateSlice | Scatter):
        return []
    found = buffers_of([op.operands[index]])
    return found if len(found) == 1 and found[0].size == op.results[index].size else []
