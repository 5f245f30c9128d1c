"""Runs the `$ opt-tool` lines of the manual, and checks what it says they print."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest

from mlir_passes.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SESSIONS = [
    pytest.param(command, output, id=f"{page.name}: {command}")
    for page in PAGES
    for block in re.findall(r"(?ms)^```console\n(.*?)^```", page.read_text())
    for command, output in re.findall(r"(?ms)^\$ opt-tool (.*?)\n(.*?)(?=^\$ |\Z)", block)
]


@pytest.mark.parametrize(("command", "expected"), SESSIONS)
def test_a_command_prints_what_the_manual_shows(command, expected, tmp_path, monkeypatch, capfd):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    status = main(shlex.split(command))
    printed = "".join(capfd.readouterr())
    assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE), (
        printed
    )
    assert (status != 0) == ("error: " in expected)


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)# ]*)#?([\w-]*)\)", re.sub(r"`.*?`", "", page.read_text())):
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []


def test_the_readme_s_jit_removes_the_covariance():
    names = {}
    exec(re.search(r"(?ms)^```python\n(.*?)^```", PAGES[0].read_text())[1], names)
    rng = np.random.default_rng(0)
    loadings, factors, own, weights = (rng.random(shape, np.float32) for shape in ((300, 4), (4, 4), 300, (50, 300)))
    wanted = np.diag(weights @ (loadings @ factors @ loadings.T + np.diag(own)) @ weights.T)
    np.testing.assert_allclose(names["risk"](loadings, factors, own, weights), wanted, rtol=1e-4)
    assert names["risk"].report.after.flops < names["risk"].report.before.flops / 10


def test_the_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = doctest.testfile(
        str(ROOT / "docs/python.md"), module_relative=False, optionflags=doctest.NORMALIZE_WHITESPACE
    )
    assert outcome.attempted and not outcome.failed
