"""Files and standard streams: bounded reading and atomic writing."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from mlir_passes.errors import Error, InputError
from mlir_passes.formats import limits, reading

STANDARD_STREAM = "-"
_CHUNK_SIZE = 1 << 24


@dataclass(frozen=True)
class Source:
    """The arguments of `read_module`. Of bytecode on disk, `data` is only the head."""

    data: bytes
    name: str
    on_disk: bool = False

    @property
    def is_text(self) -> bool:
        return not self.data.startswith(reading.BYTECODE_MAGIC)


def input_name(path: str) -> str:
    return "<stdin>" if path == STANDARD_STREAM else path


def read_source(path: str) -> Source:
    name = input_name(path)
    try:
        if path == STANDARD_STREAM:
            return Source(_read_stream(sys.stdin.buffer, name), name)
        with open(path, "rb") as file:
            status = os.fstat(file.fileno())
            limits.check_size(status.st_size, name)
            # MLIR can open a file again only if it is no pipe, and only by a name that is valid Unicode.
            if not (stat.S_ISREG(status.st_mode) and path.isprintable()):
                return Source(_read_stream(file, name), name)
            head = _read_head(file, name)
            if head.startswith(reading.BYTECODE_MAGIC) and not reading.artifact_version(head):
                return Source(head, name, on_disk=True)
        return Source(Path(path).read_bytes(), name, on_disk=True)
    except OSError as error:
        raise InputError(f"{name}: error: cannot read: {error.strerror}") from None


@contextmanager
def output_file(path: str) -> Iterator[IO[bytes]]:
    """A file to write to. What was at `path` is replaced in one step, and only if the block ends normally."""
    try:
        if path in (STANDARD_STREAM, "/dev/stdout"):
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:
                yield device
        else:
            with _replacing(path) as file:
                yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "<stdout>" if path == STANDARD_STREAM else path
        raise Error(f"{name}: error: cannot write: {error.strerror}") from None


def discard_draft(path: str, process: int) -> None:
    """Remove what `process` had written towards `path`."""
    with suppress(OSError):
        os.remove(_draft_path(path, process))


def _read_head(file: IO[bytes], name: str) -> bytes:
    head = file.read(reading.HEAD_SIZE)
    reading.check_head(head, name)
    return head


def _read_stream(file: IO[bytes], name: str) -> bytes:
    chunks = [_read_head(file, name)]
    # A short read is the end; asking again would wait for a second Ctrl-D on a terminal.
    while len(chunks[-1]) in (reading.HEAD_SIZE, _CHUNK_SIZE):
        chunks.append(file.read(_CHUNK_SIZE))
        limits.check_size(sum(map(len, chunks)), name)
    return b"".join(chunks)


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
