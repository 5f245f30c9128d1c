"""Limits on input. MLIR parses and prints by recursion, so deep nesting would overflow the stack."""

import re

import numpy as np

from mlir_passes.errors import InputError

MAX_BYTES = 16 << 30
MAX_DEPTH = 1000

_STRING_OR_COMMENT = re.compile(rb'"[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?|//[^\r\n]*')
_ALIAS = re.compile(rb"([#!][\w$.-]+)(\s*=)?")
_NOT_PUNCTUATION = bytes(set(range(256)) - set(b'()[]{}<>"\\/#!'))


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{name}: error: the input is larger than the limit of {MAX_BYTES >> 30} GiB")


def check_nesting(text: bytes, name: str) -> None:
    """Refuse text that nests too deeply. It runs on every program, so no step loops over tokens in Python."""
    punctuation = _punctuation(text)
    if len(punctuation) <= MAX_DEPTH:
        return
    # Angle brackets are counted apart, so that the `>` of a comparison cannot cancel a brace.
    if _depth(punctuation, b"([{", b")]}") > MAX_DEPTH or _depth(punctuation, b"<", b">") > MAX_DEPTH:
        raise InputError(f"{name}: error: brackets are nested more deeply than the limit of {MAX_DEPTH}")
    if _has_many_aliases(text, punctuation) and _alias_depth(text) > MAX_DEPTH:
        raise InputError(f"{name}: error: aliases are nested more deeply than the limit of {MAX_DEPTH}")


def _punctuation(text: bytes) -> bytes:
    """The brackets and alias marks of `text` that are outside strings and comments."""
    text = text.replace(b"->", b"  ")
    marks = text.translate(None, _NOT_PUNCTUATION)
    if b"\\" not in marks:
        outside_strings = b"".join(marks.split(b'"')[::2])
        if b"/" not in outside_strings:
            return outside_strings
    return _STRING_OR_COMMENT.sub(b"", text).translate(None, _NOT_PUNCTUATION)


def _depth(punctuation: bytes, opening: bytes, closing: bytes) -> int:
    as_steps = bytes.maketrans(opening + closing, b"\x01" * len(opening) + b"\xff" * len(closing))
    steps = punctuation.translate(as_steps, bytes(set(range(256)) - set(opening + closing)))
    levels = np.frombuffer(b"\0" + steps, np.int8).cumsum(dtype=np.int32)
    # Measured from the lowest level so far, so that stray closing brackets hide nothing.
    return int((levels - np.minimum.accumulate(levels)).max())


def _has_many_aliases(text: bytes, punctuation: bytes) -> bool:
    return (
        punctuation.count(b"#") + punctuation.count(b"!") > 2 * MAX_DEPTH
        and text.count(b"\n#") + text.count(b"\n!") >= MAX_DEPTH
    )


def _alias_depth(text: bytes) -> int:
    """The longest chain of aliases that are each defined by the one before."""
    depths: dict[bytes, int] = {}
    defining = b""
    for alias, is_definition in _ALIAS.findall(text):
        if is_definition:
            defining = alias
            depths[alias] = 1
        elif alias != defining and depths.get(alias, 0) >= depths.get(defining, 1):
            depths[defining] = depths[alias] + 1
    return max(depths.values(), default=0)
