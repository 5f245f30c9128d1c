"""Reading XLA's HLO text, through jaxlib's importer."""

import re

from mlir_passes.bindings import diagnostics
from mlir_passes.bindings.host import import_hlo
from mlir_passes.errors import InputError
from mlir_passes.formats import limits, signatures

_SYNTAX_ERROR = re.compile(r"was parsing (\d+:\d+): error: (.*)")
_STRING_COMMENT_OR_DOTS = re.compile(r'"(?:[^"\\]++|\\.)*+"|//[^\r\n]*|/\*.*?(?:\*/|\Z)|(\.\.\.)', re.DOTALL)


def hlo_to_bytecode(data: bytes, name: str) -> bytes:
    """The program as MLIR bytecode, with its layouts as attributes."""
    if data.startswith(signatures.BYTECODE_MAGIC):
        raise InputError(f"{name}: error: the input is MLIR bytecode, not HLO text")
    if not data.strip():
        raise InputError(f"{name}: error: the input is empty")
    signatures.check_text(data[: signatures.HEAD_SIZE], name)
    limits.check_nesting(data, name)
    text = data.decode("utf-8-sig", errors="replace")
    _refuse_elided_constants(text, name)
    try:
        return import_hlo(text)
    except RuntimeError as error:
        # The parser tries several readings of a line, and reports on each.
        found = _SYNTAX_ERROR.findall(str(error))[:3]
        lines = [f"{name}:{position}: error: {diagnostics.shorten(message)}" for position, message in found]
        raise InputError("\n".join(lines) or f"{name}: error: {diagnostics.shorten(str(error))}") from None


def _refuse_elided_constants(text: str, name: str) -> None:
    """XLA's parser makes up their values."""
    for found in _STRING_COMMENT_OR_DOTS.finditer(text) if "..." in text else ():
        if found[1]:
            line, column = text.count("\n", 0, found.start()) + 1, found.start() - text.rfind("\n", 0, found.start())
            raise InputError(
                f"{name}:{line}:{column}: error: the values of this constant were elided as {{...}}; "
                "dump the program again with --xla_dump_large_constants in XLA_FLAGS"
            )
