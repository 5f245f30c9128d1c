"""A function that `jit` has simplified with options of its own keeps them inside a program that has others."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from jaxlib.mlir import ir

from mlir_passes.bindings.native import remove_dead_functions
from mlir_passes.jax.modules import functions_in

# It is in the module, so that JAX's persistent cache sees it too.
_MARK = "mlir_passes.options"


def mark(functions: Iterable[Any], fingerprint: str) -> None:
    for function in functions:
        if _MARK not in function.attributes:
            function.attributes[_MARK] = ir.StringAttr.get(fingerprint, function.context)


@contextmanager
def respected(module: Any, fingerprint: str) -> Iterator[Callable[[Any], None]]:
    """Meanwhile, each function that was marked for other options is only declared, so no rule can look into it.

    Yields what defines them again, for copies of the module.
    """
    aside = ir.Module.create(module.operation.location)
    for function in functions_in(module).values():
        if _MARK not in function.attributes:
            continue
        if function.attributes[_MARK].value == fingerprint:
            del function.attributes[_MARK]
            continue
        header = {name: function.attributes[name] for name in ("sym_name", "sym_visibility", "function_type")}
        place = ir.InsertionPoint(function)
        ir.Operation.create("func.func", attributes=header, regions=1, loc=function.location, ip=place)
        aside.body.append(function)
    yield partial(_define, aside)
    _define(aside, module)


def _define(aside: Any, module: Any) -> None:
    declarations = functions_in(module)
    if functions := functions_in(aside):
        for name, function in functions.items():
            if name in declarations:
                declarations[name].erase()
            function.clone(ir.InsertionPoint(module.operation.regions[0].blocks[0]))
        remove_dead_functions(module.operation)


def remove_marks(module: Any) -> None:
    for function in functions_in(module).values():
        if _MARK in function.attributes:
            del function.attributes[_MARK]
