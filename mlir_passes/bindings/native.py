"""MLIR's own greedy driver and clean-up, as the pipeline uses them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from mlir_passes.bindings.host import host_of

_MARK = "mlir_passes.distinct"
_BARRIER = "stablehlo.optimization_barrier"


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
    """Each op that must stay apart from its equals wears a mark of its own meanwhile."""
    host = host_of(root)
    distinct = _distinct_ops(root)
    for number, operation in enumerate(distinct):
        operation.attributes[_MARK] = host.ir.StringAttr.get(str(number), root.context)
    host.run_passes(root, "cse")
    # CSE erases the unused ones.
    for operation in _distinct_ops(root) if distinct else ():
        del operation.attributes[_MARK]


def _distinct_ops(root: Any) -> list[Any]:
    """MLIR takes these for pure: barriers, which keep equal work apart, and calls that make or use a buffer."""
    return [
        operation
        for operation in operations_named(root, _BARRIER, "stablehlo.custom_call")
        if operation.name == _BARRIER
        or any("memref<" in str(x.type) for x in (*operation.results, *operation.operands))
    ]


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


def operations_named(root: Any, *names: str) -> list[Any]:
    """Those inside `root`. As patterns that never match, the other ops cost no call into Python."""
    rewrite, found = host_of(root).rewrite, []

    def note(operation: Any, _: Any) -> bool:
        found.append(operation.operation)
        return True

    patterns = rewrite.RewritePatternSet(root.context)
    for name in names:
        patterns.add(name, note)
    rewrite.walk_and_apply_patterns(root, patterns.freeze())
    return found


def text_of(operation: Any, **options: Any) -> str:
    """The op in the generic syntax, without its regions or the names of its operands."""
    # To print it where it stands takes time in the size of its function.
    copy = operation.clone(False).operation
    text = copy.get_asm(
        print_generic_op_form=True, use_local_scope=True, assume_verified=True, skip_regions=True, **options
    )
    copy.erase()
    return text


def has_foreign_attributes(operation: Any) -> bool:
    """Whether it carries an attribute of another dialect, such as a sharding."""
    return any("." in name for name in operation.attributes.keys())  # noqa: SIM118


def verification_error(operation: Any) -> str | None:
    """What MLIR's verifier finds wrong with an op and the ops inside it."""
    try:
        operation.verify()
    except host_of(operation).ir.MLIRError as error:
        found = error.error_diagnostics
        return found[0].message if found else error.message
    return None
