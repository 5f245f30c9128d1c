"""The arguments that the user gives."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mlir_passes.errors import InputError
from mlir_passes.formats.arrays import converted, position_named, read_arrays
from mlir_passes.verify.protocol import Port, element_of

Inputs = str | os.PathLike[str] | Mapping[str, Any] | Sequence[Any]


def read_inputs(inputs: Inputs, ports: Sequence[Port], replicas: int) -> dict[int, np.ndarray]:
    """The user's arrays by argument position, checked against the arguments and converted to their types.

    With several replicas each array has a first axis for them, or else is the same on all.
    """
    if isinstance(inputs, str | os.PathLike):
        inputs = read_arrays(inputs, "inputs")
    named = inputs if isinstance(inputs, Mapping) else {f"arg{i}": array for i, array in enumerate(inputs)}
    arrays = {}
    for name, array in named.items():
        position = position_named(str(name))
        if position is None or position >= len(ports):
            raise InputError(f"input {name!r} names no argument: there are {len(ports)}, called arg0, arg1 and so on")
        if position in arrays:
            raise InputError(f"input {name!r} is the second one for its argument")
        array, port = np.asarray(array), ports[position]
        if replicas > 1:
            array = np.stack([array] * replicas) if port.admits(array.shape) else array
            port = Port((replicas, *port.shape), port.dtype)
        arrays[position] = _fitted(name, array, port)
    return arrays


def _fitted(name: str, array: np.ndarray, port: Port) -> np.ndarray:
    if not port.admits(array.shape):
        raise InputError(f"input {name!r} has shape {array.shape}, but its argument is {port}")
    fitted = converted(array, element_of(port.dtype))
    if fitted is None:
        raise InputError(f"input {name!r} holds {array.dtype} values that do not fit its argument, which is {port}")
    return fitted
