"""`--verify` with `--backend`."""

import re
from pathlib import Path

import pytest

from mlir_passes.cli import main

# IREE takes a true that is converted for a product as -1.
MASKED_SUM = """
func.func @main(%mask: tensor<4x8xi1>, %w: tensor<8x4xf32>) -> tensor<4x4xf32> {
  %0 = stablehlo.convert %mask : (tensor<4x8xi1>) -> tensor<4x8xf32>
  %1 = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0]
    : (tensor<4x8xf32>, tensor<8x4xf32>) -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}"""
SOFT = """
func.func @main(%x: tensor<64xf32>) -> tensor<64xf32> {
  %0 = stablehlo.tanh %x : tensor<64xf32>
  return %0 : tensor<64xf32>
}"""


@pytest.fixture
def verify(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(program, backend, *flags):
        Path("a.mlir").write_text(program)
        return main(["--simplify", "--verify", f"--backend={backend}", *flags, "a.mlir"]), *capsys.readouterr()

    return run


@pytest.mark.parametrize("backend", ["xla", "iree"])
def test_the_output_is_run_and_timed(verify, backend):
    status, _, err = verify(SOFT, backend)
    assert status == 0 and re.search(rf"on {backend.upper()}, where it takes \S+ m?s before and \S+ m?s after", err), (
        err
    )


def test_a_quirk_that_the_profile_misses_is_found(verify):
    Path("naive.toml").write_text('version = 1\nrunner = "iree"\n')
    status, out, err = verify(MASKED_SUM, "naive.toml", "--disable=unsigned-into-product")
    assert (status, out) == (1, "")
    assert "naive gets the output wrong" in err and "the programs agree, but on IREE result 0" in err


def test_a_back_end_that_does_not_run_here_is_named(verify):
    status, _, err = verify(SOFT, "coreml")
    assert status == 0 and "note: not run on coreml" in err
