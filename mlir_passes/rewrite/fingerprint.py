"""A digest of all that decides what becomes of a program, the program and its inputs aside."""

from dataclasses import fields
from hashlib import sha256
from typing import Any
from uuid import uuid4
from weakref import WeakKeyDictionary

from mlir_passes import version
from mlir_passes.backends.profile import Profile
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.options import Options

_WITHOUT_EFFECT = ("observer", "checked", "tally", "inputs")
# A rule that no file was read for may depend on anything, so what it made is never shared with another process.
_tokens: WeakKeyDictionary[Rule, str] = WeakKeyDictionary()


def fingerprint(*choices: Options) -> str:
    names = [option.name for option in fields(Options) if option.name not in _WITHOUT_EFFECT]
    contents = [[(name, _content(getattr(options, name))) for name in names] for options in choices]
    return sha256(repr((version.VERSION, contents)).encode()).hexdigest()


def _content(value: Any) -> Any:
    if isinstance(value, Profile):
        return value.source_digest
    if isinstance(value, Rule):
        return value.name, value.group, value.source_digest or _tokens.setdefault(value, uuid4().hex)
    return list(map(_content, value)) if isinstance(value, tuple) else value
