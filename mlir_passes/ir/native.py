"""MLIR's own greedy driver and clean-up, as the pipeline uses them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from mlir_passes.ir.graph import Graph
from mlir_passes.ir.host import host_of


def run_greedy_driver(root: Any, op_names: Iterable[str], callback: Callable[[Any, Any], bool] | None) -> None:
    """One sweep: erase dead ops, and call `callback(op, rewriter)` on those of the given names.

    The callback returns False if it has changed something. The driver then calls it again on the ops nearby.
    """
    rewrite, context = host_of(root).rewrite, root.context
    patterns = rewrite.RewritePatternSet(context)
    for name in op_names:
        patterns.add(name, callback)
    sweep_with(root, patterns.freeze())


def sweep_with(root: Any, frozen_patterns: Any) -> None:
    rewrite = host_of(root).rewrite
    config = rewrite.GreedyRewriteConfig()
    config.use_top_down_traversal = True
    config.max_iterations = 1
    # Each of these edits the IR without telling Python.
    config.enable_folding = config.enable_constant_cse = False
    config.region_simplification_level = rewrite.GreedySimplifyRegionLevel.DISABLED
    # The driver raises if its last sweep changed anything.
    with suppress(RuntimeError):
        rewrite.apply_patterns_and_fold_greedily(root, frozen_patterns, config)


def remove_dead_code(root: Any) -> None:
    run_greedy_driver(root, (), None)


def remove_dead_functions(module: Any) -> None:
    if len(module.regions[0].blocks[0].operations) > 1:
        host_of(module).run_passes(module, "symbol-dce")


def merge_common_ops(root: Any) -> None:
    host_of(root).run_passes(root, "cse")


def canonicalize(root: Any) -> None:
    host_of(root).run_passes(root, "canonicalize{region-simplify=disabled}")


def canonicalized_names(root: Any) -> list[str]:
    """The names of the `operations_in` it that `canonicalize` would leave."""
    copy = root.clone(False).operation
    canonicalize(copy)
    return [operation.name for operation in operations_in(copy)]


def operations_in(root: Any) -> list[Any]:
    """`root` and the ops inside it, at any depth."""
    advance, found = host_of(root).ir.WalkResult.ADVANCE, []

    def visit(operation: Any) -> Any:
        found.append(operation.operation)
        return advance

    root.walk(visit)
    return found


def has_foreign_attributes(operation: Any) -> bool:
    """Whether it carries an attribute of another dialect, such as a sharding."""
    return any("." in name for name in operation.attributes.keys())  # noqa: SIM118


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


def verification_error(operation: Any) -> str | None:
    """What MLIR's verifier finds wrong with an op and the ops inside it."""
    try:
        operation.verify()
    except host_of(operation).ir.MLIRError as error:
        found = error.error_diagnostics
        return found[0].message if found else error.message
    return None
