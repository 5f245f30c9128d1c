"""Telling the form of a file from its first bytes."""

import codecs
import re

from mlir_passes.errors import InputError

BYTECODE_MAGIC = b"ML\xefR"
# The form of a file shows within this many bytes.
HEAD_SIZE = 4096

# The magic number, one byte of format version, then the producer's name.
_ARTIFACT = re.compile(re.escape(BYTECODE_MAGIC) + rb".StableHLO_v(\d{1,9}\.\d{1,9}\.\d{1,9})\0", re.DOTALL)
_HLO = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|//[^\r\n]*|/\*.*?\*/)*+(?:HloModule|ENTRY)\s", re.DOTALL)
# A FlatBuffer starts with the offset of its root table, which is small and aligned.
_FLATBUFFER = re.compile(rb"[\x04-\xfc]\0\0\0")
_COMPRESSED = {b"\x1f\x8b": "gzip", b"\xfd7zXZ\0": "lzma", b"BZh": "bz2"}
_UNREADABLE = {
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE): "UTF-16 or UTF-32 text; save it as UTF-8",
    (b"\x28\xb5\x2f\xfd",): "compressed with zstd; pipe it through `zstd -dc`",
    (b"\x04\x22\x4d\x18",): "compressed with lz4; pipe it through `lz4 -dc`",
    (b"PK\x03\x04",): "a compressed archive (zip); unpack it or, if PyTorch saved it, export the model as StableHLO",
    (b"version https://git-lfs",): "a pointer of Git LFS; fetch the file with `git lfs pull`",
}


def artifact_version(data: bytes) -> str | None:
    """The StableHLO version that `data` was written for, if it is a portable artifact."""
    header = _ARTIFACT.match(data)
    return header[1].decode() if header else None


def is_hlo(data: bytes) -> bool:
    return _HLO.match(data) is not None


def may_be_export(head: bytes) -> bool:
    return _FLATBUFFER.match(head) is not None and head[0] % 4 == 0


def compressor_of(head: bytes) -> str | None:
    """The module of the standard library that reads this data, if it is compressed."""
    return next((module for magic, module in _COMPRESSED.items() if head.startswith(magic)), None)


def check_head(head: bytes, name: str) -> None:
    """Refuse input whose first bytes show that it holds no program."""
    if not (head.startswith(BYTECODE_MAGIC) or may_be_export(head) or compressor_of(head)):
        check_text(head, name)


def check_text(head: bytes, name: str) -> None:
    for marks, what in _UNREADABLE.items():
        if head.startswith(marks):
            raise InputError(f"{name}: error: the input is {what}")
    if b"\0" in head:
        raise InputError(
            f"{name}: error: the input is not MLIR: it is binary data or UTF-16, not UTF-8 text or bytecode"
        )
