"""A serialized `jax.export.Exported`: a FlatBuffer that holds a portable artifact and how to call it."""

import struct
from dataclasses import replace

from mlir_passes.errors import Error, InputError
from mlir_passes.formats.signatures import BYTECODE_MAGIC, may_be_export

# Places in the table, which JAX keeps for the sake of old files.
_PLATFORMS_FIELD, _PROGRAM_FIELD = 9, 13


def artifact_in_export(data: bytes) -> bytes | None:
    """The program, if `data` is a whole export. JAX's own reader would need the model's pytree classes."""
    span = _program_span(data)
    return data[span] if span else None


def platforms_in_export(data: bytes) -> tuple[str, ...]:
    """Empty unless `data` is an export."""
    if not _program_span(data):
        return ()
    try:
        start, count = _vector_at(data, _field(data, _PLATFORMS_FIELD))
        names = [_vector_at(data, start + 4 * index) for index in range(count)]
        return tuple(data[first : first + length].decode() for first, length in names)
    except (struct.error, UnicodeDecodeError):
        raise InputError("error: the export is damaged: its list of platforms cannot be read") from None


def _program_span(data: bytes) -> slice | None:
    if not may_be_export(data):
        return None
    try:
        start, length = _vector_at(data, _field(data, _PROGRAM_FIELD))
    except struct.error:
        return None
    is_whole = data.startswith(BYTECODE_MAGIC, start) and start + length <= len(data)
    return slice(start, start + length) if is_whole else None


def _field(data: bytes, place: int) -> int:
    table = _number(data, "I", 0)
    offsets = table - _number(data, "i", table) + 4
    return table + _number(data, "H", offsets + 2 * place)


def _vector_at(data: bytes, reference: int) -> tuple[int, int]:
    """Where its items start, and how many there are."""
    header = reference + _number(data, "I", reference)
    return header + 4, _number(data, "I", header)


def _number(data: bytes, code: str, position: int) -> int:
    return struct.unpack_from(f"<{code}", data, position)[0]


def export_with(artifact: bytes, original: bytes, platforms: tuple[str, ...], name: str) -> bytes:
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
        return bytes(replace(exported, mlir_module_serialized=artifact, platforms=platforms).serialize(order))
    except Exception as error:
        raise InputError(
            f"{name}: error: JAX cannot write this export again: {error}\n"
            f"{name}: note: if it needs classes of yours, call mlir_passes.jax.simplify where they are registered"
        ) from None
