"""A back end's profile."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, TypeVar

from mlir_passes.analysis.cost.figures import ACCELERATOR, Figures
from mlir_passes.backends.form import Form
from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.values import Op

_Entry = TypeVar("_Entry")

# The groups of rules that make a program faster on one kind of processor, in whichever phase they run.
TUNINGS = "tune-"
# A program is made of these, so even `*` does not mean them.
_STRUCTURE = frozenset({"builtin.module", "func.func", "func.return", "stablehlo.return"})


class Fused(NamedTuple):
    """How a back end wants a pattern: as the ops of a spelling, or as a composite that decomposes into them."""

    spelling: str
    composite: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Profile:
    """The keys of `ops`, `custom_calls` and `hints` may hold `*`. The most specific key that matches decides."""

    name: str
    # Its own file, and those that it extends.
    files: tuple[Path, ...] = ()
    # Of their content, when they were read.
    source_digest: str = ""
    # The installed back end that runs this profile's output when it is verified, if there is one.
    runner: str | None = None
    # The platform, as JAX names it, that its figures and its tuning are for.
    platform: str | None = None
    # Without tuning, it holds only what the back end lacks and what it fuses.
    is_tuned: bool = True
    figures: Figures = field(default_factory=Figures)
    # Rules or groups. The user's own choice outweighs these.
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    max_rank: int | None = None
    # Whether the back end takes each. It takes what is not mentioned.
    ops: Mapping[str, bool] = field(default_factory=dict)
    custom_calls: Mapping[str, bool] = field(default_factory=dict)
    lacking_forms: tuple[Form, ...] = ()
    lacking_elements: frozenset[Element] = frozenset()
    patterns: Mapping[str, Fused] = field(default_factory=dict)
    inlined_composites: tuple[str, ...] = ()
    # The way out for an op or a custom call that is lacking.
    hints: Mapping[str, str] = field(default_factory=dict)

    def on(self, platforms: Collection[str]) -> "Profile":
        """For a program that runs on these. On a platform other than its own, it has a GPU's figures and no tuning."""
        return self if self.platform is None or set(platforms) <= {self.platform} else self._untuned

    @property
    def has_tuning(self) -> bool:
        return self.figures != Figures() or any(name.startswith(TUNINGS) for name in self.enable)

    def lacks_op(self, name: str) -> bool:
        if name not in self._lacks_by_name:
            self._lacks_by_name[name] = name not in _STRUCTURE and _look_up(self.ops, name) is False
        return self._lacks_by_name[name]

    def lacks_custom_call(self, target: str) -> bool:
        takes = _look_up(self.custom_calls, target)
        return self.lacks_op("stablehlo.custom_call") if takes is None else not takes

    def inlines(self, composite: str) -> bool:
        return any(fnmatchcase(composite, pattern) for pattern in self.inlined_composites)

    def objection(self, op: Op) -> str | None:
        """Why the back end does not take this op, with the way out if there is one. None if it takes it."""
        if op.name == "stablehlo.custom_call":
            target = op.operation.attributes["call_target_name"].value
            if self.lacks_custom_call(target):
                return self._lacks(f"the custom call {target}", _look_up(self.hints, target))
        elif self.lacks_op(op.name):
            return self._lacks("this op", _look_up(self.hints, op.name))
        if self.max_rank is not None or self.lacking_elements:
            for x in (*op.results, *op.operands):
                if self.max_rank is not None and x.rank > self.max_rank:
                    return f"{self.name} takes a rank of at most {self.max_rank}, and this is a {x.type}"
                if x.element in self.lacking_elements:
                    return self._lacks(f"the element type {x.element}", _look_up(self.hints, x.element.name))
        for form in self._refused_forms.get(op.name, ()):
            if form.describes(op):
                return self._lacks(form.description, form.way_out)
        return None

    def _lacks(self, what: str, way_out: str | None) -> str:
        return f"{self.name} lacks {what}" + (f"; {way_out}" if way_out else "")

    @cached_property
    def _untuned(self) -> "Profile":
        return replace(self, platform=None, is_tuned=False, figures=ACCELERATOR)

    @cached_property
    def _lacks_by_name(self) -> dict[str, bool]:
        return {}

    @cached_property
    def _refused_forms(self) -> dict[str, list[Form]]:
        by_op: dict[str, list[Form]] = {}
        for form in self.lacking_forms:
            for name in form.op_names if form.is_refused else ():
                by_op.setdefault(name, []).append(form)
        return by_op


def _look_up(table: Mapping[str, _Entry], name: str) -> _Entry | None:
    keys = [key for key in table if fnmatchcase(name, key)]
    return table[max(keys, key=lambda key: (key == name, len(key)))] if keys else None
