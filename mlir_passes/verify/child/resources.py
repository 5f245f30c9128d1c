"""Constants that are not plain dense data. The interpreter reads them as garbage, without an error."""

import re
from typing import Any

from mlir_passes.verify.protocol import CannotRun

_NAME = r'([\w$.-]+|"(?:[^"\\]|\\.)*")'
# A blob starts with four bytes that give its alignment.
_BLOB = re.compile(_NAME + r'\s*:\s*"0x[0-9a-fA-F]{8}([0-9a-fA-F]*)"')
_USE = re.compile(rf"dense_resource<{_NAME}>")
_NOT_DENSE = re.compile(r"\b(?:dense_resource|sparse)<")


def with_resources_inlined(text: str) -> str:
    """The bindings cannot read a resource, so this works on the text."""
    program, marker, metadata = text.rpartition("{-#")
    if not (marker and metadata.lstrip().startswith("dialect_resources")):
        return text
    blobs = dict(_BLOB.findall(metadata))
    return _USE.sub(lambda use: f'dense<"0x{blobs[use[1]]}">' if use[1] in blobs else use[0], program)


def require_dense_constants(module: Any) -> None:
    if _NOT_DENSE.search(module.operation.get_asm(assume_verified=True)):
        raise CannotRun("a constant is sparse, or its data was elided")
