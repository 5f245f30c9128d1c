"""What a value is computed from, through loops, regions and calls."""

from collections.abc import Iterable, Sequence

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

    def sources(self, x: Value) -> Sequence[Value]:
        if isinstance(x, Op) and not x.regions and type(x) is not Call:
            return x.operands
        index = x.index if isinstance(x, Argument | Result) else 0
        op = x.block.owner if isinstance(x, Argument) else producer_of(x)
        if isinstance(op, While):
            return op.operands[index], op.body.returned[index]
        if isinstance(x, Argument):
            return [*(call.operands[index] for call in self.calls.get(x.block, ())), *(op.operands if op else ())]
        if isinstance(op, Call) and op.callee in self._bodies:
            return self._bodies[op.callee].returned[index : index + 1]
        return [*op.operands, *(value for block in op.regions for value in block.returned)] if op else ()
