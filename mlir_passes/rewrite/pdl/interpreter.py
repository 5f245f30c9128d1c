"""MLIR's PDL interpreter, and lending it to a module whose bindings lack it."""

import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from mlir_passes.bindings.host import IREE, host_of, new_context
from mlir_passes.bindings.native import sweep_with
from mlir_passes.errors import OptionError
from mlir_passes.formats.reading import copy_into

# Each takes the values that its pattern passes. A rewrite takes the driver's rewriter first.
Constraint = Callable[[list[Any]], bool]
Rewrite = Callable[[Any, list[Any]], None]


class Interpreter:
    """PDL patterns, compiled for the ops under `root`, with the Python functions that they call."""

    def __init__(
        self, root: Any, text: str, constraints: Mapping[str, Constraint], rewrites: Mapping[str, Rewrite]
    ) -> None:
        self._root, host = root, host_of(root)
        self._constraints, self._rewrites = constraints, rewrites
        # An exception must not unwind through MLIR, which is built without them. After one, nothing matches.
        self._failures: list[BaseException] = []
        module = host.ir.Module.parse(text, root.context)
        patterns = host.rewrite.PDLModule(module)
        # The patterns now own the module, and Python would free it a second time.
        module._clear_mlir_module()
        # The collector cannot see what the patterns hold, so a circle through them would never be freed.
        proxy = weakref.proxy(self)
        for name in constraints:
            patterns.register_constraint_function(name, partial(Interpreter._fails, proxy, name))
        for name in rewrites:
            patterns.register_rewrite_function(name, partial(Interpreter._rewrite, proxy, name))
        self._frozen = patterns.freeze()

    def sweep(self) -> None:
        sweep_with(self._root, self._frozen)
        if self._failures:
            raise self._failures.pop()

    def _fails(self, name: str, _rewriter: Any, _results: Any, values: list[Any]) -> bool:
        try:
            return bool(self._failures) or not self._constraints[name](values)
        except BaseException as failure:
            self._failures.append(failure)
            return True

    def _rewrite(self, name: str, rewriter: Any, _results: Any, values: list[Any]) -> None:
        try:
            self._rewrites[name](rewriter, values)
        except BaseException as failure:
            self._failures.append(failure)


def new_pdl_context() -> Any:
    context = new_context(IREE)
    # Ops of dialects that only jaxlib knows, such as Shardy's, pass through in generic form.
    context.allow_unregistered_dialects = True
    return context


@contextmanager
def where_pdl_runs(module: Any) -> Iterator[Any]:
    """`module` itself if its bindings have PDL. Otherwise a copy in IREE's, which replaces it if all goes well."""
    if module.context.is_registered_operation("pdl.pattern"):
        yield module
        return
    if module.name != "builtin.module":
        raise OptionError(f"these bindings have no PDL, so it runs only on a whole module and not on a {module.name}")
    copy = copy_into(new_pdl_context(), module, generic=True)
    yield copy.operation
    result = copy_into(module.context, copy, generic=True)
    body = module.regions[0].blocks[0]
    for view in reversed(list(body.operations)):
        view.operation.erase()
    for view in list(result.body.operations):
        body.append(view.operation)
    for name in list(module.attributes.keys()):
        del module.attributes[name]
    for name, attribute in result.operation.attributes.items():
        module.attributes[name] = attribute
