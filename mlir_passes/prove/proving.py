"""The verdict on one rule."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from importlib.util import find_spec

import numpy as np

from mlir_passes.datatypes.elements import ELEMENTS, Kind
from mlir_passes.errors import OptionError
from mlir_passes.numerics import EXACT, FAST, ROUNDING
from mlir_passes.prove.claims import Claim, claims_of
from mlir_passes.prove.numeric import has_meaning
from mlir_passes.prove.searching import counterexample, every_input, sampled_inputs
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rewrite.patterns import Apply

# Narrow types come first: once z3 gives up on a kind of type, it is not asked about wider ones.
_NARROW = ("i1", "i8", "ui8", "f16", "f8E5M2", "f64", "complex<f32>", "complex<f64>")
_ALL = ("i1", "i8", "ui8", "i16", "ui16", "i32", "ui32", "i64", "ui64", "f16", "bf16", "f32", *_NARROW[-4:])
_TYPES_OF_LEVEL = {ROUNDING: ("f16", "complex<f32>"), FAST: ("f64", "complex<f64>")}
# In z3's own units of work, which unlike seconds are the same on every machine.
_NARROW_EFFORT, _FULL_EFFORT = 400_000, 1_500_000
_EXHAUSTED = "every input"


class Status(StrEnum):
    HOLDS = "holds"
    FALSE = "false"
    UNCHECKED = "unchecked"


@dataclass(frozen=True)
class Verdict:
    rule: str
    status: Status
    detail: str

    def __str__(self) -> str:
        return f"{self.rule}: {self.status}: {self.detail}"


def prove(rule: Rule, *, narrow: bool = False) -> Verdict:
    """An exact rule holds if it is proven for at least one type of each kind, and found false for none."""
    if not find_spec("z3"):
        raise OptionError("proving rules needs z3: pip install 'mlir-passes[prove]'")
    if not isinstance(rule, DeclarativeRule):
        return Verdict(rule.name, Status.UNCHECKED, "it is not declarative; test it with --verify")
    for pattern in (*rule.before.walk(), *rule.after.walk()):
        if isinstance(pattern, Apply) and not has_meaning(pattern):
            return Verdict(rule.name, Status.UNCHECKED, f"the prover does not know {pattern.view.name}")
    with np.errstate(all="ignore"):
        claims = claims_of(rule, [ELEMENTS[name] for name in (_NARROW if narrow else _ALL)])
        return _verdict(
            rule.name,
            [claim for claim in claims if _is_wanted(claim, narrow)],
            _NARROW_EFFORT if narrow else _FULL_EFFORT,
        )


def _is_wanted(claim: Claim, narrow: bool) -> bool:
    if claim.level is EXACT:
        return not narrow or claim.subject.part.bits < 64
    return claim.subject.name in _TYPES_OF_LEVEL[claim.level]


def _verdict(name: str, claims: list[Claim], effort: int) -> Verdict:
    methods: dict[str, set[str]] = defaultdict(set)
    too_hard: set[Kind] = set()
    proven: set[Kind] = set()
    unproven: set[Kind] = set()
    for claim in claims:
        subject = claim.subject
        use_z3 = claim.level is EXACT and subject.kind not in too_hard
        if use_z3 and subject.name == "f8E5M2":
            # z3 has no arithmetic for it. It is there so that up to three variables can take every value.
            continue
        method, example = _checked(claim, effort if use_z3 else 0)
        if example and claim.unknown_guards:
            guards = ", ".join(claim.unknown_guards)
            return Verdict(name, Status.UNCHECKED, f"it rests on {guards}, whose meaning is not known; else {example}")
        if example:
            return Verdict(name, Status.FALSE, f"at {claim.level}, {example}")
        methods[subject.name].add(method)
        if method != "z3":
            too_hard.add(subject.kind)
        (unproven if claim.level is EXACT and method == "samples" else proven).add(subject.kind)
    by_method = defaultdict(list)
    for type_name, used in methods.items():
        by_method[max(used, key=["z3", _EXHAUSTED, "samples"].index)].append(type_name)
    detail = "; ".join(f"{method} in {', '.join(types)}" for method, types in by_method.items())
    if not claims or unproven - proven:
        return Verdict(name, Status.UNCHECKED, f"no proof was found: {detail or 'it fits no element type'}")
    return Verdict(name, Status.HOLDS, detail)


def _checked(claim: Claim, effort: int) -> tuple[str, str | None]:
    """How it was checked, and a counterexample."""
    if effort:
        from mlir_passes.prove.symbolic import decide

        found = decide(claim, effort)
        if found is True:
            return "z3", None
        if isinstance(found, dict) and (example := counterexample(claim, found)):
            return "z3", example
    if claim.level is not FAST and (inputs := every_input(claim)) is not None:
        return _EXHAUSTED, counterexample(claim, inputs)
    return "samples", counterexample(claim, sampled_inputs(claim))
