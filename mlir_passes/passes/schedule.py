"""Which phases run, in which order, and which rules tidy up after each.

1. Simplify, until nothing fires.
2. Optimize. Simplify follows each of its rewrites. These two repeat for as long as inlining or clean-up finds more.
3. Tune, then Legalize. Only the rules that tidy follow them, since the rest of Simplify could undo them.
4. Fuse, Spread and Store, once and last. Their many small ops are for the back end to run, and not for rules to match.
"""

from dataclasses import dataclass
from functools import lru_cache

from mlir_passes.numerics import Numerics
from mlir_passes.passes.selection import chosen_rules
from mlir_passes.rewrite.base import Rule, Trait
from mlir_passes.rewrite.dispatch import Dispatch, runs_in_pdl
from mlir_passes.rewrite.options import Options
from mlir_passes.rewrite.phases import FUSE, LEGALIZE, OPTIMIZE, SIMPLIFY, SPREAD, STORE, TUNE, Phase


@dataclass(frozen=True)
class Stage:
    tidying: Dispatch
    leading: tuple[Dispatch, ...]

    @property
    def leads(self) -> bool:
        return any(dispatch.rules for dispatch in self.leading)


@dataclass(frozen=True)
class Schedule:
    portable: Stage
    for_back_end: Stage
    last: Stage


def schedule_for(options: Options) -> Schedule:
    return _schedule(chosen_rules(options), options.numerics, options.engine)


@lru_cache(maxsize=16)
def _schedule(rules: tuple[Rule, ...], numerics: Numerics, engine: str) -> Schedule:
    """A dispatch table fills as ops are met, so it is kept for later runs with the same rules."""

    def of(phase: Phase) -> Dispatch:
        return Dispatch([rule for rule in rules if rule.phase is phase and not runs_in_pdl(rule, engine)], numerics)

    undone = {name for rule in rules for name in rule.undoes}
    kept = [rule for rule in rules if rule.name not in undone]
    tidying = Dispatch([rule for rule in kept if Trait.TIDIES in rule.traits], numerics)
    return Schedule(
        portable=Stage(of(SIMPLIFY), (of(OPTIMIZE),)),
        for_back_end=Stage(tidying, (of(TUNE), of(LEGALIZE))),
        last=Stage(tidying, (of(FUSE), of(SPREAD), of(STORE))),
    )
