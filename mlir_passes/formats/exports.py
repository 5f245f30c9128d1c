"""A serialized `jax.export.Exported`: a FlatBuffer that holds a portable artifact and how to call it."""

import struct
from dataclasses import replace

from mlir_passes.errors import Error, InputError
from mlir_passes.formats.signatures import BYTECODE_MAGIC, may_be_export

# The place of `mlir_module_serialized` in the table, which JAX keeps for the sake of old files.
_PROGRAM_FIELD = 13


def artifact_in_export(data: bytes) -> bytes | None:
    """The program, if `data` is a whole export. JAX's own reader would need the model's pytree classes."""
    if not may_be_export(data):
        return None

    def number(code: str, position: int) -> int:
        return struct.unpack_from(f"<{code}", data, position)[0]

    try:
        table = number("I", 0)
        offsets = table - number("i", table) + 4
        field = table + number("H", offsets + 2 * _PROGRAM_FIELD)
        start = field + number("I", field) + 4
        end = start + number("I", start - 4)
    except struct.error:
        return None
    return data[start:end] if data.startswith(BYTECODE_MAGIC, start) and end <= len(data) else None


def export_with(artifact: bytes, original: bytes, name: str) -> bytes:
    """The export `original` with another program. The derivatives that it holds are kept as they are."""
    try:
        import flatbuffers  # noqa: F401
        from jax.export import deserialize
    except ModuleNotFoundError:
        raise Error("writing an export needs JAX: pip install 'mlir-passes[jax]'") from None
    try:
        exported = derivative = deserialize(bytearray(original))
        order = 0
        while derivative.has_vjp():
            derivative, order = derivative.vjp(), order + 1
        return bytes(replace(exported, mlir_module_serialized=artifact).serialize(order))
    except Exception as error:
        raise InputError(
            f"{name}: error: JAX cannot write this export again: {error}\n"
            f"{name}: note: if it needs classes of yours, call mlir_passes.jax.simplify where they are registered"
        ) from None
