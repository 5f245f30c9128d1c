"""The keys of a profile file, and what each may hold."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import fields
from typing import Any

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.backends.forms import all_forms
from mlir_passes.backends.patterns import SPELLINGS
from mlir_passes.datatypes.elements import ELEMENTS
from mlir_passes.errors import OptionError, unknown

VERSION = 1

# Raises unless the value suits the key, which is given with its tables, as `takes.max_rank`.
Check = Callable[[str, Any], None]


def check_profile(data: Mapping[str, Any]) -> None:
    if "version" not in data:
        raise OptionError(f"the key 'version' is missing; start the file with `version = {VERSION}`")
    # The keys of another version would only mislead.
    _version("version", data["version"])
    support = {
        "ops": _op_names,
        "custom_calls": _strings,
        "forms": _names_of("form", all_forms()),
        "elements": _names_of("element type", ELEMENTS),
    }
    keys = {
        "version": _version,
        "extends": _string,
        "runner": _name_of("runner", ("xla", "iree")),
        "platform": _string,
        "lacks": _table(support),
        "takes": _table({**support, "max_rank": _rank}),
        "patterns": _table({name: _fused(spellings) for name, spellings in SPELLINGS.items()}),
        "composites": _table({"inline": _strings}),
        "cost": _table({figure.name: _figure for figure in fields(Figures)}),
        "rules": _table({"enable": _strings, "disable": _strings}),
        "hints": _hints,
    }
    keys["jaxlib"] = _by_release(_table({key: keys[key] for key in ("cost", "rules")}))
    _table(keys)("", data)
    for key in support:
        _check_apart(data, ("lacks", key), ("takes", key))
    _check_apart(data, ("rules", "enable"), ("rules", "disable"))


def _expect(holds: bool, key: str, wanted: str, value: Any) -> None:
    if not holds:
        raise OptionError(f"{key!r} must be {wanted}, and is {value!r}")


def _version(key: str, value: Any) -> None:
    _expect(type(value) is int and value == VERSION, key, f"{VERSION} for this release", value)


def _string(key: str, value: Any) -> None:
    _expect(isinstance(value, str) and value != "", key, "a string that is not empty", value)


def _strings(key: str, value: Any) -> None:
    _expect(isinstance(value, list) and all(isinstance(each, str) for each in value), key, "a list of strings", value)


def _op_names(key: str, value: Any) -> None:
    _strings(key, value)
    for name in value:
        if "." not in name and "*" not in name:
            raise OptionError(f"in {key!r}, the op {name!r} needs its dialect, as in 'stablehlo.{name}'")


def _rank(key: str, value: Any) -> None:
    _expect(type(value) is int and value >= 1, key, "a whole number, 1 or more", value)


def _figure(key: str, value: Any) -> None:
    is_number = type(value) in (int, float) and math.isfinite(value)
    # A rate whose default is 0 turns something off at that.
    if key.endswith("_rate") and getattr(Figures(), key.rpartition(".")[2]):
        _expect(is_number and value > 0, key, "a number above 0", value)
    else:
        _expect(is_number and value >= 0, key, "a number, 0 or more", value)


def _hints(key: str, value: Any) -> None:
    _expect(isinstance(value, dict), key, "a table", value)
    for name, text in value.items():
        _expect(isinstance(text, str), f"{key}.{name}", "a string (put a key that holds a dot in quotes)", text)


def _by_release(amendments: Check) -> Check:
    def check(key: str, value: Any) -> None:
        _expect(isinstance(value, dict), key, "a table", value)
        for release, table in value.items():
            _expect(bool(re.fullmatch(r"\d+(\.\d+)+", release)), key, 'a release in quotes, such as "0.12"', release)
            amendments(f"{key}.{release}", table)

    return check


def _name_of(what: str, known: Collection[str]) -> Check:
    def check(key: str, value: Any) -> None:
        _string(key, value)
        if value not in known:
            raise OptionError(f"in {key!r}: {unknown(what, value, known)}")

    return check


def _names_of(what: str, known: Collection[str]) -> Check:
    def check(key: str, value: Any) -> None:
        _strings(key, value)
        for name in value:
            _name_of(what, known)(key, name)

    return check


def _fused(spellings: Collection[str]) -> Check:
    spelling = _name_of("spelling", spellings)

    def check(key: str, value: Any) -> None:
        _expect(isinstance(value, str | dict | bool) and value is not True, key, "a spelling, a table or false", value)
        if isinstance(value, dict):
            _table({"spelling": spelling, "composite": _string})(key, value)
        elif value is not False:
            spelling(key, value)

    return check


def _table(checks: Mapping[str, Check]) -> Check:
    def check(key: str, value: Any) -> None:
        _expect(isinstance(value, dict), key, "a table", value)
        for name, entry in value.items():
            if name not in checks:
                raise OptionError((f"in [{key}]: " if key else "") + unknown("key", name, checks))
            checks[name](f"{key}.{name}" if key else name, entry)

    return check


def _check_apart(data: Mapping[str, Any], *lists: tuple[str, str]) -> None:
    first, second = (data.get(table, {}).get(key, ()) for table, key in lists)
    for name in first:
        if name in second:
            raise OptionError(f"{name!r} is in both {'.'.join(lists[0])!r} and {'.'.join(lists[1])!r}")
