import time
from itertools import count

import pytest

from mlir_passes.measuring.child.clock import clock_for


@pytest.mark.parametrize(
    ("platform", "cores", "readings_per_tick", "wanted"),
    [
        ("cpu", 1, 1, time.process_time),
        ("cpu", 1, 10, time.perf_counter),
        ("cpu", 2, 1, time.perf_counter),
        ("cuda", 1, 1, time.perf_counter),
    ],
)
def test_cpu_time_counts_only_where_it_stands_for_wall_time(platform, cores, readings_per_tick, wanted, monkeypatch):
    readings = count()
    monkeypatch.setattr(time, "process_time_ns", lambda: next(readings) // readings_per_tick)
    monkeypatch.setattr("mlir_passes.measuring.child.clock.core_count", lambda: cores)
    assert clock_for(platform) is wanted
