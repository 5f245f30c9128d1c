"""The verdict on one rule."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from importlib.util import find_spec

import numpy as np

from mlir_passes.datatypes.elements import ELEMENTS, UNTRUSTED, Kind
from mlir_passes.errors import OptionError
from mlir_passes.numerics import FAST
from mlir_passes.prove.candidates import every_input, sampled_inputs
from mlir_passes.prove.claims import Claim, claims_of
from mlir_passes.prove.counterexamples import counterexample
from mlir_passes.prove.evaluator import has_meaning
from mlir_passes.rewrite.base import Rule
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rewrite.patterns import Apply

# Narrow types come first: once z3 gives up on a kind of type, it is not asked about wider ones.
_FIRST = ("i1", "i8", "ui8", "i16", "ui16", "i32", "ui32", "i64", "ui64", "f16", "bf16", "f32", "f64")
_ALL = (*_FIRST, *(name for name, each in ELEMENTS.items() if name not in (*_FIRST, "index") and each not in UNTRUSTED))
_NARROW = ("i1", "i8", "ui8", "f16", "f32", "complex<f32>")
# In z3's own units of work, which unlike seconds are the same on every machine.
_NARROW_EFFORT, _FULL_EFFORT = 400_000, 1_500_000


class Status(StrEnum):
    PROVED = "proved"
    SEARCHED = "no counterexample found"
    FALSE = "false"
    UNCHECKED = "unchecked"


class _Method(StrEnum):
    """From the strongest to the weakest. All but the last are proofs."""

    BITS = "z3"
    REALS = "z3 over the reals"
    EVERY_INPUT = "every input"
    SAMPLES = "samples"


@dataclass(frozen=True)
class Verdict:
    rule: str
    status: Status
    detail: str

    def __str__(self) -> str:
        return f"{self.rule}: {self.status}: {self.detail}"


def prove(rule: Rule, *, narrow: bool = False) -> Verdict:
    """A rule is proved if it is for every type that it is declared on. `narrow` takes a few types, to be quick."""
    if not find_spec("z3"):
        raise OptionError("proving rules needs z3: pip install 'mlir-passes[prove]'")
    if not isinstance(rule, DeclarativeRule):
        return Verdict(rule.name, Status.UNCHECKED, "it is not declarative; test it with --verify")
    for pattern in (*rule.before.walk(), *rule.after.walk()):
        if isinstance(pattern, Apply) and not has_meaning(pattern):
            return Verdict(rule.name, Status.UNCHECKED, f"the prover does not know {pattern.view.name}")
    with np.errstate(all="ignore"):
        claims = claims_of(rule, [ELEMENTS[name] for name in (_NARROW if narrow else _ALL)])
        return _verdict(rule.name, list(claims), _NARROW_EFFORT if narrow else _FULL_EFFORT)


def _verdict(name: str, claims: list[Claim], effort: int) -> Verdict:
    if not claims:
        return Verdict(name, Status.UNCHECKED, "it fits no element type")
    methods: dict[str, set[_Method]] = defaultdict(set)
    too_hard: set[Kind] = set()
    for claim in claims:
        subject = claim.subject
        method, example = _checked(claim, effort, too_hard)
        if example and claim.unknown_guards:
            guards = ", ".join(claim.unknown_guards)
            return Verdict(name, Status.UNCHECKED, f"it rests on {guards}, whose meaning is not known; else {example}")
        if example:
            return Verdict(name, Status.FALSE, f"at {claim.level}, {example}")
        methods[subject.name].add(method)
    by_method = defaultdict(list)
    for type_name, used in methods.items():
        by_method[max(used, key=list(_Method).index)].append(type_name)
    detail = "; ".join(f"{method} in {', '.join(by_method[method])}" for method in _Method if method in by_method)
    if _Method.SAMPLES in by_method:
        return Verdict(name, Status.SEARCHED, detail)
    return Verdict(name, Status.PROVED, f"it holds by {detail}")


def _checked(claim: Claim, effort: int, too_hard: set[Kind]) -> tuple[_Method, str | None]:
    """How it was checked, and a counterexample. A kind of type on which z3 gives up is added to `too_hard`."""
    # These import z3, which is optional.
    from mlir_passes.prove.bit_proofs import decide
    from mlir_passes.prove.real_proofs import decide_over_reals

    subject = claim.subject
    if claim.level is FAST:
        if answer := decide_over_reals(claim, effort):
            return _Method.REALS, answer if isinstance(answer, str) else None
    # z3 has no arithmetic for floats of 8 bits.
    elif subject.kind not in too_hard and not (subject.is_float and subject.bits <= 8):
        found = decide(claim, effort)
        if found is True:
            return _Method.BITS, None
        if isinstance(found, dict) and (example := counterexample(claim, found)):
            return _Method.BITS, example
        too_hard.add(subject.kind)
    if claim.level is not FAST and (inputs := every_input(claim)) is not None:
        return _Method.EVERY_INPUT, counterexample(claim, inputs)
    return _Method.SAMPLES, counterexample(claim, sampled_inputs(claim))
