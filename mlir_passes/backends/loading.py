"""Reading a profile from its TOML file, on top of the one that it extends."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fnmatch import fnmatchcase
from hashlib import sha256
from pathlib import Path
from typing import Any

from jaxlib.version import __version__ as jaxlib_version

from mlir_passes.backends.forms import all_forms
from mlir_passes.backends.patterns import SPELLINGS
from mlir_passes.backends.profile import Fused, Profile
from mlir_passes.backends.schema import check_profile
from mlir_passes.datatypes.elements import ELEMENTS
from mlir_passes.errors import OptionError, unknown

BUILT_IN = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.toml"))}


def load_profile(backend: str | os.PathLike[str]) -> Profile:
    """`backend` is the name of a built-in profile, or a file."""
    return _load(_find(backend, Path()), ())


def _find(backend: str | os.PathLike[str], folder: Path) -> Path:
    if isinstance(backend, str) and backend in BUILT_IN:
        return BUILT_IN[backend]
    path = folder / backend
    if not os.path.exists(path) and path.name == str(backend) and not path.suffix:
        raise OptionError(f"{unknown('back end', str(backend), BUILT_IN)} (give {', '.join(BUILT_IN)} or a file)")
    return path


def _load(path: Path, extended_by: tuple[str, ...]) -> Profile:
    try:
        if os.path.realpath(path) in extended_by:
            raise OptionError("it extends itself")
        data = _read(path)
        check_profile(data)
        base = Profile(name="")
        if "extends" in data:
            base = _load(_find(data["extends"], path.parent), (*extended_by, os.path.realpath(path)))
    except OptionError as error:
        raise OptionError(f"in the profile {path}: {error}") from None
    profile = _extended(base, data, path)
    for release, amendments in data.get("jaxlib", {}).items():
        if f"{jaxlib_version}.".startswith(f"{release}."):
            profile = replace(_extended(profile, amendments, path), files=profile.files)
    return profile


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise OptionError(f"it cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise OptionError("it is not UTF-8 text") from None
    except tomllib.TOMLDecodeError as error:
        raise OptionError(f"it is not valid TOML: {error}") from None


def _extended(base: Profile, data: Mapping[str, Any], path: Path) -> Profile:
    lacks, takes, rules = (data.get(table, {}) for table in ("lacks", "takes", "rules"))
    enable, disable = rules.get("enable", ()), rules.get("disable", ())
    forms = _amended([form.name for form in base.lacking_forms], lacks.get("forms", ()), takes.get("forms", ()))
    elements = _amended(map(str, base.lacking_elements), lacks.get("elements", ()), takes.get("elements", ()))
    patterns = {**base.patterns, **{key: _fused(key, value) for key, value in data.get("patterns", {}).items()}}
    return Profile(
        name=path.stem,
        files=(path, *base.files),
        source_digest=sha256(repr((base.source_digest, data)).encode()).hexdigest(),
        runner=data.get("runner", base.runner),
        platform=data.get("platform", base.platform),
        figures=replace(base.figures, **data.get("cost", {})),
        enable=_amended(base.enable, enable, disable),
        disable=_amended(base.disable, disable, enable),
        max_rank=takes.get("max_rank", base.max_rank),
        ops=_support(base.ops, lacks.get("ops", ()), takes.get("ops", ())),
        custom_calls=_support(base.custom_calls, lacks.get("custom_calls", ()), takes.get("custom_calls", ())),
        lacking_forms=tuple(all_forms()[form] for form in forms),
        lacking_elements=frozenset(ELEMENTS[element] for element in elements),
        patterns={key: fused for key, fused in patterns.items() if fused},
        inlined_composites=tuple(data.get("composites", {}).get("inline", base.inlined_composites)),
        hints={**base.hints, **data.get("hints", {})},
    )


def _amended(inherited: Iterable[str], added: Iterable[str], removed: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name in dict.fromkeys([*inherited, *added]) if name not in removed)


def _support(inherited: Mapping[str, bool], lacking: Iterable[str], taken: Iterable[str]) -> dict[str, bool]:
    """A pattern outweighs the inherited entries that it covers, however specific those are."""
    own = dict.fromkeys(lacking, False) | dict.fromkeys(taken, True)
    return {name: takes for name, takes in inherited.items() if not any(fnmatchcase(name, key) for key in own)} | own


def _fused(pattern: str, entry: Any) -> Fused | None:
    if isinstance(entry, dict):
        return Fused(entry.get("spelling", SPELLINGS[pattern][0]), entry.get("composite"))
    return Fused(entry) if entry else None
