"""Which parts of a loop's state matter, through the loops and branches inside it."""

from mlir_passes.ir.graph import Pin
from mlir_passes.ir.ops.control import ControlFlow, While
from mlir_passes.ir.values import Argument, Block, Op, Result, Value


def is_used(value: Value) -> bool:
    return value.use_count > 1 or (value.use_count == 1 and not isinstance(value.uses[0][0], Pin))


def live_state(loop: While) -> set[int]:
    """The indices of the state on which a used result, the condition or an effect depends."""
    needed = [result for result in loop.results if is_used(result)] + loop.cond.returned
    inside: set[Block] = set()
    for block in loop.regions:
        _add_effects(block, inside, needed)
    states: set[int] = set()
    seen: set[Value] = set()
    while needed and len(states) < len(loop.operands):
        value = needed.pop()
        if value in seen:
            continue
        seen.add(value)
        op, index = _origin(value)
        if op is loop:
            states.add(index)
            needed.append(loop.body.returned[index])
        elif value.block not in inside:
            continue
        elif isinstance(op, While):
            needed += (op.operands[index], op.body.returned[index], op.cond.returned[0])
        elif isinstance(op, ControlFlow):
            needed += (*op.operands, *(branch.returned[index] for branch in op.regions))
        elif op is not value:
            needed.append(op)
        else:
            needed += op.operands
            for block in op.regions:
                needed += block.returned
    return states


def _origin(value: Value) -> tuple[Op, int]:
    """The op whose result or region argument the value is, and its index there."""
    if isinstance(value, Op):
        return value, 0
    assert isinstance(value, Argument | Result)
    owner = value.owner if isinstance(value, Result) else value.block.owner
    return owner, value.index  # type: ignore[return-value]


def _add_effects(block: Block, inside: set[Block], needed: list[Value]) -> bool:
    """Note the blocks within `block`, and what its effects read and depend on. Returns whether it has any."""
    inside.add(block)
    found = False
    for op in block.operations:
        if op.is_pure and not op.regions:
            continue
        nested = [_add_effects(region, inside, needed) for region in op.regions]
        if op.is_pure and not any(nested):
            continue
        found = True
        if isinstance(op, While):
            needed += op.cond.returned
        else:
            needed += op.operands if isinstance(op, ControlFlow) else [op]
    return found
