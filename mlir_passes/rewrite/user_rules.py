"""Reading a user's own rules from a Python file."""

import os
import re
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from mlir_passes.errors import InputError
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.rule import rules_in


def load_rules(path: str | os.PathLike[str]) -> list[Rule]:
    path = os.fspath(path)
    if not os.path.isfile(path):
        raise InputError(f"{path}: error: there is no such file of rules")
    module_name = re.sub(r"\W+", "_", Path(path).stem).lower()
    try:
        # The prefix keeps a file such as `math.py` from standing in for the real module while it runs.
        with _neighbours_importable(Path(path).resolve().parent) as imported:
            rules = rules_in(runpy.run_path(path, run_name=f"<rules>.{module_name}"))
    except (Exception, SystemExit) as error:
        raise InputError(f"{_place_of(error, path)}: error: {type(error).__name__}: {error}") from error
    if not rules:
        raise InputError(f"{path}: error: the file defines no rules")
    digest = sha256(b"\0".join(Path(file).read_bytes() for file in [path, *sorted(imported)])).hexdigest()
    for rule in rules:
        rule.source_digest = digest
    return rules


@contextmanager
def _neighbours_importable(folder: Path) -> Iterator[list[str]]:
    """They hide no installed module, and are forgotten afterwards, since another folder may use the same names.

    Gives a list that in the end holds the files of those that were imported.
    """
    files: list[str] = []
    known = set(sys.modules)
    sys.path.append(str(folder))
    try:
        yield files
    finally:
        sys.path.remove(str(folder))
        new = set(sys.modules) - known
        neighbours = {name for name in new if _is_in(folder, name)}
        for name in new:
            if name.partition(".")[0] in neighbours:
                files += filter(None, [getattr(sys.modules.pop(name), "__file__", None)])


def _is_in(folder: Path, name: str) -> bool:
    members = getattr(sys.modules[name], "__dict__", {})
    places = members.get("__path__") or [members.get("__file__")]
    return any(place and Path(place).parent == folder for place in places)


def _place_of(error: BaseException, path: str) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    if isinstance(error, SyntaxError) and error.filename == path:
        lines.append(error.lineno)
    return f"{path}:{lines[-1]}" if lines else path
