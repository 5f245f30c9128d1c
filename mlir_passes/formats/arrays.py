"""Files of named arrays: safetensors, and NumPy's .npz."""

import os
import re
import zipfile
import zlib

import numpy as np

from mlir_passes.datatypes.elements import Element
from mlir_passes.errors import InputError


def read_arrays(path: str | os.PathLike[str], what: str) -> dict[str, np.ndarray]:
    """The content tells the format. `what` names the arrays in an error."""
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    try:
        with open(path, "rb") as file:
            # A safetensors file starts with the length of a JSON object.
            if file.read(9)[8:] == b"{":
                return load_file(path)
            file.seek(0)
            with np.lib.npyio.NpzFile(file) as archive:
                return {name: np.asarray(array) for name, array in archive.items()}
    except zipfile.BadZipFile:
        reason = "it is neither a safetensors file nor a whole .npz"
    except (OSError, ValueError, TypeError, AttributeError, EOFError, zlib.error, SafetensorError) as error:
        reason = str(error)
    raise InputError(f"cannot read {what} from {os.fspath(path)}: {reason}")


def position_named(name: str) -> int | None:
    """The argument that `arg3` stands for, or `arr_3` as `np.savez` writes it."""
    found = re.fullmatch(r"(?:arg|arr_)([0-9]{1,18})", name)
    return int(found[1]) if found else None


def converted(array: np.ndarray, element: Element) -> np.ndarray | None:
    """Floats are rounded to the type. None if the values are of another kind, or are integers that do not fit."""
    dtype = element.dtype
    if array.dtype == np.dtype(f"V{dtype.itemsize}") and dtype.isbuiltin != 1:
        return array.view(dtype)  # An .npz keeps the bytes of bf16 and its kin, but not their type.
    if array.dtype == dtype:
        return array
    if array.dtype.isbuiltin == 2 or array.dtype.kind in ("biufc" if element.is_complex else "biuf"):
        with np.errstate(all="ignore"):
            fitted = array.astype(dtype)
        if element.is_inexact or fitted.tolist() == array.tolist():
            return fitted
    return None
