"""The benchmark runs and counts correctly. Its times are not checked."""

import math
import re
import shutil
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import mlir_passes
from mlir_passes.formats.reading import read_module
from tools.benchmark import contestants, idioms, models, pages, peers, programs, results, run_time, summaries
from tools.benchmark.__main__ import main
from tools.benchmark.isolation import Failed
from tools.benchmark.run_time import Figures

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


def test_a_program_runs_on_its_own_inputs_with_its_callback_for_errors(capsys, monkeypatch, tmp_path):
    def checked_root(x):
        def complain():
            return jax.pure_callback(np.negative, x, x)

        return jax.lax.cond((x < 0).any(), complain, lambda: jnp.sqrt(x * 1))

    x = np.arange(64, dtype=np.float32)
    (tmp_path / "root.mlir").write_text(jax.jit(checked_root).lower(x).as_text())
    np.savez(tmp_path / "root.inputs.npz", x)
    monkeypatch.setattr(contestants, "CONTESTANTS", (contestants.DEFAULT, contestants.FAST))
    assert main(["xla", "--programs", str(tmp_path), "--effort", "0", "--cache", str(tmp_path / "cache")]) == 0
    time, ratio = r" \| [\d.]+ m?s", r" \| [\d.]+"
    assert re.search(rf"\| root.mlir{time}{ratio}{ratio}{time}{ratio} \| \d+ kB{ratio} \|", capsys.readouterr().out)


@pytest.mark.parametrize("name", idioms.PROGRAMS)
def test_an_idiom_needs_its_rule(name):
    module = read_module(programs.lowered(idioms.PROGRAMS[name])[0])
    assert name.partition(": ")[2] in mlir_passes.simplify(module, numerics="fast", backend="xla").fired


def test_a_stored_run_is_summed_up_and_a_failure_counts_as_no_gain(tmp_path):
    outcomes = {"a": Figures(1.0), "b": Figures(32.0), "c": Figures(0.5), "d": "fails"}
    rows = {name: {contestants.ORIGINAL: Figures(4.0), contestants.FAST: each} for name, each in outcomes.items()}
    results.store(results.Run("libraries", "jaxlib 0.10.2", "", rows), tmp_path)
    table = summaries.overview(results.stored(tmp_path), "running")
    assert table.endswith("| 4 library programs, jaxlib 0.10.2 | **0.71** / 0.62 / 8.00 |\n")


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2, "suite": "libraries"}'])
def test_a_run_in_another_format_is_refused(tmp_path, text):
    (tmp_path / "run.json").write_text(text)
    with pytest.raises(Failed, match="not a run in format 1"):
        results.stored(tmp_path)


def test_the_pages_show_the_stored_runs():
    for page, parts in pages.parts_from(results.stored(pages.RESULTS)).items():
        assert page.read_text() == pages.filled(page, parts), "run python -m tools.benchmark pages"


def test_results_are_compared():
    assert run_time.agree([[1.0, 100.0]], [[1.1, 100.0]])
    assert not any(run_time.agree([[1.0, 100.0]], other) for other in ([[2.0, 100.0]], [[1.0]], [], [[1.0, math.nan]]))


def test_only_what_lies_between_the_markers_is_replaced(tmp_path):
    page, other = tmp_path / "page.md", "Text.\n<!-- benchmark: two -->\nkept\n<!-- end -->\n"
    page.write_text(f"<!-- benchmark: one -->\nold\n<!-- end -->\n{other}")
    pages.fill(page, {"one": "new\n"})
    assert page.read_text() == f"<!-- benchmark: one -->\n\nnew\n\n<!-- end -->\n{other}"
    with pytest.raises(Failed, match="lacks the markers"):
        pages.fill(page, {"three": ""})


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
