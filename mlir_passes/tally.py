"""What a run counts as it goes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import perf_counter


@dataclass(frozen=True)
class Trial:
    """One form that was tried: what set it apart from its rival, and how it did. A faulty one has no times."""

    change: str
    verdict: str
    seconds: float | None
    rival_seconds: float | None
    fault: str | None


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """What timing on this machine found. If nothing could be timed, it has only notes."""

    device: str | None = None
    seconds_before: float | None = None
    seconds_after: float | None = None
    # How the output differs from what the cost model would have made.
    kept: str | None = None
    trials: tuple[Trial, ...] = ()
    notes: tuple[str, ...] = ()
    # Whether all this is from an earlier run.
    is_cached: bool = False


class Tally:
    def __init__(self) -> None:
        self.fired: Counter[str] = Counter()
        self.seconds: defaultdict[str, float] = defaultdict(float)
        self.measurement: Measurement | None = None
        # At most how far rewrites have raised the peak of memory, and what that was, once it has been needed.
        self.bytes_added = 0
        self.first_peak: int | None = None

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        start = perf_counter()
        try:
            yield
        finally:
            self.seconds[name] += perf_counter() - start
