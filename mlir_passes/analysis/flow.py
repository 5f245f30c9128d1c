"""What a value is computed from, through loops, regions and calls."""

from collections.abc import Iterable, Iterator

from mlir_passes.ir.loading import Loader
from mlir_passes.ir.ops.control import Call, While
from mlir_passes.ir.values import Argument, Block, Op, Result, Value, producer_of


class Flow:
    def __init__(self, graph: Loader, ops: Iterable[Op]) -> None:
        self._bodies = graph.function_bodies
        # The calls of each function. Those under None are of functions that are out of sight.
        self.calls: dict[Block | None, list[Op]] = {}
        for op in ops:
            if isinstance(op, Call):
                self.calls.setdefault(self._bodies.get(op.callee), []).append(op)

    def sources(self, x: Value) -> Iterator[Value]:
        index = x.index if isinstance(x, Argument | Result) else 0
        op = x.block.owner if isinstance(x, Argument) else producer_of(x)
        if isinstance(op, While):
            yield from (op.operands[index], op.body.returned[index])
        elif isinstance(x, Argument):
            yield from (call.operands[index] for call in self.calls.get(x.block, ()))
            yield from op.operands if op else ()
        elif isinstance(op, Call) and op.callee in self._bodies:
            yield from self._bodies[op.callee].returned[index : index + 1]
        elif op is not None:
            yield from op.operands
            yield from (value for block in op.regions for value in block.returned)
