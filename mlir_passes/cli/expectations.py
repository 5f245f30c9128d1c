"""`--verify-diagnostics`: diagnostics are checked against `expected-error {{...}}` comments, as in mlir-opt."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass

from mlir_passes.errors import InputError

_SEVERITY = "(?P<severity>error|warning|remark|note)"
_EXPECTATION = re.compile(
    rf"expected-{_SEVERITY}(?P<regex>-re)? *(?:@(?P<where>[+-][0-9]{{1,9}}|above|below|unknown))? *"
    r"\{\{(?P<text>.*)\}\}\s*$"
)
_DIAGNOSTIC = re.compile(rf"(?P<position>(?P<file>.*?)(?::(?P<line>[0-9]+):[0-9]+)?): {_SEVERITY}: (?P<message>.*)")


@dataclass(frozen=True)
class _Expectation:
    severity: str
    line: int | None  # None for a diagnostic with no place in this file.
    pattern: re.Pattern[str]
    text: str
    position: str  # Of the comment itself.


def check_diagnostics(text: str, name: str, diagnostics: Iterable[str]) -> None:
    """Raise `InputError` unless the lines in `diagnostics` are the ones that `text` expects."""
    expectations = _expectations(text, name)
    unmet = dict.fromkeys(expectations)
    problems = []
    for diagnostic in diagnostics:
        found = _DIAGNOSTIC.fullmatch(diagnostic)
        if not found:
            # An error that has no position can never be expected, but it must not pass unseen.
            problems.append(f"{name}: error: unexpected error: {diagnostic}")
            continue
        severity, message = found["severity"], found["message"]
        line = int(found["line"]) if found["line"] and found["file"] == name else None
        matching = [e for e in expectations if (e.severity, e.line) == (severity, line) and e.pattern.search(message)]
        for expectation in matching:
            unmet.pop(expectation, None)
        is_advice = severity == "note" and not found["line"]
        if not matching and not is_advice:
            problems.append(f"{found['position']}: error: unexpected {severity}: {message}")
    problems += [f'{e.position}: error: expected {e.severity} "{e.text}" was not produced' for e in unmet]
    if problems:
        raise InputError("\n".join(problems))


def _expectations(text: str, name: str) -> list[_Expectation]:
    lines = enumerate(text.split("\n"), start=1)
    comments = {number: found for number, line in lines if (found := _EXPECTATION.search(line))}
    expectations = []
    for number, found in comments.items():
        position = f"{name}:{number}:{found.start() + 1}"
        try:
            pattern = re.compile(_as_regex(found["text"]) if found["regex"] else re.escape(found["text"]))
        except (re.error, OverflowError) as error:
            raise InputError(f"{position}: error: invalid regular expression: {error}") from None
        line = _line_meant(found["where"], number, comments.keys())
        expectations.append(_Expectation(found["severity"], line, pattern, found["text"], position))
    return expectations


def _line_meant(where: str | None, line: int, lines_with_expectations: Container[int]) -> int | None:
    if where == "unknown":
        return None
    if where not in ("above", "below"):
        return line + int(where or 0)
    while line in lines_with_expectations:
        line += 1 if where == "below" else -1
    return line


def _as_regex(text: str) -> str:
    """In `expected-error-re`, only what stands in a further `{{...}}` is a regular expression."""
    parts = re.split(r"\{\{(.*?)\}\}", text)
    return "".join(f"(?:{part})" if index % 2 else re.escape(part) for index, part in enumerate(parts))
