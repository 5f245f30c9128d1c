"""One input file, from reading to writing."""

import re
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mlir_passes.bindings import diagnostics
from mlir_passes.bindings.host import new_context
from mlir_passes.cli.arguments import FAMILIES, simplify_options
from mlir_passes.cli.embedding_flags import BINDINGS
from mlir_passes.cli.file_flags import is_hlo_by_name
from mlir_passes.cli.files import STANDARD_STREAM, Source, output_file, read_source
from mlir_passes.cli.flags import Job
from mlir_passes.errors import InputError
from mlir_passes.formats import reading, writing
from mlir_passes.formats.artifacts import to_artifact
from mlir_passes.formats.dialects import convert_to_stablehlo
from mlir_passes.formats.exports import artifact_in_export, export_with, platforms_in_export
from mlir_passes.formats.hlo import hlo_to_bytecode
from mlir_passes.formats.signatures import artifact_version

_SPLIT_MARKER = b"// -----"


def process_file(args: Namespace, path: str, output: str) -> None:
    """Raises an `Error` on any failure, and then leaves the file `output` as it was."""
    source = read_source(path)
    if args.split_input_file and source.is_text:
        _process_parts(args, source, output)
        return
    if args.emit_exported and not artifact_in_export(source.data):
        raise InputError(f"{source.name}: error: --emit-exported needs a serialized jax.export.Exported as its input")
    job = _process(args, source)
    if job is None:
        _write(b"", output)
    elif args.emit_artifact:
        artifact = to_artifact(job.module, job.options["target_version"], source.name)
        if args.emit_exported:
            artifact = export_with(artifact, source.data, job.options["runs_on"], source.name)
        _write(artifact, output)
    elif args.emit_bytecode:
        with output_file(output) as file:
            writing.write_bytecode(job.module, file)
    else:
        _write(_text(args, job.module), output)


def _process_parts(args: Namespace, source: Source, output: str) -> None:
    """A bad part does not stop the others. As in mlir-opt, they reach standard output but not a file."""
    texts, failures = [], []
    for part in _parts(source):
        job = None
        try:
            job = _process(args, part)
        except InputError as error:
            failures.append(str(error))
        texts.append(b"" if job is None else _text(args, job.module))
    if not failures or output == STANDARD_STREAM:
        _write((_SPLIT_MARKER + b"\n").join(texts), output)
    if failures:
        raise InputError("\n".join(failures))


def _parts(source: Source) -> Iterator[Source]:
    """Each part is preceded by blank lines, so that its line numbers are those of the file."""
    lines_before = 0
    parts = re.split(rb"(?m)^[ \t]*" + _SPLIT_MARKER + rb"[ \t\r]*$", source.data)
    for part in parts:
        # A file may not be empty, but a part may.
        ending = b"//" if len(parts) > 1 and not part.strip() else b""
        yield Source(b"\n" * lines_before + part + ending, source.name)
        lines_before += part.count(b"\n")


def _process(args: Namespace, source: Source) -> Job | None:
    """The finished job, or None if it failed in just the way that `--verify-diagnostics` expects."""
    context, job, errors = new_context(BINDINGS[args.bindings or "jaxlib"]), None, ""
    with diagnostics.collected(context, source.name) as messages, _warnings_added_to(messages, source.name):
        try:
            job = _read_and_transform(args, source, context)
        except InputError as error:
            errors = _with_name(str(error), source.name)
    if args.verify_diagnostics:
        from mlir_passes.cli.expectations import check_diagnostics

        text = source.data.decode(errors="replace") if source.is_text else ""
        check_diagnostics(text, source.name, messages + errors.splitlines())
        return job
    if messages:
        print(diagnostics.join_lines(messages), file=sys.stderr)
    if job is None:
        raise InputError(errors)
    return job


def _read_and_transform(args: Namespace, source: Source, context: Any) -> Job:
    is_hlo = is_hlo_by_name(args, source.name)
    module = reading.read_module(
        hlo_to_bytecode(source.data, source.name) if is_hlo else source.data,
        source.name,
        allow_unregistered_dialects=args.allow_unregistered_dialect,
        context=context,
        on_disk=source.on_disk and not is_hlo,
    )
    if args.simplify or getattr(args, "pass_options", None):
        for warning in convert_to_stablehlo(module, source.data):
            warnings.warn(warning, stacklevel=1)
    job = Job(args, source.name, module, simplify_options(args))
    for family in FAMILIES:
        family.prepare(job)
    job.options = _options_for(job, source)
    for family in FAMILIES:
        if (text := family.replacement(job)) is not None:
            job.module = reading.read_module(text, allow_unregistered_dialects=True, context=context)
            return job
    for family in FAMILIES:
        family.before(job)
    for family in FAMILIES:
        family.transform(job)
    for family in FAMILIES:
        family.after(job)
    return job


def _options_for(job: Job, source: Source) -> dict[str, Any]:
    """Those of the flags, with what the input says of its version and its platforms."""
    args, options, platforms = job.args, job.options, platforms_in_export(source.data)
    if args.emit_artifact:
        own_version = artifact_version(artifact_in_export(source.data) or source.data)
        options["target_version"] = args.target_version or own_version
    if not (args.simplify or args.pass_pipeline):
        return options | {"runs_on": platforms}
    from mlir_passes.passes.platforms import settle_platform

    return settle_platform(job.module.operation, options, platforms, stays_an_export=args.emit_exported)


@contextmanager
def _warnings_added_to(messages: list[str], name: str) -> Iterator[None]:
    """The passes warn as any Python library does."""

    def add(message: Warning | str, *_: Any) -> None:
        if (line := f"{name}: warning: {message}") not in messages:
            messages.append(line)

    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = add  # type: ignore[assignment]
        yield


def _with_name(message: str, name: str) -> str:
    """Passes do not know what the program is called, so their errors may lack its name."""
    message = re.sub(f"(?m)^(?:{diagnostics.UNNAMED}|{diagnostics.IN_MEMORY}):", lambda _: f"{name}:", message)
    return message if ": error: " in message else f"{name}: error: {message.removeprefix('error: ')}"


def _text(args: Namespace, module: Any) -> bytes:
    generic, debug_info = args.mlir_print_op_generic, args.mlir_print_debuginfo
    return writing.to_utf8(module, generic=generic, debug_info=debug_info, most_elements=args.most_elements)


def _write(data: bytes, output: str) -> None:
    with output_file(output) as file:
        file.write(data)
