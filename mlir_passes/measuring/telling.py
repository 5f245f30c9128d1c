"""What a search did, in words."""

from math import isfinite

from mlir_passes.planning.choices import Action, Attempt, Plan, Result
from mlir_passes.tally import Measurement, Trial

_MOST_NAMES = 3
_WHOLE = {
    Action.AS_WRITTEN: "the original",
    Action.ONLY_LEGAL: "the original, with only what the back end lacks replaced",
}


def measurement_of(result: Result, device: str, notes: list[str]) -> Measurement:
    dropped = [
        f"{f'rule {rule} is left out, since with it the program' if rule else 'the simplified program'} {fault}"
        for rule, fault in result.culprits.items()
    ]
    return Measurement(
        device=device,
        seconds_before=result.original_seconds,
        seconds_after=result.seconds,
        kept=_words(result.form.plan),
        trials=tuple(map(_trial, result.attempts)),
        notes=(*notes, *dropped),
    )


def _trial(attempt: Attempt) -> Trial:
    seconds = attempt.seconds if attempt.seconds is not None and isfinite(attempt.seconds) else None
    return Trial(_words(attempt.change), str(attempt.verdict), seconds, attempt.rival_seconds, attempt.fault)


def _words(plan: Plan) -> str:
    parts = [_WHOLE[switch.action] for switch in plan if switch.action in _WHOLE]
    for action, lead in (Action.ON, "with"), (Action.FORM, "other forms of"), (Action.OFF, "without"):
        places: dict[str, int] = {}
        for switch in sorted(switch for switch in plan if switch.action is action):
            name = f"{switch.rule} up to {switch.form:,} bytes" if action is Action.ON and switch.form else switch.rule
            places[name] = places.get(name, 0) + bool(switch.place)
        names = [f"{rule} at {count} place{'s' * (count > 1)}" if count else rule for rule, count in places.items()]
        if names:
            more = f" and {len(names) - _MOST_NAMES} more" * (len(names) > _MOST_NAMES)
            parts.append(f"{lead} {', '.join(names[:_MOST_NAMES])}{more}")
    return "; ".join(parts) or "the model's choices"
