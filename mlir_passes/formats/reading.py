"""Reading a program: MLIR text or bytecode, a portable artifact, an export of JAX or HLO text, compressed or not."""

import codecs
import os
import re
from pathlib import Path
from typing import Any

from mlir_passes.bindings import diagnostics
from mlir_passes.bindings.host import RARE_DIALECTS, host_named, host_of_context, new_context, stablehlo_library
from mlir_passes.errors import InputError
from mlir_passes.formats import limits
from mlir_passes.formats.booleans import with_booleans_listed
from mlir_passes.formats.compression import decompressed
from mlir_passes.formats.exports import artifact_in_export
from mlir_passes.formats.hlo import hlo_to_bytecode
from mlir_passes.formats.signatures import (
    BYTECODE_MAGIC,
    HEAD_SIZE,
    artifact_version,
    check_text,
    is_hlo,
    may_be_export,
)

_HINTS = {
    "not found for custom op": "--allow-unregistered-dialect accepts unknown ops that are written in generic form",
    r"stablehlo\..*(dense array attribute|in property conversion: dense<)": (
        "this looks like syntax older than StableHLO 1.0; write dense<[1, 0]> : tensor<2xi64> as array<i64: 1, 0>, "
        "or have the tool that made the file write a portable artifact"
    ),
}


def plain_bytes(source: Any, name: str = diagnostics.UNNAMED) -> bytes:
    """What a caller gave as a program, encoded or decompressed as needed."""
    if isinstance(source, os.PathLike):
        raise InputError(f"error: expected a program and not a path; pass Path({os.fspath(source)!r}).read_bytes()")
    if not isinstance(source, str | bytes | bytearray | memoryview):
        raise InputError(f"error: expected a program as str or bytes, not a {type(source).__name__}")
    data = source.encode(errors="replace") if isinstance(source, str) else bytes(source)
    limits.check_size(len(data), name)
    return decompressed(data, name)


def _mlir_in(data: bytes, name: str) -> bytes:
    """The MLIR text, bytecode or artifact that `data` is or holds."""
    if is_hlo(data):
        return hlo_to_bytecode(data, name)
    if artifact := artifact_in_export(data):
        return artifact
    if may_be_export(data):
        raise InputError(
            f"{name}: error: the input is not MLIR: it is binary data, or an export of JAX that is truncated"
        )
    return data


def read_module(
    source: str | bytes | bytearray,
    name: str = diagnostics.UNNAMED,
    *,
    allow_unregistered_dialects: bool = False,
    context: Any = None,
    on_disk: bool = False,
) -> Any:
    """Parse and verify `source`, or raise `InputError`.

    `on_disk` says that `name` is the path of a file that holds `source`. MLIR then maps the file itself, and for
    bytecode other than an artifact, `source` need only be its first `HEAD_SIZE` bytes.
    """
    data = _mlir_in(plain_bytes(source, name), name)
    on_disk = on_disk and data is source
    if context is None:
        context = new_context(
            rare_dialects=data.startswith(BYTECODE_MAGIC) or any(map(data.__contains__, RARE_DIALECTS))
        )
    if allow_unregistered_dialects:
        context.allow_unregistered_dialects = True
    if version := artifact_version(data):
        if host_of_context(context) is host_named():
            return _read_artifact(data, version, name, context)
        return copy_into(context, _read_artifact(data, version, name, new_context()), name)
    if data.startswith(BYTECODE_MAGIC):
        return _read_bytecode(data, name, context, on_disk)
    text = data.removeprefix(codecs.BOM_UTF8)
    check_text(text[:HEAD_SIZE], name)
    if not text or text.isspace():
        raise InputError(f"{name}: error: the input is empty")
    limits.check_nesting(text, name)
    text = with_booleans_listed(text)
    on_disk = on_disk and text == data
    try:
        module = _parse(name if on_disk else text, name, context)
    except InputError as error:
        raise InputError(_naming_the_character(str(error), text)) from None
    if not on_disk and not name.startswith("<"):
        _name_locations(module, name)
    return module


def copy_into(context: Any, module: Any, name: str = diagnostics.UNNAMED, *, generic: bool = False) -> Any:
    """A copy of `module` in a context of other bindings. Text is the one form that every version of MLIR reads."""
    text = module.operation.get_asm(
        binary=True, print_generic_op_form=generic, enable_debug_info=True, assume_verified=True
    )
    return _parse(with_booleans_listed(text), name, context)


def _parse(source: bytes | str, name: str, context: Any) -> Any:
    """Parse the bytes `source`, or the file that it names."""
    ir = host_of_context(context).ir
    # An `MLIRError` would gather the errors itself, but it aborts the process if one quotes invalid UTF-8.
    was_emitting, context.emit_error_diagnostics = context.emit_error_diagnostics, True
    with diagnostics.collected(context, name, errors_only=True) as errors:
        try:
            return (
                ir.Module.parse(source, context) if isinstance(source, bytes) else ir.Module.parseFile(source, context)
            )
        except ir.MLIRError:
            message = diagnostics.join_lines(errors) or f"{name}: error: the input is not valid MLIR"
        finally:
            context.emit_error_diagnostics = was_emitting
    hint = next((hint for symptom, hint in _HINTS.items() if re.search(symptom, message)), "")
    raise InputError(f"{message}\n{name}: note: {hint}" if hint else message)


def _naming_the_character(message: str, text: bytes) -> str:
    """MLIR does not say which character it did not expect, and it is often an invisible one."""

    def named(error: re.Match[str]) -> str:
        line, column = int(error[1]), int(error[2])
        character = text.split(b"\n", line)[line - 1][column - 1 : column + 3].decode(errors="replace")[:1]
        return f"{error[0]} {character!a}"

    return re.sub(r"(?m):(\d+):(\d+): error: unexpected character$", named, message, count=1)


def _read_bytecode(data: bytes, name: str, context: Any, on_disk: bool) -> Any:
    try:
        return _parse(name if on_disk else data, name, context)
    except InputError as error:
        if "unregistered" in str(error) or "is unknown" in str(error):
            raise
        if "is not aligned" not in str(error):
            advice = "the bytecode may be truncated, damaged or from another version of MLIR"
            raise InputError(f"{error}\n{name}: note: {advice}") from None
    return _read_mapped_copy(Path(name).read_bytes() if on_disk else data, name, context)


def _read_mapped_copy(data: bytes, name: str, context: Any) -> Any:
    """Resources may ask for an alignment that only a mapped file is sure to have.

    LLVM maps a file if it has at least 16 KiB and does not end on a page boundary. Lengthening the name of the
    producer gives any bytecode such a size.
    """
    import tempfile

    padding = 16384 if len(data) % 4096 else 16384 + 2048
    producer = len(BYTECODE_MAGIC) + 1
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        copy = Path(folder, "aligned.mlirbc")
        with copy.open("wb") as file:
            file.writelines([data[:producer], b" " * padding, memoryview(data)[producer:]])
        return _parse(str(copy), name, context)


def _read_artifact(data: bytes, version: str, name: str, context: Any) -> Any:
    stablehlo = stablehlo_library()
    with diagnostics.collected(context, name) as problems:
        try:
            return stablehlo.deserialize_portable_artifact(context, data)
        except ValueError:
            pass
    # A newer artifact is tried all the same, since most use nothing that is new.
    newest = stablehlo.get_current_version()
    if stablehlo.get_smaller_version(version, newest) != version:
        cause = f"the artifact is from StableHLO {version}, newer than this jaxlib's {newest}; upgrade jaxlib"
    else:
        cause = f"the StableHLO {version} artifact is truncated, damaged or not valid"
    raise InputError(diagnostics.join_lines([f"{name}: error: {cause}", *problems]))


def _name_locations(module: Any, name: str) -> None:
    """Put `name` into the locations of text that was parsed from memory: the bindings cannot be told it before."""
    ir = host_of_context(module.context).ir
    name = name.encode(errors="replace").decode()
    in_memory = re.compile(rf'loc\("{diagnostics.IN_MEMORY}":(\d+):(\d+)\)')

    def named(location: Any) -> Any:
        found = in_memory.fullmatch(str(location))
        return ir.Location.file(name, int(found[1]), int(found[2]), module.context) if found else location

    def visit(operation: Any) -> Any:
        operation.location = named(operation.location)
        for region in operation.regions:
            for block in region:
                for argument in block.arguments:
                    argument.set_location(named(argument.location))
        return ir.WalkResult.ADVANCE

    module.operation.walk(visit)
