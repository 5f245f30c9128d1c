"""Every path that a run writes, checked against every path that it reads or writes, before any work."""

import errno
import os
import stat
from argparse import Namespace
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from mlir_passes.cli.file_flags import is_hlo_by_name, outputs_of
from mlir_passes.cli.files import STANDARD_STREAM, descriptor_of, head_of
from mlir_passes.errors import Error, OptionError
from mlir_passes.formats.signatures import is_hlo, may_be_export
from mlir_passes.rewrite.options import parse_options


class _Use(NamedTuple):
    role: str
    path: str
    is_written: bool = False

    def __str__(self) -> str:
        return f"{self.role} ({self.path})"


def check_paths(args: Namespace, writes_programs: bool = True) -> None:
    """The one thing that may be replaced is an input, by its own result in a form that can stand for it."""
    outputs = outputs_of(args) if writes_programs else {None: args.output}
    uses: dict[Hashable, list[_Use]] = {}
    for use in _reads(args):
        uses.setdefault(_identity(use), []).append(use)
    writes = [(_Use(f"the result of {source or 'the run'}", path, True), source) for source, path in outputs.items()]
    reports = {"--stats-json": args.stats_json, "--report": args.report}
    writes += [(_Use(f"the output of {flag}", path, True), None) for flag, path in reports.items() if path]
    for write, source in writes:
        if args.output_dir is None:
            _check_place(write.path)
        others = uses.setdefault(_identity(write), [])
        for other in others:
            if other == _Use("the input", source or ""):
                _check_in_place(args, other.path)
            elif not (other.is_written and _is_stream(other) and _is_stream(write)):
                raise OptionError(f"{write} would overwrite {other}")
        others.append(write)


def _reads(args: Namespace) -> Iterator[_Use]:
    yield from (_Use("the input", path) for path in args.files)
    flags = {"--load": args.load, "--pdl": args.pdl, "--compare": [args.compare], "--inputs": [args.inputs]}
    flags["--bind"] = args.bind or ()
    yield from (_Use(f"the file of {flag}", path) for flag, paths in flags.items() for path in paths if path)
    steps = getattr(args, "pass_options", {}).values()
    for backend in filter(None, [args.backend, *(options.get("backend") for options in steps)]):
        profile = parse_options({"backend": backend}).backend
        yield from (_Use("the profile", str(path)) for path in (profile.files if profile else ()))


def _identity(use: _Use) -> Hashable:
    """Equal for all names of one file. What is written to a terminal, a pipe or a device replaces nothing."""
    descriptor = 0 if use.path == STANDARD_STREAM and not use.is_written else descriptor_of(use.path)
    try:
        found = os.stat(use.path if descriptor is None else descriptor)
    except OSError:
        return os.path.realpath(use.path) if descriptor is None else object()
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else object()


def _is_stream(use: _Use) -> bool:
    return descriptor_of(use.path) is not None


def _check_in_place(args: Namespace, path: str) -> None:
    if args.reduce or args.most_elements is not None:
        raise OptionError(f"{path} would be replaced with a part of itself; write it elsewhere")
    head = head_of(path)
    if is_hlo(head) or is_hlo_by_name(args, path):
        raise OptionError(f"{path} is HLO text, and its result would replace it with MLIR; write it elsewhere")
    if may_be_export(head) and not args.emit_exported:
        raise OptionError(f"{path} is an export of JAX, and only --emit-exported may replace it; or write elsewhere")


def _check_place(path: str) -> None:
    if descriptor_of(path) is not None:
        return
    if os.path.isdir(path) or os.path.basename(path) in ("", os.curdir, os.pardir):
        raise Error(f"{path}: error: cannot write: {os.strerror(errno.EISDIR)}; name a file, or use --output-dir")
    if not os.path.lexists(os.path.dirname(path) or os.curdir):
        raise Error(f"{path}: error: cannot write: {os.strerror(errno.ENOENT)}")
