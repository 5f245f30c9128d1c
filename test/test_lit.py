"""Runs each lit file as a test of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
FILES = sorted(
    p for suffix in ("mlir", "hlo") for p in HERE.rglob(f"*.{suffix}") if "inputs" not in p.relative_to(HERE).parts
)


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(HERE)))
def test_lit(path, tmp_path):
    command = [sys.executable, "-c", "from lit.main import main; main()", "-v", "-j1", str(path)]
    run = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "LIT_OUTPUT": str(tmp_path)})
    assert run.returncode == 0, run.stdout + run.stderr
