"""The clock that runs are timed by."""

import time
from collections.abc import Callable
from itertools import pairwise

from mlir_passes.measuring.machine import core_count

_READINGS = 20


def clock_for(platform: str | None) -> Callable[[], float]:
    """On one core, the time of this process is the wall time that it would take with nothing beside it."""
    return time.process_time if platform == "cpu" and core_count() == 1 and _is_fine() else time.perf_counter


def _is_fine() -> bool:
    """In some sandboxes, and under a limit on CPU time, that clock moves only every few milliseconds."""
    return all(a < b for a, b in pairwise(time.process_time_ns() for _ in range(_READINGS)))
