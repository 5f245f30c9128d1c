"""Running the output on the back end that it was made for, since that back end's quirks are shipped with it."""

from dataclasses import replace

from mlir_passes.backends.profile import Profile
from mlir_passes.backends.runners import obstacle_to
from mlir_passes.verify.protocol import CannotRun, Engine
from mlir_passes.verify.trials import Difference, Trials
from mlir_passes.verify.verdict import Comparison

_ENGINES = {"xla": Engine.SHIPPED_XLA, "iree": Engine.SHIPPED_IREE}


def confirmed_on(profile: Profile, trials: Trials, agreement: Comparison) -> Comparison:
    """`agreement`, which `trials` reached, with what the back end did. Raises as `Trials.run` does."""
    if obstacle := obstacle_to(profile, trials.devices.count):
        return replace(agreement, notes=(*agreement.notes, f"not run on {profile.name}: {obstacle}"))
    engine, source = _ENGINES[str(profile.runner)], trials.sources[0]
    styles = source.styles(engine, 0, trials.most_runs)
    try:
        for style in styles:
            trials.run_once(source.sizes, engine, source.draw(style), watch=trials.first.has_landmarks)
    except Difference as difference:
        raise Difference(f"the programs agree, but on {engine} {difference.detail}", difference.inputs) from None
    except CannotRun as reason:
        raise CannotRun(f"the programs agree, but {engine} cannot run the second: {reason}") from None
    arrays, notes = source.draw(styles[0]), agreement.notes
    try:
        before, after = trials.ask("seconds", [trials.before, trials.after], source.sizes, engine, arrays)
        timing = f"{_duration(before)} before and {_duration(after)} after"
    except CannotRun as reason:
        (after,) = trials.ask("seconds", [trials.after], source.sizes, engine, arrays)
        timing, notes = f"{_duration(after)} after", (*notes, f"{engine} cannot run the first program: {reason}")
    runs = f"{len(styles)} run{'s' * (len(styles) > 1)}"
    return replace(agreement, detail=f"{agreement.detail}; {runs} on {engine}, where it takes {timing}", notes=notes)


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
