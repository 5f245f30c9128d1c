from contextlib import closing

import pytest

from mlir_passes.analysis.program_size import measure
from mlir_passes.measuring.bench import MachineBench
from mlir_passes.measuring.timer import timing_server


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache" / "mlir-passes" / "measured"


@pytest.fixture(scope="session")
def one_server():
    with closing(timing_server()) as server:
        yield server


class _Lent:
    """Closing it leaves the child running."""

    def __init__(self, server):
        self.call, self.close = server.call, lambda: None


@pytest.fixture(autouse=True)
def shared_child(one_server, monkeypatch):
    """To start one takes longer than these tests do."""
    for module in "searching", "calibration":
        monkeypatch.setattr(f"mlir_passes.measuring.{module}.timing_server", lambda: _Lent(one_server))


@pytest.fixture
def races(monkeypatch):
    """Forms are compiled and checked as ever, but their FLOPs stand for their time. Holds the races that were run."""
    held = []

    def race(bench, form, rival, careful):
        held.append((form, rival))
        return tuple(1 + measure(bench.built(each).module.operation).flops for each in (form, rival))

    monkeypatch.setattr(MachineBench, "race", race)
    return held
