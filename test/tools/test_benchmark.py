"""The benchmark runs and counts correctly. Its times are not checked."""

import re
import shutil
from pathlib import Path

import pytest

import mlir_passes
from tools.benchmark import backends, models, peers
from tools.benchmark.__main__ import main

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_folder_is_measured_and_a_bad_file_does_not_stop_it(tmp_path, capfd, monkeypatch):
    monkeypatch.setattr(peers, "TOOLS", ("mlir-passes", "MLIR canonicalize"))
    shutil.copy(EXAMPLES / "bias.mlir", tmp_path)
    (tmp_path / "bad.mlir").write_text("not a program")
    assert main(["peers", "--programs", str(tmp_path)]) == 0
    printed = capfd.readouterr()
    assert "| bias.mlir | 2 | 0 | 2 |" in printed.out
    assert "| bad.mlir | fails |" in printed.out and "bad.mlir: InputError" in printed.err


def test_a_function_counts_once_for_each_call():
    text = """
    func.func private @unused(%x: tensor<f32>) -> tensor<f32> {
      %y = stablehlo.negate %x : tensor<f32>
      return %y : tensor<f32>
    }
    func.func private @wave(%x: tensor<f32>) -> tensor<f32> {
      %a = stablehlo.abs %x : tensor<f32>
      %b = stablehlo.sine %a : tensor<f32>
      %c = stablehlo.cosine %b : tensor<f32>
      return %c : tensor<f32>
    }
    func.func @main(%x: tensor<f32>) -> tensor<f32> {
      %once = call @wave(%x) : (tensor<f32>) -> tensor<f32>
      %twice = call @wave(%once) : (tensor<f32>) -> tensor<f32>
      return %twice : tensor<f32>
    }"""
    assert peers.count_ops(text) == 6


def test_a_back_end_runs_before_and_after(capsys):
    assert main(["xla", "--programs", str(EXAMPLES), "-k", "bias", "--effort", "0"]) == 0
    assert re.search(r"\| bias.mlir( \| [\d.]+ m?s \| [\d.]+ \([\d.]+ to [\d.]+\)){2} \|", capsys.readouterr().out)


def test_scaling_prints_a_row_for_each_program(capsys):
    assert main(["scaling", "-k", "^chain of pads", "--effort", "0.004"]) == 0
    assert re.findall(r"\| (chain.*?) \| (\d+) \| [\d.]+ m?s", capsys.readouterr().out) == [("chain of pads", "400")]


def test_pairs_alternate_their_order():
    order = []
    pairs = backends.paired([lambda: order.append("before"), lambda: order.append("after")], seconds=0)
    assert order == ["before", "after", "after", "before"] and len(pairs) == 2
    assert backends.summary([(2, 1), (2, 2), (2, 3)]) == ("2.0 s", "1.00 (0.75 to 1.25)")


@pytest.mark.parametrize("model", [models.symbolic_transformer, models.convnet, models.lstm_gradient])
def test_a_model_exports_and_shrinks(model):
    text = model(1)
    assert peers.count_ops(mlir_passes.simplify_text(text)) < peers.count_ops(text)


def test_a_missing_folder_is_an_error(tmp_path, capsys):
    assert main(["peers", "--programs", str(tmp_path / "absent")]) == 1
    assert capsys.readouterr().err.startswith("error: ")
