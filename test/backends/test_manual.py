"""Follows the manual from an export to each back end, and loads the profile that it shows."""

import re
import shlex
import shutil
from dataclasses import fields
from pathlib import Path

import numpy as np

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.backends.forms import all_forms
from mlir_passes.backends.loading import load_profile
from mlir_passes.cli import main

ROOT = Path(__file__).parents[2]
BACKENDS, PROFILES = ((ROOT / "docs" / name).read_text() for name in ("backends.md", "profiles.md"))


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page)


def test_a_pytorch_model_reaches_each_back_end(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for command in re.findall(r"(?m)^\$ opt-tool (.* -o .*)", BACKENDS):
        assert main(shlex.split(command)) == 0
    names = {}
    exec("\n".join(blocks(BACKENDS, "python")), names)

    np.testing.assert_allclose(names["on_iree"], names["on_xla"], rtol=1e-4)
    np.testing.assert_allclose(names["on_iree"].sum(-1), 1, rtol=1e-5)
    for rows in (1, 2):
        np.testing.assert_allclose(names["classify"](names["x"][:rows]).to_host(), names["on_xla"][:rows], rtol=1e-4)
    assert {"softmax", "gelu"} <= {op.op_type for op in names["on_coreml"].functions["main"].operations}


def test_the_sample_profile_loads(tmp_path):
    (tmp_path / "acme.toml").write_text(blocks(PROFILES, "toml")[0])
    profile = load_profile(tmp_path / "acme.toml")
    assert (profile.max_rank, profile.runner, profile.lacks_op("stablehlo.fft")) == (5, "xla", True)


def test_every_form_and_figure_is_listed():
    names = [*all_forms(), *(figure.name for figure in fields(Figures))]
    assert [name for name in names if f"`{name}`" not in PROFILES] == []
