"""The arguments that the user gives."""

import os
import re
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mlir_passes.errors import InputError
from mlir_passes.verify.protocol import Port, element_of

Inputs = str | os.PathLike[str] | Mapping[str, Any] | Sequence[Any]


def read_inputs(inputs: Inputs, ports: Sequence[Port], replicas: int) -> dict[int, np.ndarray]:
    """The user's arrays by argument position, checked against the arguments and converted to their types.

    With several replicas each array has a first axis for them, or else is the same on all.
    """
    if isinstance(inputs, str | os.PathLike):
        inputs = _read_npz(inputs)
    named = inputs if isinstance(inputs, Mapping) else {f"arg{i}": array for i, array in enumerate(inputs)}
    arrays = {}
    for name, array in named.items():
        found = re.fullmatch(r"(?:arg|arr_)(\d+)", str(name))
        if not found or int(found[1]) >= len(ports):
            raise InputError(f"input {name!r} names no argument: there are {len(ports)}, called arg0, arg1 and so on")
        if int(found[1]) in arrays:
            raise InputError(f"input {name!r} is the second one for its argument")
        array, port = np.asarray(array), ports[int(found[1])]
        if replicas > 1:
            array = np.stack([array] * replicas) if port.admits(array.shape) else array
            port = Port((replicas, *port.shape), port.dtype)
        arrays[int(found[1])] = _fitted(name, array, port)
    return arrays


def _read_npz(path: str | os.PathLike[str]) -> dict[str, np.ndarray]:
    try:
        with open(path, "rb") as file, np.lib.npyio.NpzFile(file) as archive:
            return dict(archive)
    except (OSError, ValueError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"cannot read inputs from {os.fspath(path)}: {error}") from None


def _fitted(name: str, array: np.ndarray, port: Port) -> np.ndarray:
    if not port.admits(array.shape):
        raise InputError(f"input {name!r} has shape {array.shape}, but its argument is {port}")
    if array.dtype == np.dtype(f"V{port.dtype.itemsize}") and port.dtype.isbuiltin != 1:
        return array.view(port.dtype)  # An .npz keeps the bytes of bf16 and its kin, but not their type.
    if array.dtype.isbuiltin == 2 or array.dtype.kind in ("biufc" if port.dtype.kind == "c" else "biuf"):
        fitted = array.astype(port.dtype)
        if element_of(port.dtype).is_inexact or fitted.tolist() == array.tolist():
            return fitted
    raise InputError(f"input {name!r} holds {array.dtype} values that do not fit its argument, which is {port}")
