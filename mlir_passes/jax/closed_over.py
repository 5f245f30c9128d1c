"""Arrays that a function closes over. From 0.12 on JAX passes them as arguments, on which nothing can be folded."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from hashlib import sha256
from typing import Any

import jax
import numpy as np
from jax.interpreters import mlir
from jaxlib.mlir import ir

from mlir_passes.bindings.native import operations_named
from mlir_passes.jax.modules import ENTRY, functions_in

# In the order of the arguments that JAX has made of them. None stands for one that is to stay an argument.
Arrays = Sequence[Any]


def within_limit(arrays: Arrays, limit: int) -> Arrays:
    """A constant is a copy, so only the smallest are taken, up to `limit` bytes in all."""
    taken = set()
    for array in sorted({id(x): x for x in arrays if _can_be_constant(x)}.values(), key=lambda x: x.nbytes):
        limit -= array.nbytes
        if limit >= 0:
            taken.add(id(array))
    return [array if id(array) in taken else None for array in arrays]


def digest(arrays: Arrays) -> str:
    found = sha256()
    for index, array in enumerate(arrays):
        if array is not None:
            found.update(b"%d:" % index)
            found.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    return found.hexdigest()


@contextmanager
def as_constants(module: Any, arrays: Arrays) -> Iterator[Callable[[Any], None]]:
    """Meanwhile the arrays are constants. Any that is left unchanged is an argument again, so XLA does not copy it.

    Yields what does the latter, for copies of the module.
    """
    positions = _embed(functions_in(module)[ENTRY], arrays) if any(x is not None for x in arrays) else {}
    yield partial(_restore, positions)
    _restore(positions, module)


def _restore(positions: dict[Any, int], module: Any) -> None:
    if positions:
        entry = functions_in(module)[ENTRY]
        for constant in operations_named(entry, "stablehlo.constant"):
            position = positions.get(_data_of(constant))
            if position is not None and _sees_arguments(constant):
                constant.result.replace_all_uses_with(entry.regions[0].blocks[0].arguments[position])
                constant.erase()


def _can_be_constant(array: Any) -> bool:
    """A constant is whole on every device, and keys are no plain data."""
    if jax.dtypes.issubdtype(array.dtype, jax.dtypes.extended):
        return False
    if not isinstance(array, jax.Array):
        return True
    return not array.is_deleted() and array.is_fully_replicated and array.sharding.memory_kind != "pinned_host"


def _embed(function: Any, arrays: Arrays) -> dict[Any, int]:
    """Returns the position of the argument that each constant's data stands for."""
    block, positions = function.regions[0].blocks[0], {}
    marked = [position for position, notes in enumerate(function.attributes["arg_attrs"]) if "jax.const" in notes]
    with function.context, function.location, ir.InsertionPoint.at_block_begin(block):
        for position, array in zip(marked, arrays, strict=True):
            if array is not None:
                argument = block.arguments[position]
                constant = mlir.ir_constant(np.asarray(array, order="C"))
                argument.replace_all_uses_with(constant)
                if (data := _data_of(constant.owner)) is not None and not data.is_splat:
                    positions[data] = position
    return positions


def _data_of(constant: Any) -> Any:
    """None for complex numbers, whose attribute the bindings cannot give."""
    is_complex = isinstance(constant.result.type.element_type, ir.ComplexType)
    return None if is_complex else constant.attributes["value"]


def _sees_arguments(op: Any) -> bool:
    """The regions of StableHLO's loops and branches may use what is defined around them."""
    while (op := op.parent.operation).name != "func.func":
        if op.name not in ("stablehlo.while", "stablehlo.case", "stablehlo.if"):
            return False
    return True
