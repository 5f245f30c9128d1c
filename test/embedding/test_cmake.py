"""Configures and builds the example project, and this repository's own."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from programs import op_counts

from mlir_passes.cli import main

REPOSITORY = Path(__file__).parents[2]
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])


def cmake(*words, succeeds=True):
    # lit passes on a filter, and the tools that this Python was installed with come first.
    environment = {**os.environ, "PATH": PATH, "LIT_FILTER": "permute|my_rules"}
    run = subprocess.run(["cmake", *map(str, words)], capture_output=True, text=True, env=environment)
    assert (run.returncode == 0) == succeeds, run.stdout + run.stderr
    return run.stdout + run.stderr


@pytest.fixture
def tool(tmp_path):
    """The flag that names an opt-tool which runs this checkout, whatever is installed."""
    script = tmp_path / "opt-tool"
    command = shlex.join(["env", f"PYTHONPATH={REPOSITORY}", sys.executable, "-m", "mlir_passes"])
    script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
    script.chmod(0o755)
    return f"-DMLIR_PASSES_OPT_TOOL={script}"


def test_a_project_is_rebuilt_just_when_its_program_or_rules_change(tmp_path, tool, capsys):
    examples, build = shutil.copytree(REPOSITORY / "examples", tmp_path / "my examples"), tmp_path / "build"
    model, rules = examples / "cmake/model.mlir", examples / "own_rules/my_rules.py"
    output = build / "simplified/model.mlir"
    assert main(["--cmake-dir"]) == 0
    cmake("-S", examples / "cmake", "-B", build, f"-DMlirPasses_DIR={capsys.readouterr().out.strip()}", tool)

    assert "Simplifying" in cmake("--build", build)
    assert op_counts(output.read_text()) == {"exponential_minus_one": 1}
    assert "Simplifying" not in cmake("--build", build)
    assert "Passed: 1" in cmake("--build", build, "--target", "check-my-rules")

    rules.write_text(rules.read_text().replace("numerics=FAST", "numerics=FAST, enabled=False"))
    cmake("--build", build)
    assert op_counts(output.read_text())["exponential"] == 1

    model.write_text("func.func @main(")
    assert "model.mlir:1:" in cmake("--build", build, succeeds=False)


def test_the_lit_suite_has_a_target(tmp_path, tool):
    cmake("-S", REPOSITORY, "-B", tmp_path / "build", tool)
    assert "Passed" in cmake("--build", tmp_path / "build", "--target", "check-mlir-passes")
