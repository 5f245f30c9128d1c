"""The whole simplifier: inlining, rules, CSE and dead code, until none of them finds more."""

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from mlir_passes.errors import InputError
from mlir_passes.ir.graph import Graph
from mlir_passes.passes.canonicalize import Canonicalizer
from mlir_passes.passes.cleanup import close_and_clean, merge_common_ops, remove_dead_code
from mlir_passes.passes.functions.inlining import nearly_small_functions
from mlir_passes.passes.functions.signatures import simplify_functions
from mlir_passes.passes.refinement.arg_shapes import fix_arguments
from mlir_passes.passes.selection import chosen_rules, dispatch_for
from mlir_passes.rewrite.driver import Driver
from mlir_passes.rewrite.options import Options
from mlir_passes.tally import Tally


def run_pipeline(root: Any, options: Options) -> Counter[str]:
    """Simplify the ops inside `root`, which must be valid. Returns how often each rule fired."""
    if options.engine != "pdl" and not any(rule.needs_pdl for rule in options.rules):
        return _run(root, Driver(dispatch_for(options), options), options)
    from mlir_passes.rewrite.pdl.engine import PdlDriver
    from mlir_passes.rewrite.pdl.interpreter import where_pdl_runs

    rules = chosen_rules(options)
    if options.arg_shapes:
        # Only jaxlib can refine shapes, and it has no PDL.
        _run(root, Driver(dispatch_for(options), options), options)
        options = replace(options, arg_shapes={})
    with where_pdl_runs(root) as subject:
        return _run(subject, PdlDriver(rules, options), options)


def _run(root: Any, driver: Driver, options: Options) -> Counter[str]:
    tally = options.tally
    with root.context, _garbage_collector_paused(), _deep_regions_refused():
        # Exports repeat themselves, and MLIR removes that far faster than Python can read it.
        _clean(root, tally)
        if _inline(root, tally):
            _clean(root, tally)
        if options.arg_shapes:
            fix_arguments(root, options.arg_shapes, lambda: _clean_and_simplify(root, driver))
        else:
            _simplify(root, driver)
    return driver.fired


def _clean_and_simplify(root: Any, driver: Driver) -> None:
    _clean(root, driver.options.tally)
    _simplify(root, driver)


def _simplify(root: Any, driver: Driver) -> None:
    """`root` must hold no dead op, or MLIR's driver would erase it behind the graph's back."""
    options, tally = driver.options, driver.options.tally
    native = Canonicalizer(not options.layout_sensitive and any(r.group == "tensor" for r in driver.dispatch.rules))
    # A function that turned small only after the rules would cost another round over the whole module.
    while callees := nearly_small_functions(root):
        for callee in callees:
            _apply_rules(callee, driver, native)
        if not _inline(root, tally):
            break
        _clean(root, tally)
    while _apply_rules(root, driver, native) | driver.run_without_graph(root) | native.run(root) | _inline(root, tally):
        _clean(root, tally)


def _clean(root: Any, tally: Tally) -> None:
    with tally.phase("clean-up"):
        merge_common_ops(root)
        remove_dead_code(root)


def _inline(root: Any, tally: Tally) -> bool:
    with tally.phase("functions"):
        return simplify_functions(root)


def _apply_rules(root: Any, driver: Driver, native: Canonicalizer) -> bool:
    """Returns whether MLIR's clean-up found more after the rules, which may let more of them fire."""
    tally = driver.options.tally
    with tally.phase("views"):
        graph = Graph(root, driver.options.layout_sensitive)
    try:
        with tally.phase("rules"):
            driver.run(graph)
        native.inspect(graph)
    except BaseException:
        graph.close()
        raise
    with tally.phase("clean-up"):
        return close_and_clean(graph)


@contextmanager
def _deep_regions_refused() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise InputError("error: regions are nested too deeply to simplify; the limit is about 200 levels") from None


@contextmanager
def _garbage_collector_paused() -> Iterator[None]:
    """The collector would scan the whole graph many times and find nothing."""
    was_enabled = gc.isenabled()
    # If it is off, another thread may be about to turn it back on.
    if was_enabled:
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
