"""A program under test."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from mlir_passes.bindings.host import new_context

Shapes = tuple[tuple[int, ...], ...]
# A new context costs more than a small program.
shared_context = cache(new_context)


@dataclass(frozen=True)
class Program:
    text: str
    """Functions with no module around them. The only public one is @main."""
    shapes: tuple[Shapes, ...] = ()
    """If @main has dynamic arguments, shapes for all its arguments that it is known to allow, one set for each run."""
    alone: bool = False
    """Whether it needs the care of `compare`, such as tame trip counts or XLA, and so cannot run in a batch."""


def printed(module: Any, *, generic: bool = False) -> str:
    return "".join(
        f"{op.operation.get_asm(use_local_scope=True, print_generic_op_form=generic, assume_verified=True)}\n"
        for op in module.body
    )
