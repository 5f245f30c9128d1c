"""Giving each loop and branch its own copy of the broadcasts that it reads. One from outside would be stored whole."""

from math import prod
from typing import Any

from mlir_passes.bindings.native import operations_named
from mlir_passes.ir.ops.constant import Iota
from mlir_passes.ir.ops.control import Case, If, While
from mlir_passes.ir.ops.movement import BroadcastInDim

_CONTROL_FLOW = (While.name, Case.name, If.name)
# Fewer elements stay in the nearest cache.
_FEWEST_ELEMENTS = 1024


def sink_broadcasts(root: Any, ir: Any) -> None:
    """It comes last, since merging equal ops would undo it."""
    if not operations_named(root, *_CONTROL_FLOW):
        return
    for op in reversed(operations_named(root, BroadcastInDim.name, Iota.name)):
        value, home = op.result, op.block
        size = prod(value.type.shape)
        if size < _FEWEST_ELEMENTS or any(prod(x.type.shape) == size for x in op.operands):
            continue
        copies: dict[Any, Any] = {}
        for use in list(value.uses):
            user = use.owner.operation
            if user.block != home and user.parent.name in _CONTROL_FLOW:
                if user.block not in copies:
                    copies[user.block] = op.clone(ir.InsertionPoint.at_block_begin(user.block))
                user.operands[use.operand_number] = copies[user.block].result
        if copies and not any(True for _ in value.uses):
            op.erase()
