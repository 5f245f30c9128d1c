"""Files and standard streams: bounded reading and atomic writing."""

import io
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from mlir_passes.errors import Error, InputError
from mlir_passes.formats import limits
from mlir_passes.formats.compression import compressing, decompressed, read_stream
from mlir_passes.formats.signatures import (
    BYTECODE_MAGIC,
    HEAD_SIZE,
    artifact_version,
    check_head,
    compressor_of,
    may_be_export,
)

STANDARD_STREAM = "-"


@dataclass(frozen=True)
class Source:
    """The arguments of `read_module`. Of bytecode on disk, `data` is only the head."""

    data: bytes
    name: str
    on_disk: bool = False

    @property
    def is_text(self) -> bool:
        return not (self.data.startswith(BYTECODE_MAGIC) or may_be_export(self.data))


def input_name(path: str) -> str:
    return "<stdin>" if path == STANDARD_STREAM else path


def descriptor_of(path: str) -> int | None:
    """The open file that an output's name stands for. To open it anew would empty a log that is being appended to."""
    numbered = re.fullmatch(r"/(?:dev|proc/self)/fd/([0-9]{1,9})", path)
    return int(numbered[1]) if numbered else {STANDARD_STREAM: 1, "/dev/stdout": 1, "/dev/stderr": 2}.get(path)


def read_source(path: str) -> Source:
    name = input_name(path)
    try:
        source = Source(read_stream(sys.stdin.buffer, name), name) if path == STANDARD_STREAM else _read_file(path)
    except OSError as error:
        raise InputError(f"{name}: error: cannot read: {error.strerror}") from None
    return Source(decompressed(source.data, name), name) if compressor_of(source.data) else source


def head_of(path: str) -> bytes:
    """The first bytes of a regular file's content, or none if it cannot be read."""
    try:
        if path == STANDARD_STREAM:
            start = os.lseek(0, 0, os.SEEK_CUR)
            head = os.read(0, HEAD_SIZE)
            os.lseek(0, start, os.SEEK_SET)
        else:
            with open(path, "rb") as file:
                head = file.read(HEAD_SIZE)
                if compressor_of(head):
                    head = decompressed(head + file.read(), path)[:HEAD_SIZE]
    except (OSError, InputError):
        return b""
    return head


def _read_file(path: str) -> Source:
    with open(path, "rb") as file:
        status = os.fstat(file.fileno())
        limits.check_size(status.st_size, path)
        # MLIR can open a file again only if it is no pipe, and only by a name that is valid Unicode.
        if not (stat.S_ISREG(status.st_mode) and path.isprintable()):
            return Source(read_stream(file, path), path)
        head = file.read(HEAD_SIZE)
    check_head(head, path)
    is_mapped = head.startswith(BYTECODE_MAGIC) and not artifact_version(head)
    return Source(head if is_mapped else Path(path).read_bytes(), path, on_disk=True)


@contextmanager
def output_file(path: str) -> Iterator[IO[bytes]]:
    """A file to write to. What was at `path` is replaced in one step, and only if the block ends normally."""
    descriptor = descriptor_of(path)
    try:
        if descriptor in (1, 2):
            stream = sys.stdout if descriptor == 1 else sys.stderr
            stream.flush()
            # Under PYTHONUNBUFFERED the stream is raw, and a raw write may take only a part.
            is_raw = isinstance(stream.buffer, io.RawIOBase)
            with open(descriptor, "wb", closefd=False) if is_raw else nullcontext(stream.buffer) as file:
                yield file
                file.flush()
        elif descriptor is not None or (os.path.exists(path) and not os.path.isfile(path)):
            with open(path if descriptor is None else os.dup(descriptor), "wb") as device:
                yield device
        else:
            with _replacing(path) as file, compressing(file, path) as content:
                yield content
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "<stdout>" if path == STANDARD_STREAM else path
        raise Error(f"{name}: error: cannot write: {error.strerror}") from None


def discard_draft(path: str, process: int) -> None:
    """Remove what `process` had written towards `path`."""
    with suppress(OSError):
        os.remove(_draft_path(path, process))


@contextmanager
def _replacing(path: str) -> Iterator[IO[bytes]]:
    target, draft = os.path.realpath(path), _draft_path(path, os.getpid())
    exists = os.path.exists(target)
    if exists:
        # A rename asks only the folder for permission, so ask the file too.
        os.close(os.open(target, os.O_WRONLY))
    discard_draft(path, os.getpid())
    try:
        with open(draft, "xb") as file:
            if exists:
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            yield file
        os.replace(draft, target)
    finally:
        discard_draft(path, os.getpid())


def _draft_path(path: str, process: int) -> str:
    """Named after the process, so that its parent can clean up after a crash."""
    folder, name = os.path.split(os.path.realpath(path))
    return os.path.join(folder, f".{name[:40]}.{process}.tmp")
