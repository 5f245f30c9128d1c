"""Reading a program: MLIR text, MLIR bytecode or a StableHLO portable artifact."""

import codecs
import re
from importlib import import_module
from pathlib import Path
from typing import Any

from mlir_passes.bindings import diagnostics
from mlir_passes.bindings.host import JAXLIB, RARE_DIALECTS, host_named, new_context
from mlir_passes.errors import InputError
from mlir_passes.formats import limits

BYTECODE_MAGIC = b"ML\xefR"
# The kind of a file shows within this many bytes.
HEAD_SIZE = 4096

# The magic number, one byte of format version, then the producer's name.
_ARTIFACT_HEADER = re.compile(re.escape(BYTECODE_MAGIC) + rb".StableHLO_v(\d{1,9}\.\d{1,9}\.\d{1,9})\0", re.DOTALL)
_HINTS = {
    "not found for custom op": "--allow-unregistered-dialect accepts unknown ops that are written in generic form",
    "custom op 'HloModule'": "this is HLO text; read it with --from=hlo",
}


def read_module(
    source: str | bytes,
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
    data = source.encode(errors="replace") if isinstance(source, str) else source
    limits.check_size(len(data), name)
    if context is None:
        context = new_context(
            rare_dialects=data.startswith(BYTECODE_MAGIC) or any(map(data.__contains__, RARE_DIALECTS))
        )
    if allow_unregistered_dialects:
        context.allow_unregistered_dialects = True
    if version := artifact_version(data):
        if _bindings(context) is host_named().ir:
            return _read_artifact(data, version, name, context)
        return copy_into(context, _read_artifact(data, version, name, new_context()), name)
    if data.startswith(BYTECODE_MAGIC):
        return _read_bytecode(data, name, context, on_disk)
    text = data.removeprefix(codecs.BOM_UTF8)
    check_head(text[:HEAD_SIZE], name)
    if not text or text.isspace():
        raise InputError(f"{name}: error: the input is empty")
    limits.check_nesting(text, name)
    on_disk = on_disk and len(text) == len(data)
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
    return _parse(text, name, context)


def artifact_version(data: bytes) -> str | None:
    """The StableHLO version that `data` was written for, if it is a portable artifact."""
    header = _ARTIFACT_HEADER.match(data)
    return header[1].decode() if header else None


def check_head(head: bytes, name: str) -> None:
    """Refuse input whose first bytes show that it is not MLIR."""
    if head.startswith(BYTECODE_MAGIC) or b"\0" not in head:
        return
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise InputError(f"{name}: error: the input is UTF-16 or UTF-32 text; save it as UTF-8")
    raise InputError(f"{name}: error: the input is not MLIR: it is binary data or UTF-16, not UTF-8 text or bytecode")


def stablehlo_library() -> Any:
    return import_module(f"{JAXLIB}._mlir_libs._stablehlo")


def _bindings(context: Any) -> Any:
    # JAX makes its contexts from a subclass of its own.
    native_class = type(context).__mro__[-2]
    return host_named(native_class.__module__.partition("._mlir_libs")[0]).ir


def _parse(source: bytes | str, name: str, context: Any) -> Any:
    """Parse the bytes `source`, or the file that it names."""
    ir = _bindings(context)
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
    hint = next((hint for symptom, hint in _HINTS.items() if symptom in message), "")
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
    ir = _bindings(module.context)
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
