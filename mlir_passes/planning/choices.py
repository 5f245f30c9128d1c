"""Which choices to try on a machine, in which order, and what to keep. The `Bench` builds, runs and tells the time.

The search starts from the cost model's form and changes it by groups of moves, the weightiest first. A group that makes
a difference, either way, is halved, since one of its moves may hide another. The original has the last word.
"""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import accumulate, count
from typing import NamedTuple, Protocol

# A form must take less than this share of the time to win, and may take this share to stand for the original.
_GAIN, _TIE = 0.97, 1.02
_JITTER_SECONDS = 1e-6
# A call takes about this long whatever it does.
_BARE_CALL_SECONDS = 1e-5
# A lead over the original that is smaller than this is timed twice.
_SAFE_LEAD = 0.9
_MOST_CULPRITS = 4
# How long past the deadline the rule that makes the model's form faulty is looked for.
_OVERTIME_SECONDS = 120


class Action(StrEnum):
    OFF = "off"
    ON = "on"
    # Take one of the forms that a rule offers, whatever its price.
    FORM = "form"
    # These two are for all rules: none of them, or only those that the back end cannot do without.
    AS_WRITTEN = "as-written"
    ONLY_LEGAL = "only-legal"


class Switch(NamedTuple):
    """One departure from what the model would do. Without a place, it holds everywhere."""

    action: Action
    rule: str = ""
    place: str = ""
    # The position of a form, or the limit with which a tuning is on.
    form: int = 0


Plan = frozenset[Switch]


class Move(NamedTuple):
    switches: Plan
    # The time that is at stake, in any unit.
    weight: float
    # Whether it gets a trial of its own from the start. All the others share one.
    stands_alone: bool = True
    # The same, place by place.
    parts: tuple["Move", ...] = ()


class Form(NamedTuple):
    plan: Plan
    # Equal for equal programs.
    digest: str
    # What could be decided otherwise. Of those that turn a rule off, the least trusted come first.
    moves: tuple[Move, ...] = ()


class Bench(Protocol):
    def clock(self) -> float:
        """In seconds."""

    def build(self, plan: Plan) -> Form | None:
        """None if the plan leads to no program."""

    def fault(self, form: Form) -> str | None:
        """Why the form must not be kept, as the end of a sentence about it."""

    def race(self, form: Form, rival: Form, careful: bool) -> tuple[float, float]:
        """The seconds that each takes, when they take turns."""


class Verdict(StrEnum):
    FASTER = "faster"
    SLOWER = "slower"
    SAME = "the same"
    DROPPED = "dropped"


class Attempt(NamedTuple):
    # What sets the form apart from its rival. Nothing does if it is the model's own.
    change: Plan
    verdict: Verdict
    seconds: float | None = None
    rival_seconds: float | None = None
    fault: str | None = None


class Result(NamedTuple):
    form: Form
    seconds: float
    original_seconds: float
    attempts: list[Attempt]
    # The fault that each rule was found to cause. The name is empty where no rule was found.
    culprits: dict[str, str]


def search(bench: Bench, original: Form, modelled: Form, deadline: float) -> Result:
    """`original` must run. The model's form is tried, and mended if it is faulty, even past the deadline."""
    return _Search(bench, original, deadline).run(modelled)


class _Group(NamedTuple):
    moves: Sequence[Move]
    promise: float = 1.0
    # The switches of a larger group that has won, of which this one may be all that is needed.
    replaces: Plan = frozenset()

    @property
    def switches(self) -> Plan:
        return frozenset().union(*(move.switches for move in self.moves))


class _Search:
    def __init__(self, bench: Bench, original: Form, deadline: float) -> None:
        self._bench, self._original, self._deadline = bench, original, deadline
        self._faults: dict[str, str | None] = {original.digest: None}
        self._raced: set[str] = set()
        self._offered: set[Plan] = set()
        self._queue: list[tuple[float, int, _Group]] = []
        self._order = count()
        self._attempts: list[Attempt] = []
        self._culprits: dict[str, str] = {}

    def run(self, modelled: Form) -> Result:
        start = self._bench.clock()
        form = self._mended(modelled)
        if form is None:
            return self._result(self._original, *self._bench.race(self._original, self._original, False))
        seconds = self._bench.race(form, self._original, False)
        self._attempts.append(Attempt(form.plan, _verdict(*seconds), *seconds))
        self._trial_seconds = (self._bench.clock() - start) / max(len(self._faults) - 1, 1)
        return self._against_original(form if seconds[0] < _BARE_CALL_SECONDS else self._improved(form))

    def _mended(self, form: Form | None) -> Form | None:
        """With the rules off that make it faulty."""
        for _ in range(_MOST_CULPRITS):
            if form is None or (fault := self._fault(form)) is None:
                return form
            self._attempts.append(Attempt(form.plan, Verdict.DROPPED, fault=fault))
            culprit = self._culprit(form)
            self._culprits[culprit.rule if culprit else ""] = fault
            form = self._bench.build(form.plan | {culprit}) if culprit else None
        return form if form and self._fault(form) is None else None

    def _culprit(self, form: Form) -> Switch | None:
        """The last of the fewest suspects that must be off for the fault to go."""
        suspects = [switch for move in form.moves for switch in move.switches if switch.action is Action.OFF]

        def is_sound(last: int) -> bool:
            if self._bench.clock() > self._deadline + _OVERTIME_SECONDS:
                raise TimeoutError
            without = self._bench.build(form.plan | set(suspects[: last + 1]))
            return without is not None and self._fault(without) is None

        low, high = 0, 0
        with suppress(TimeoutError):
            while low < len(suspects):
                if is_sound(high):
                    return suspects[bisect_left(range(high), True, lo=low, key=is_sound)]
                low, high = high + 1, min(4 * high + 3, len(suspects) - 1)
        return None

    def _improved(self, best: Form) -> Form:
        self._raced.add(best.digest)
        swept = None
        # What lost against an earlier form may win against a later one.
        while best is not swept:
            swept = best
            self._offered.clear()
            self._offer(best.moves)
            while self._queue:
                start = self._bench.clock()
                if start + self._trial_seconds > self._deadline:
                    return best
                compiled = len(self._faults)
                best = self._try(heapq.heappop(self._queue)[-1], best)
                if len(self._faults) > compiled:
                    self._trial_seconds = (self._trial_seconds + self._bench.clock() - start) / 2
        return best

    def _try(self, group: _Group, best: Form) -> Form:
        change = group.switches
        plan = _amended(best.plan - group.replaces, change)
        form = None if plan == best.plan else self._bench.build(plan)
        if form is None or form.digest in self._raced:
            if form is None and plan != best.plan:
                self._halve(group, 0.5)
            return best
        self._raced.add(form.digest)
        if fault := self._fault(form):
            self._attempts.append(Attempt(change, Verdict.DROPPED, fault=fault))
            rule, *others = {switch.rule for switch in change}
            if not others and all(switch.action is not Action.OFF for switch in change):
                self._culprits.setdefault(rule, fault)
            self._halve(group, 0.5 if others else 0.1)
            return best
        seconds = self._bench.race(form, best, False)
        if _verdict(*seconds) is Verdict.FASTER:
            seconds = self._bench.race(form, best, True)
        verdict = _verdict(*seconds)
        self._attempts.append(Attempt(change, verdict, *seconds))
        if verdict is Verdict.FASTER:
            self._halve(group._replace(replaces=change), 0.5)
            self._offer(form.moves)
            return form
        if verdict is Verdict.SLOWER:
            self._halve(group, 0.5 * (seconds[1] / seconds[0]) ** 2)
        return best

    def _against_original(self, form: Form) -> Result:
        seconds, original = self._bench.race(form, self._original, True)
        if form.digest != self._original.digest and _SAFE_LEAD * original < seconds and _ties(seconds, original):
            seconds, original = self._bench.race(form, self._original, True)
        if form.digest != self._original.digest and _ties(seconds, original):
            return self._result(form, seconds, original)
        return self._result(self._original, original, original)

    def _result(self, form: Form, seconds: float, original: float) -> Result:
        return Result(form, seconds, original, self._attempts, self._culprits)

    def _fault(self, form: Form) -> str | None:
        if form.digest not in self._faults:
            self._faults[form.digest] = self._bench.fault(form)
        return self._faults[form.digest]

    def _offer(self, moves: Iterable[Move]) -> None:
        new = [move for move in moves if move.switches not in self._offered]
        self._offered.update(move.switches for move in new)
        for move in new:
            if move.stands_alone:
                self._push(_Group([move]))
        if shared := [move for move in new if not move.stands_alone]:
            self._push(_Group(shared))

    def _halve(self, group: _Group, promise: float) -> None:
        moves = group.moves if len(group.moves) > 1 else group.moves[0].parts
        moves = sorted(moves, key=lambda move: -move.weight)
        if len(moves) > 1:
            totals = list(accumulate(move.weight for move in moves))
            middle = min(bisect_left(totals, totals[-1] / 2) + 1, len(moves) // 2)
            for half in moves[:middle], moves[middle:]:
                self._push(_Group(half, group.promise * promise, group.replaces))

    def _push(self, group: _Group) -> None:
        worth = group.promise * sum(move.weight for move in group.moves)
        heapq.heappush(self._queue, (-worth, next(self._order), group))


def _amended(plan: Plan, change: Plan) -> Plan:
    """A later switch for a rule at a place stands in for an earlier one."""
    decided = {(switch.rule, switch.place) for switch in change}
    return change | {switch for switch in plan if (switch.rule, switch.place) not in decided}


def _verdict(seconds: float, rival: float) -> Verdict:
    if seconds + _JITTER_SECONDS < _GAIN * rival:
        return Verdict.FASTER
    return Verdict.SLOWER if rival + _JITTER_SECONDS < _GAIN * seconds else Verdict.SAME


def _ties(seconds: float, original: float) -> bool:
    return seconds <= _TIE * original + _JITTER_SECONDS
