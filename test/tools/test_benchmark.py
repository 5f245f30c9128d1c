"""The benchmark runs and counts correctly. Its times are not checked."""

import math
import re
import shutil
from pathlib import Path

import pytest

import mlir_passes
from tools.benchmark import models, peers, run_time, tables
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


def test_a_back_end_runs_before_and_after(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(run_time, "CONTESTANTS", (run_time.PORTABLE, run_time.EXPERT))
    assert main(["xla", "-k", "spectral band", "--effort", "0", "--cache", str(tmp_path)]) == 0
    time, ratio = r" \| [\d.]+ m?s", r" \| [\d.]+"
    assert re.search(rf"\| spectral band{time}{ratio}{ratio}{time}{ratio} \|", capsys.readouterr().out)


def test_results_are_compared():
    assert run_time.agree([[1.0, 100.0]], [[1.1, 100.0]])
    assert not any(run_time.agree([[1.0, 100.0]], other) for other in ([[2.0, 100.0]], [[1.0]], [], [[1.0, math.nan]]))


def test_a_table_replaces_the_one_under_its_heading(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("### One\n\n| old |\n|---|\n\nText.\n\n### Two\n\n| kept |\n")
    tables.heading("One", "new")
    tables.put_into(page)
    assert page.read_text() == "### One\n\n| new |\n|---|\n\nText.\n\n### Two\n\n| kept |\n"


def test_scaling_prints_a_row_for_each_program(capsys):
    assert main(["scaling", "-k", "^chain of pads", "--effort", "0.004"]) == 0
    assert re.findall(r"\| (chain.*?) \| (\d+) \| [\d.]+ m?s", capsys.readouterr().out) == [("chain of pads", "400")]


def test_contestants_take_turns():
    order = []
    run_time.least_times([lambda: order.append("a"), lambda: order.append("b")], seconds=0)
    assert "".join(order) == "aabb" * 5


@pytest.mark.parametrize("model", [models.symbolic_transformer, models.convnet, models.lstm_gradient])
def test_a_model_exports_and_shrinks(model):
    text = model(1)
    assert peers.count_ops(mlir_passes.simplify_text(text)) < peers.count_ops(text)


def test_a_missing_folder_is_an_error(tmp_path, capsys):
    assert main(["peers", "--programs", str(tmp_path / "absent")]) == 1
    assert capsys.readouterr().err.startswith("error: ")
