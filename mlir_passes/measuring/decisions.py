"""What was decided for a program, kept in the user's cache folder so that a second run times nothing."""

import json
import os
import tempfile
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from mlir_passes.planning.choices import Action, Plan, Switch
from mlir_passes.tally import Measurement, Trial

VERSION = 1


class Decision(NamedTuple):
    platform: str
    plan: Plan
    # Of the form that was checked and timed. A plan that leads to any other is of no use.
    digest: str
    measurement: Measurement


def key_of(*parts: object) -> str:
    return sha256(repr((_package_state(), parts)).encode()).hexdigest()


def load(key: str) -> Decision | None:
    """None if there is no entry, or if it is damaged, of another version or for another key."""
    try:
        entry = json.loads(_path(key).read_bytes())
        if entry["version"] != VERSION or entry["check"] != _check(key, entry["decision"]):
            return None
        platform, switches, digest, measured = (entry["decision"][name] for name in Decision._fields)
        plan = frozenset(Switch(Action(action), *rest) for action, *rest in switches)
        lists = {"trials": tuple(Trial(**trial) for trial in measured["trials"]), "notes": tuple(measured["notes"])}
        return Decision(platform, plan, digest, Measurement(**measured | lists | {"is_cached": True}))
    except (OSError, RuntimeError, ValueError, LookupError, TypeError):
        return None


def store(key: str, decision: Decision) -> str | None:
    """Returns why the entry could not be written. It appears whole, so runs at the same time cannot spoil it."""
    content = decision._asdict() | {"plan": sorted(decision.plan), "measurement": asdict(decision.measurement)}
    draft = None
    try:
        path = _path(key)
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=path.parent, suffix=".draft", delete=False) as draft:
            json.dump({"version": VERSION, "check": _check(key, content), "decision": content}, draft, indent=1)
        os.replace(draft.name, path)
    except (OSError, RuntimeError) as error:
        if draft:
            with suppress(OSError):
                os.remove(draft.name)
        return str(error)
    return None


def _path(key: str) -> Path:
    """Raises `RuntimeError` if the user has no home."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "mlir-passes", "measured", f"{key}.json")


def _check(key: str, content: Any) -> str:
    return sha256(json.dumps([key, content], sort_keys=True).encode()).hexdigest()


@cache
def _package_state() -> list[tuple[str, int]]:
    """In a checkout, the rules change while the version stays."""
    walk = os.walk(Path(__file__).parents[1])
    files = (os.path.join(folder, name) for folder, _, names in walk for name in names if name.endswith(".py"))
    return sorted((os.path.basename(path), os.path.getsize(path)) for path in files)
