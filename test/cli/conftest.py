import io
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import mlir_passes
from mlir_passes.cli import main

NEGATED_TWICE = """\
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.negate %x : tensor<2xf32>
  %1 = stablehlo.negate %0 : tensor<2xf32>
  return %1 : tensor<2xf32>
}
"""


class Result(NamedTuple):
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, which holds a small program `in.mlir`."""
    monkeypatch.chdir(tmp_path)
    Path("in.mlir").write_text(NEGATED_TWICE)
    return tmp_path


@pytest.fixture
def opt_tool(folder, capsysbinary, monkeypatch):
    """Runs the command in this process."""

    def run(*words, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main(words)
        out, err = capsysbinary.readouterr()
        return Result(status, out, err.decode())

    return run


@pytest.fixture
def start_opt_tool(folder):
    """Starts the command as a process, for what concerns signals, pipes and crashes."""
    started = []

    def start(*words, env=(), **options):
        env = {**os.environ, "PYTHONPATH": str(Path(mlir_passes.__file__).parent.parent), **dict(env)}
        options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        started.append(subprocess.Popen([sys.executable, "-m", "mlir_passes", *words], env=env, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
