"""Reading a profile from its TOML file."""

import os
import tomllib
from pathlib import Path

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.backends.profile import Profile
from mlir_passes.errors import OptionError, unknown

_BUILT_IN = {path.stem: path for path in Path(__file__).parent.glob("*.toml")}


def load_profile(backend: str | os.PathLike[str]) -> Profile:
    """`backend` is the name of a built-in profile, or a file."""
    path = _BUILT_IN.get(str(backend)) or Path(backend)
    if not path.is_file():
        raise OptionError(unknown("back end", str(backend), _BUILT_IN))
    data = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    rules, takes = data.get("rules", {}), data.get("takes", {})
    return Profile(
        name=path.stem,
        figures=Figures(**data.get("cost", {})),
        enable=tuple(rules.get("enable", ())),
        disable=tuple(rules.get("disable", ())),
        max_rank=takes.get("max_rank"),
        lacking_ops=frozenset(takes.get("lacking_ops", ())),
    )
