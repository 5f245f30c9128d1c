"""Whether each near miss is still stopped by the condition that it names."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from tools.guards.mutating import Switchboard
from tools.guards.trials import passes_without
from tools.rule_files import RULES, Case, cases

_FIRES = "the rule fires"
_STALE = "that condition does not stop it; if the code has changed, run python -m tools.guards --relabel"


def fault_of(case: Case, board: Switchboard) -> str | None:
    board.declined.clear()
    if not case.is_left_alone():
        return _FIRES
    is_met = any(board.guards[guard].reason == case.reason for guard in board.declined)
    return None if is_met or case.reason in case.reasons_given() else _STALE


def faults_of_near_misses(board: Switchboard) -> list[str]:
    return [_told(case, fault) for case in cases("near_misses.txt") if (fault := fault_of(case, board))]


def relabel(board: Switchboard) -> list[str]:
    """A case that the rule no longer looks at is removed. One on which it fires stays, and is returned as a fault."""
    faults = []
    for path, own in groupby(cases("near_misses.txt"), lambda case: case.path):
        kept = []
        for case in own:
            fault = fault_of(case, board)
            if fault == _FIRES:
                faults.append(_told(case, fault))
            if fault != _STALE:
                kept.append(case)
            elif reason := _deciding(case, sorted(board.declined), board):
                kept.append(replace(case, reason=reason))
            else:
                print(_told(case, "removed"), file=sys.stderr)
        path.unlink()
        for case in kept:
            replace(case, program=case.program.rstrip("\n") + "\n").append_to(path)
    return faults


def _deciding(case: Case, declined: Sequence[int], board: Switchboard) -> str | None:
    """The condition without which the rule would not leave it alone, or else the reason that the rule gives."""
    function = case.reason.partition(" ")[0]
    for guard in sorted(declined, key=lambda guard: board.guards[guard].function != function):
        if not passes_without(guard, board, case.is_left_alone):
            return board.guards[guard].reason
    return next(reversed(case.reasons_given()), None)


def _told(case: Case, what: str) -> str:
    return f"{case.path.relative_to(RULES)}: {case.rule}: {case.reason}: {what}"
