"""What every recognized pattern has."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mlir_passes.analysis.structure.placement import Placed, step_up, whole
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.ir.values import Op, Value


@dataclass(frozen=True, kw_only=True)
class Match:
    """`root` is a function of `operands` alone, which `pattern` and `attributes` describe."""

    pattern: str
    root: Op

    @property
    def operands(self) -> list[Value]:
        raise NotImplementedError

    @property
    def attributes(self) -> dict[str, Any]:
        return {}

    @cached_property
    def inputs(self) -> set[Value]:
        """The operands, and what they are rearranged from, which a reduction may read instead."""
        found = set()
        for x in self.operands:
            placed: Placed | None = whole(x)
            while placed:
                found.add(placed.value)
                placed = step_up(placed)
        return found

    @cached_property
    def ops(self) -> list[Op]:
        """From the inputs to the root, each after those that it reads."""
        found: dict[Op, None] = {}

        def visit(x: Value) -> None:
            if isinstance(x, Op) and x not in self.inputs and x not in found:
                for operand in x.operands:
                    visit(operand)
                found[x] = None

        visit(self.root)
        return list(found)

    @property
    def reads_only_operands(self) -> bool:
        return {*self.ops, *self.operands}.issuperset(x for op in self.ops for x in op.operands)

    @property
    def is_private(self) -> bool:
        """Whether nothing else needs what it computes on the way, so that replacing it repeats no work."""
        inside, free = set(self.ops), set(self.inputs)
        for op in self.ops[:-1]:
            if not op.operands or (isinstance(op, BroadcastInDim | Reshape | Transpose) and op.operand in free):
                free.add(op)
            elif op.block is not self.root.block or not inside.issuperset(op.users):
                return False
        return True
