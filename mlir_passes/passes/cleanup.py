"""MLIR's clean-up after the rules, for the ops that they cannot see."""

from mlir_passes.bindings.native import merge_common_ops, remove_dead_code
from mlir_passes.ir.graph import Graph


def close_and_clean(graph: Graph) -> bool:
    """Close the graph, and let MLIR merge or drop the ops that are opaque to it. Returns whether any went."""
    blocks = [block.raw for block in graph.live_blocks()]
    is_needed = graph.may_have_dead_ops or _may_have_twins(graph)
    graph.close()
    if not is_needed:
        return False
    lengths = [len(block.operations) for block in blocks]
    if graph.may_have_dead_ops:
        remove_dead_code(graph.root)
    merge_common_ops(graph.root)
    # A block is only erased with an op of an outer one, which is compared first.
    return any(len(block.operations) != length for block, length in zip(blocks, lengths))


def _may_have_twins(graph: Graph) -> bool:
    """Whether MLIR could merge ops that the graph did not: opaque ones, or one in a region with one outside it."""
    for block in graph.live_blocks():
        ops = block.operations[:-1]
        unmerged = [(op.name, frozenset(op.operands)) for op in ops if op.known_as is None and op.name != "func.func"]
        if len(set(unmerged)) < len(unmerged):
            return True
        is_nested = block.owner is not None and block.owner.name != "func.func"
        if is_nested and any(all(value.block is not block for value in op.operands) for op in ops):
            return True
        if block.owner is not None and len(block.owner.regions) > 1 and not block.owner.captures:
            return True
    return False
