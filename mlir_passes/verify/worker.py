"""The main program of the child process. Requests carry all they need, so a new child can take over at any time."""

import faulthandler
import os
import pickle
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from mlir_passes.bindings.host import new_context
from mlir_passes.errors import InputError
from mlir_passes.formats.reading import read_module
from mlir_passes.verify import engines, harness, isolating, noise, resources
from mlir_passes.verify.emitting import clone, ir
from mlir_passes.verify.protocol import CannotRun, Description, Engine, Function, Noise, Sizes


def functions(text: str) -> dict[str, bool]:
    """The name of each function that has a body, and whether it is public."""
    return isolating.functions_of(_parsed(text))


def describe(function: Function) -> Description:
    positive = isolating.positive_arguments(_parsed(function.text), function.name)
    return replace(isolating.describe(_isolated(function), function.name), positive_arguments=positive)


def work(function: Function, sizes: Sizes) -> int:
    return engines.work_of(_static(function, sizes))


def run(
    function: Function, sizes: Sizes, engine: Engine, rounding: Noise | None, arrays: list[np.ndarray]
) -> list[np.ndarray]:
    results = _loaded(function, sizes, engine, rounding)(harness.pack(arrays))
    return harness.unpack(results, _described(function).results)


_context = lru_cache(1)(new_context)
_described = lru_cache(8)(describe)


@lru_cache(4)
def _parsed(text: str) -> Any:
    return read_module(resources.with_resources_inlined(text), allow_unregistered_dialects=True, context=_context())


@lru_cache(8)
def _isolated(function: Function) -> Any:
    return isolating.isolate(_parsed(function.text), function.name)


@lru_cache(16)
def _static(function: Function, sizes: Sizes) -> Any:
    return harness.make_static(_isolated(function), function.name, sizes)


@lru_cache(64)
def _loaded(function: Function, sizes: Sizes, engine: Engine, rounding: Noise | None) -> engines.Run:
    module = clone(_static(function, sizes))
    if rounding:
        noise.inject(module, rounding)
    return engines.load(module, engine)


def _serve() -> None:
    # jaxlib looks for jax when it returns an array, and does as well without it.
    sys.modules["jax"] = None  # type: ignore[assignment]
    # The interpreter prints to standard output, so replies take a descriptor of their own.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    services: dict[str, Callable[..., Any]] = {"functions": functions, "describe": _described, "work": work, "run": run}
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        service, arguments, timeout = pickle.load(sys.stdin.buffer)
        # This watchdog needs no interpreter lock, and ends a hung child even if its parent is gone.
        faulthandler.dump_traceback_later(timeout, exit=True)
        try:
            with _context(), ir.Location.unknown(), np.errstate(all="ignore"):
                reply = services[service](*arguments)
        except (CannotRun, InputError) as error:
            reply = error
        except Exception as error:
            reply = CannotRun(engines.summary(error))
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    _serve()
