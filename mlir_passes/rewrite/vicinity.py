"""The ops that may match a rule anew after some rewrites, so that a large function is not swept whole each time."""

from collections.abc import Iterable

from mlir_passes.ir.graph import Graph
from mlir_passes.ir.values import Block, Op, Value, producer_of

# In steps from an op to an operand or a user.
_REACH = 4
# A block with no more ops is taken whole, since some rules look further than any reach.
_SMALL_BLOCK = 400
# A value with more users, such as a mask or a learning rate, does not make them near to each other.
_MOST_USERS = 16


def ops_near(touched: Iterable[Value], graph: Graph) -> list[Op]:
    """In the order of the text."""
    border = {x for x in touched if x.is_alive}
    found: set[Value] = set(border)
    for step in range(_REACH):
        border = {y for x in border for y in _neighbours(x, is_touched=not step)} - found
        found |= border
    blocks: set[Block] = set()
    for block in {x.block for x in found}:
        while block not in blocks:
            blocks.add(block)
            if block.owner is not None:
                found.add(block.owner)
                block = block.owner.block
    whole = {block for block in blocks if len(block.members) <= _SMALL_BLOCK}
    return [op for op in graph.live_ops() if op in found or op.block in whole]


def _neighbours(x: Value, is_touched: bool) -> list[Value]:
    found: list[Value] = []
    if x.use_count <= _MOST_USERS or (is_touched and not x.is_constant):
        found += [user for user, _ in x.uses]
    if isinstance(x, Op):
        found += x.operands
        found += x.several_results or ()
    elif producer := producer_of(x):
        found.append(producer)
    return found
