"""Files that gzip, xz or bzip2 compressed."""

import io
import os
import zlib
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import IO

from mlir_passes.errors import InputError
from mlir_passes.formats import limits
from mlir_passes.formats.signatures import HEAD_SIZE, check_head, compressor_of

_BY_SUFFIX = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2"}
_CHUNK_SIZE = 1 << 24


def decompressed(data: bytes, name: str) -> bytes:
    """`data` itself, unless it is compressed."""
    compressor = compressor_of(data)
    if compressor is None:
        return data
    from lzma import LZMAError

    try:
        with import_module(compressor).open(io.BytesIO(data)) as file:
            return read_stream(file, name)
    except (OSError, EOFError, zlib.error, LZMAError) as error:
        raise InputError(f"{name}: error: the compressed file is truncated or damaged: {error}") from None


def read_stream(file: IO[bytes], name: str) -> bytes:
    """All of a stream. One that holds no program, or is too long, is refused as soon as that shows."""
    chunks = [file.read(HEAD_SIZE)]
    check_head(chunks[0], name)
    # A short read is the end; asking again would wait for a second Ctrl-D on a terminal.
    while len(chunks[-1]) in (HEAD_SIZE, _CHUNK_SIZE):
        chunks.append(file.read(_CHUNK_SIZE))
        limits.check_size(sum(map(len, chunks)), name)
    return b"".join(chunks)


def compressing(file: IO[bytes], path: str) -> AbstractContextManager[IO[bytes]]:
    """What to write to, so that `file` holds what the suffix of `path` promises."""
    compressor = _BY_SUFFIX.get(split_suffix(path)[1].lower())
    if compressor == "gzip":
        # With no name or time in the header, equal programs give equal files.
        return import_module(compressor).GzipFile("", "wb", 6, file, mtime=0)
    return import_module(compressor).open(file, "wb") if compressor else nullcontext(file)


def split_suffix(path: str) -> tuple[str, str]:
    """`a.mlir.gz` as `("a.mlir", ".gz")`, and `a.mlir` as `("a.mlir", "")`."""
    stem, suffix = os.path.splitext(path)
    return (stem, suffix) if suffix.lower() in _BY_SUFFIX else (path, "")
