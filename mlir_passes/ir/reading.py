"""Reading a program: MLIR text, MLIR bytecode or a StableHLO portable artifact."""

import codecs
import re
from importlib import import_module
from typing import Any

from mlir_passes.errors import InputError
from mlir_passes.ir import diagnostics, limits
from mlir_passes.ir.host import JAXLIB, host_named, new_context

BYTECODE_MAGIC = b"ML\xefR"
# The kind of a file shows within this many bytes.
HEAD_SIZE = 4096

# The magic number, one byte of format version, then the producer's name.
_ARTIFACT_HEADER = re.compile(re.escape(BYTECODE_MAGIC) + rb".StableHLO_v(\d{1,9}\.\d{1,9}\.\d{1,9})\0", re.DOTALL)
_HINTS = {
    "not found for custom op": "--allow-unregistered-dialect accepts unknown ops that are written in generic form",
    "custom op 'HloModule'": "this is HLO text; convert it to StableHLO first",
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
    context = context or new_context()
    if allow_unregistered_dialects:
        context.allow_unregistered_dialects = True
    if version := artifact_version(data):
        return _read_artifact(data, version, name, context)
    if data.startswith(BYTECODE_MAGIC):
        return _parse(data, name, context, on_disk)
    text = data.removeprefix(codecs.BOM_UTF8)
    check_head(text[:HEAD_SIZE], name)
    if not text or text.isspace():
        raise InputError(f"{name}: error: the input is empty")
    limits.check_nesting(text, name)
    if on_disk and len(text) == len(data):
        return _parse(text, name, context, on_disk=True)
    module = _parse(text, name, context, on_disk=False)
    if not name.startswith("<"):
        _name_locations(module, name)
    return module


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
    return host_named(type(context).__module__.partition("._mlir_libs")[0]).ir


def _parse(data: bytes, name: str, context: Any, on_disk: bool) -> Any:
    ir = _bindings(context)
    try:
        return ir.Module.parseFile(name, context) if on_disk else ir.Module.parse(data, context)
    except ir.MLIRError as error:
        message = diagnostics.describe(error.error_diagnostics, name) or f"{name}: error: the input is not valid MLIR"
    hint = next((hint for symptom, hint in _HINTS.items() if symptom in message), "")
    if data.startswith(BYTECODE_MAGIC) and "unregistered" not in message:
        hint = "the bytecode may be truncated, damaged or from another version of MLIR"
    raise InputError(f"{message}\n{name}: note: {hint}" if hint else message)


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
