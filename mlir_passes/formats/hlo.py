"""Reading XLA's HLO text, through jaxlib's importer."""

import re
from importlib import import_module

from mlir_passes.bindings import diagnostics
from mlir_passes.errors import InputError
from mlir_passes.formats import limits, reading

_SYNTAX_ERROR = re.compile(r"was parsing (\d+:\d+): error: (.*)")


def hlo_to_bytecode(data: bytes, name: str) -> bytes:
    """The program as MLIR bytecode, with its layouts as attributes."""
    if data.startswith(reading.BYTECODE_MAGIC):
        raise InputError(f"{name}: error: the input is MLIR bytecode, not HLO text")
    if not data.strip():
        raise InputError(f"{name}: error: the input is empty")
    reading.check_head(data[: reading.HEAD_SIZE], name)
    limits.check_nesting(data, name)
    parser, runtime = import_module("jaxlib._hlo"), import_module("jaxlib._jax")
    try:
        module = parser.hlo_module_from_text(data.decode("utf-8-sig", errors="replace"))
        return runtime.mlir.hlo_to_stablehlo(module.as_serialized_hlo_module_proto())
    except RuntimeError as error:
        # The parser tries several readings of a line, and reports on each.
        found = _SYNTAX_ERROR.findall(str(error))[:3]
        lines = [f"{name}:{position}: error: {diagnostics.shorten(message)}" for position, message in found]
        raise InputError("\n".join(lines) or f"{name}: error: {diagnostics.shorten(str(error))}") from None
