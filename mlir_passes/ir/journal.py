"""The edits that a rewrite makes to existing ops, recorded so that they can be checked and taken back."""

from collections.abc import Callable, Sequence
from functools import partial

from mlir_passes.datatypes.types import Type
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.values import Block, Op, Value


class Journal:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.clear()

    def clear(self) -> None:
        self.undoing: list[Callable[[], object]] = []
        # Each op that reads another value now, with the old and the new one.
        self.redirected: list[tuple[Op, Value, Value]] = []
        self.restated: list[Op] = []
        self.moved: list[Op] = []
        self.discarded: list[Op] = []

    def set_operand(self, op: Op, index: int, value: Value) -> None:
        old = op.operands[index]
        if old is not value:
            self.undoing.append(partial(self._graph.set_operand, op, index, old))
            self.redirected.append((op, old, value))
            self._graph.set_operand(op, index, value)

    def restate(self, op: Op, type_: Type, attrs: tuple) -> None:
        self.undoing.append(partial(self._graph.restate, op, op.type, op.attrs))
        self.restated.append(op)
        self._graph.restate(op, type_, attrs)

    def move_out(self, block: Block, anchor: Op, ops: Sequence[Op] | None) -> None:
        """Move these ops of `block`, or all but its terminator, to stand before `anchor`."""
        order = block.operations
        moving = order[:-1] if ops is None else ops
        self.undoing.append(partial(self._move_back, order, [op.position for op in order]))
        self.moved += moving
        self._graph.move(moving, anchor)

    def discard(self, op: Op) -> None:
        self.undoing.append(self.discarded.pop)
        self.discarded.append(op)

    def undo(self) -> None:
        for step in reversed(self.undoing):
            step()
        self.clear()

    def _move_back(self, order: list[Op], positions: list) -> None:
        self._graph.move(order[:-1], order[-1])
        for op, position in zip(order, positions):
            op.position = position
