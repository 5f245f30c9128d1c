"""MLIR's diagnostics as short lines of the form `file:line:col: severity: message`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

UNNAMED = "<input>"
# The file name that MLIR gives to text that it parses from memory.
IN_MEMORY = "-"

_MAX_MESSAGE_LENGTH = 600
_MAX_DIAGNOSTICS = 20
_FILE_POSITION = re.compile(r'"((?:[^"\\]|\\.)*)":(\d+):(\d+)')
_LONG_WORD = re.compile(r"(\S{200})\S{4,}")
_ESCAPE = re.compile(rb"\\([0-9A-F]{2}|\\)")


def position_of(location: Any, name: str = UNNAMED) -> str:
    """The innermost `file:line:col` in `location`, or just `name`, the program's own, if it has none."""
    found = _FILE_POSITION.search(str(location))
    return _position(found, name) if found else name


def source_position(location: Any, name: str = UNNAMED) -> str:
    """Like `position_of`, but a call stack is searched for the innermost frame outside installed libraries."""
    frames = list(_FILE_POSITION.finditer(str(location)))
    own = [frame for frame in frames if "-packages" not in frame[1]] or frames
    return _position(own[0], name) if own else name


def _position(found: re.Match[str], name: str) -> str:
    file, line, column = found.groups()
    file = name if file == IN_MEMORY else _unescape(file)
    return file if line == "0" else f"{file}:{line}:{column}"


def join_lines(lines: list[str]) -> str:
    left_out = len(lines) - _MAX_DIAGNOSTICS
    return "\n".join(lines if left_out <= 0 else [*lines[:_MAX_DIAGNOSTICS], f"... and {left_out} more"])


@contextmanager
def collected(context: Any, name: str = UNNAMED, errors_only: bool = False) -> Iterator[list[str]]:
    """Gather the diagnostics that no `MLIRError` takes, which MLIR would otherwise print or drop."""
    lines: list[str] = []

    def collect(diagnostic: Any) -> bool:
        if errors_only and diagnostic.severity.name != "ERROR":
            return False
        lines.extend(_lines(diagnostic, name))
        return True

    handler = context.attach_diagnostic_handler(collect)
    try:
        yield lines
    finally:
        handler.detach()


def shorten(message: str, length: int = _MAX_MESSAGE_LENGTH) -> str:
    """`message` without its middle if it is long: MLIR quotes whole constants."""
    if len(message) > length:
        message = _LONG_WORD.sub(r"\1...", message)
    if len(message) <= length:
        return message
    half = length // 2
    return f"{message[:half]} ... {message[-half:]}"


def _lines(diagnostic: Any, name: str) -> Iterator[str]:
    try:
        message = diagnostic.message
    except (RuntimeError, UnicodeDecodeError):
        message = "invalid here, and the reason cannot be shown: it quotes a name or string that is not UTF-8"
    if message.startswith("see current operation"):
        return
    severity = diagnostic.severity.name.lower()
    yield f"{shorten(position_of(diagnostic.location, name))}: {severity}: {' '.join(shorten(message).splitlines())}"
    for note in diagnostic.notes:
        yield from _lines(note, name)


def _unescape(text: str) -> str:
    def byte(escape: re.Match[bytes]) -> bytes:
        return b"\\" if escape[1] == b"\\" else bytes([int(escape[1], 16)])

    return _ESCAPE.sub(byte, text.encode()).decode(errors="replace")
