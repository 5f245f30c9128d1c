"""`MLIR_PASSES` and JAX's persistent cache, each time in a new process."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import mlir_passes

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
SCRIPT = """
import sys, jax, numpy as np

weights = np.full((30, 30), float(sys.argv[1]), np.float32) + np.eye(30, dtype=np.float32)

@jax.jit
def probe(x):
    return jax.numpy.tanh(x[0] * 0.0), (x[1] * jax.numpy.abs(weights))[0].sum()

print(*probe(np.float32([np.inf, 1])), "mlir_passes.api" in sys.modules)
"""


@pytest.fixture
def run(tmp_path):
    """The plug-in is declared as the project declares it, so a checkout that is not installed has it too."""
    metadata = tmp_path / "checkout-0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: checkout\nVersion: 0\n")
    points = "".join(f"{name} = {module}\n" for name, module in PROJECT["entry-points"]["jax_plugins"].items())
    (metadata / "entry_points.txt").write_text(f"[jax_plugins]\n{points}")

    def run(value, weight=-2):
        environment = os.environ | {
            "MLIR_PASSES": value,
            "PYTHONPATH": os.pathsep.join([str(Path(mlir_passes.__file__).parents[1]), str(tmp_path)]),
            "JAX_COMPILATION_CACHE_DIR": str(tmp_path / "cache"),
            "JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS": "0",
        }
        command = [sys.executable, "-c", SCRIPT, str(weight)]
        return subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, text=True)

    return run


def test_the_cache_keeps_apart_options_and_folded_arrays(run):
    first, again = run("--fast-math --stats"), run("--stats --numerics=fast")
    assert first.stdout == again.stdout == "0.0 59.0 True\n"
    assert "jit_probe" in first.stderr and "jit_probe" not in again.stderr
    assert run("").stdout == "nan 59.0 False\n"
    assert run("1").stdout == "nan 59.0 True\n"
    assert run("--fast-math", weight=-3).stdout == "0.0 89.0 True\n"


def test_the_cache_sees_the_content_of_a_profile(run, tmp_path):
    for rules, wanted in ("", "0.0"), ('[rules]\ndisable = ["mul-zero-float"]', "nan"):
        (tmp_path / "own.toml").write_text(f'version = 1\nextends = "xla"\n{rules}')
        assert run("--fast-math --backend=own.toml").stdout.split()[:1] == [wanted]


@pytest.mark.parametrize(("value", "said"), [("yes", "expected 1, 0, or flags"), ("--fastmath", "'--fast-math'?")])
def test_a_bad_value_stops_the_program(run, value, said):
    done = run(value)
    assert (done.returncode, done.stdout) == (2, "") and said in done.stderr and "Traceback" not in done.stderr
