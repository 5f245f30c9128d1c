"""The whole simplifier: inlining, rules, CSE and dead code, until none of them finds more."""

import gc
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from mlir_passes.bindings.host import host_of
from mlir_passes.bindings.native import merge_common_ops, remove_dead_code, remove_dead_functions
from mlir_passes.errors import InputError
from mlir_passes.ir.graph import Graph
from mlir_passes.passes.canonicalize import Canonicalizer
from mlir_passes.passes.cleanup import close_and_clean
from mlir_passes.passes.elided import elided_constants_told_apart
from mlir_passes.passes.functions.inlining import nearly_small_functions
from mlir_passes.passes.functions.signatures import simplify_functions
from mlir_passes.passes.legality import prepare_for, refuse_illegal_ops
from mlir_passes.passes.narrowing import narrow_elements
from mlir_passes.passes.one_kernel import ONE_KERNEL, mark_kernels, unmark_kernels
from mlir_passes.passes.refinement.arg_shapes import fix_arguments
from mlir_passes.passes.schedule import Stage, schedule_for
from mlir_passes.passes.selection import chosen_rules, is_switched_on
from mlir_passes.passes.shardings import Annotations
from mlir_passes.passes.sinking import sink_broadcasts
from mlir_passes.rewrite.driver import Driver
from mlir_passes.rewrite.options import Options

# Each pass leaves a right program, so passes that keep finding more just stop.
_MOST_PASSES = 64


def run_pipeline(root: Any, options: Options) -> Counter[str]:
    """Simplify the ops inside `root`, which must be valid. Returns how often each rule fired."""
    with root.context, _garbage_collector_paused(), _deep_regions_refused(), elided_constants_told_apart(root):
        unmark_kernels(root)
        if options.backend:
            prepare_for(root, options.backend)
        driver = _make_portable_form(root, options)
        if narrow_elements(root, options):
            driver = _make_portable_form(root, replace(options, arg_shapes={}), driver.rewrites)
        if _Pipeline(root, driver).make_back_end_form():
            # What has been respelled or expanded leaves work for every phase.
            driver = _make_portable_form(root, replace(options, arg_shapes={}), driver.rewrites)
            _Pipeline(root, driver).make_back_end_form()
        _Pipeline(root, driver).make_kernels()
        if not options.only and not options.layout_sensitive:
            sink_broadcasts(root, host_of(root).ir)
        # A run that was cut short to find a rule at fault has not come as far as legalizing.
        if options.backend and driver.rewrites != options.max_rewrites:
            refuse_illegal_ops(root, options.backend)
            if is_switched_on(ONE_KERNEL, options):
                mark_kernels(root, options)
    return options.tally.fired


def _make_portable_form(root: Any, options: Options, rewrites: int = 0) -> Driver:
    """Returns the driver for the phases that follow, which have no PDL."""
    annotations, driver = Annotations(root), Driver(replace(options, engine="greedy"))
    driver.rewrites = rewrites
    uses_pdl = options.engine == "pdl" or any(rule.needs_pdl for rule in options.rules)
    # Only jaxlib can refine shapes, and it has no PDL.
    if options.arg_shapes or not uses_pdl:
        _Pipeline(root, driver, annotations).make_portable_form()
    if uses_pdl:
        from mlir_passes.rewrite.pdl.engine import PdlDriver
        from mlir_passes.rewrite.pdl.interpreter import where_pdl_runs

        with where_pdl_runs(root) as subject, subject.context:
            pdl_driver = PdlDriver(chosen_rules(options), replace(options, arg_shapes={}))
            pdl_driver.rewrites = driver.rewrites
            _Pipeline(subject, pdl_driver, annotations).make_portable_form()
        driver.rewrites = pdl_driver.rewrites
    annotations.restore()
    return driver


class _Pipeline:
    def __init__(self, root: Any, driver: Driver, annotations: Annotations | None = None) -> None:
        self.annotations = annotations
        self.root, self.driver, self.options, self.tally = root, driver, driver.options, driver.options.tally
        self.schedule = schedule_for(self.options)

    def make_portable_form(self) -> None:
        # Exports repeat themselves, and MLIR removes that far faster than Python can read it.
        self._clean()
        if self._inline():
            self._clean()
        if self.options.arg_shapes:
            fix_arguments(self.root, self.options.arg_shapes, self._clean_and_simplify)
        else:
            self._simplify()

    def make_back_end_form(self) -> bool:
        """Returns whether anything was tuned or legalized."""
        return self._lead(self.schedule.for_back_end)

    def make_kernels(self) -> None:
        self._lead(self.schedule.last)

    def _lead(self, stage: Stage) -> bool:
        fired = self.tally.fired
        if not stage.leads:
            return False
        before = fired.copy()
        self._apply(self.root, stage, Canonicalizer(False))
        if self.root.name == "builtin.module":
            remove_dead_functions(self.root)
        return any(fired[rule.name] > before[rule.name] for dispatch in stage.leading for rule in dispatch.rules)

    def _clean_and_simplify(self) -> None:
        self._clean()
        self._simplify()

    def _simplify(self) -> None:
        """The program must hold no dead op, or MLIR's driver would erase it behind the graph's back."""
        root, stage = self.root, self.schedule.portable
        has_tensor_rules = any(rule.group == "tensor" for rule in stage.tidying.rules)
        native = Canonicalizer(has_tensor_rules and not self.options.layout_sensitive)
        # A function that turned small only after the rules would cost another round over the whole module.
        for _ in range(_MOST_PASSES):
            callees = nearly_small_functions(root)
            for callee in callees:
                self._apply(callee, replace(stage, leading=()), native)
            if not (callees and self._inline()):
                break
            self._clean()
        for _ in range(_MOST_PASSES):
            found_more = self._apply(root, stage, native) | self.driver.run_without_graph(root) | native.run(root)
            if not found_more | self._inline():
                break
            self._clean()

    def _clean(self) -> None:
        with self.tally.phase("clean-up"):
            merge_common_ops(self.root)
            remove_dead_code(self.root)

    def _inline(self) -> bool:
        with self.tally.phase("functions"):
            return simplify_functions(self.root, self.options.backend is not None)

    def _apply(self, root: Any, stage: Stage, native: Canonicalizer) -> bool:
        """Returns whether MLIR's clean-up found more after the rules, which may let more of them fire."""
        with self.tally.phase("views"):
            graph = Graph(root, self.options.layout_sensitive)
        try:
            with self.tally.phase("rules"):
                if self.annotations:
                    self.annotations.drop_implied(graph)
                self.driver.run(graph, stage.tidying, stage.leading)
            native.inspect(graph)
        except BaseException:
            graph.close()
            raise
        with self.tally.phase("clean-up"):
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
