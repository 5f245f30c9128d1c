"""Runs the `$ opt-tool` lines of the manual, and checks what it says they print."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = doctest.testfile(
        str(ROOT / "docs/python.md"), module_relative=False, optionflags=doctest.NORMALIZE_WHITESPACE
    )
    assert outcome.attempted and not outcome.failed
