"""A user's PDL patterns as rules, so that they are chosen, counted and blamed like any other."""

import os
import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import ClassVar

from mlir_passes.datatypes.elements import ANY
from mlir_passes.errors import InputError
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.pdl.pattern_files import HookedPattern, read_patterns


@dataclass(eq=False, kw_only=True)
class PdlRule(Rule):
    """It has no `roots`, so dispatch never offers it."""

    needs_pdl: ClassVar[bool] = True
    pattern: HookedPattern


def load_pdl(path: str | os.PathLike[str]) -> list[Rule]:
    """The patterns in a file of PDL, for the `rules` option. The file's name is their group."""
    path = os.fspath(path)
    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise InputError(f"{path}: error: cannot read the patterns: {error.strerror}") from None
    group = re.sub(r"[\W_]+", "-", Path(path).name.partition(".")[0]).lower()
    digest = sha256(data).hexdigest()
    return [
        PdlRule(
            name=pattern.name,
            group=group,
            summary=f"a PDL pattern on {pattern.root_name}",
            roots=(),
            on=ANY,
            numerics={},
            dynamic=True,
            enabled=True,
            priority=0,
            source_digest=digest,
            pattern=pattern,
        )
        for pattern in read_patterns(data, path, group)
    ]
