"""A trial must have none of a program's effects. JAX's callbacks are numbered, so stand-ins can take their place."""

import re
from collections.abc import Callable
from typing import Any

from mlir_passes.verify.emitting import call_target, is_token, ops_in
from mlir_passes.verify.protocol import CannotRun

NEEDS_CALLBACK = "it needs the result of a callback into Python"
_CALLBACK = re.compile(r"xla_ffi_(partitioned_)?python_[cg]pu_callback")
_HARMLESS = ("shape_assertion",)


def stand_in_callbacks(module: Any) -> list[Callable[..., Any]]:
    """One that gives no value does nothing. Any other fails the run, if it is ever reached."""
    stand_ins: dict[int, Callable[..., Any]] = {}
    for op in ops_in(module):
        target = call_target(op)
        if target is None or target in _HARMLESS:
            continue
        if _CALLBACK.fullmatch(target) and "mhlo.backend_config" in op.attributes:
            index = op.attributes["mhlo.backend_config"]["index"].value
            gives_values = not all(is_token(result.type) for result in op.results)
            stand_ins[index] = _refuse if gives_values else _pass_token if len(op.results) else _do_nothing
        # An older callback holds an address in another process.
        elif "callback" in target or ("has_side_effect" in op.attributes and op.attributes["has_side_effect"].value):
            raise CannotRun(f"the custom call {target} has effects")
    return [stand_ins.get(index, _refuse) for index in range(max(stand_ins, default=-1) + 1)]


def _do_nothing(*_: Any) -> tuple[()]:
    return ()


def _pass_token(token: Any, *_: Any) -> tuple[Any]:
    return (token,)


def _refuse(*_: Any) -> None:
    raise CannotRun(NEEDS_CALLBACK)
