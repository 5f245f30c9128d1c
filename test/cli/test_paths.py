"""No run overwrites what it reads, or writes one file twice."""

import os
import signal
import time
from pathlib import Path

import pytest

HLO = "HloModule m\nENTRY e {\n p = f32[4] parameter(0)\n ROOT n = f32[4] negate(p)\n}\n"
RULES = "from mlir_passes.authoring import *\nfrom mlir_passes.authoring.patterns import *\nx = Var('x')\n"
RULES += "rule('mine', ceil(ceil(x)), ceil(x))\n"

CLASHES = [
    "in.mlir --report in.mlir",
    "in.mlir --stats-json link.mlir",
    "in.mlir -o new --report ./new",
    "in.mlir --stats-json new --report new",
    "in.mlir --load rules.py -o rules.py",
    "--list-rules --load rules.py -o rules.py",
    "--emit-pdl in.mlir -o in.mlir",
    "in.mlir --verify --inputs data.npz -o data.npz",
    "in.mlir --compare other.mlir --report other.mlir",
    "in.mlir --backend chip.toml -o chip.toml",
    "in.mlir --backend chip.toml -o base.toml",
    "in.mlir --pass-pipeline builtin.module(simplify{backend=chip.toml}) -o chip.toml",
    "in.hlo -o in.hlo",
    "dump.txt --output-dir .",
    "in.hlo in.mlir --output-dir .",
    "in.mlir link.mlir --output-dir .",
]


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize("words", CLASHES)
def test_a_clash_is_refused_before_any_work(opt_tool, words):
    files = {"in.hlo": HLO, "dump.txt": HLO, "rules.py": RULES, "data.npz": "", "other.mlir": "module {}"}
    files |= {"base.toml": 'version = 1\nextends = "xla"', "chip.toml": 'version = 1\nextends = "base.toml"'}
    for name, text in files.items():
        Path(name).write_text(text)
    os.symlink("in.mlir", "link.mlir")
    before = contents()
    result = opt_tool(*words.split())
    assert result.status == 2 and ("would overwrite" in result.err or "would replace" in result.err), result.err
    assert contents() == before


def test_hlo_goes_into_a_folder_as_mlir(opt_tool):
    Path("model.hlo").write_text(HLO)
    assert opt_tool("model.hlo", "in.mlir", "--output-dir", ".").status == 0
    assert Path("model.hlo").read_text() == HLO and "stablehlo.negate" in Path("model.mlir").read_text()


def test_a_folder_is_not_made_a_file(opt_tool):
    result = opt_tool("in.mlir", "-o", "new/")
    assert result.status == 1 and "--output-dir" in result.err and os.listdir() == ["in.mlir"]


def test_a_device_may_take_several_outputs(opt_tool):
    assert opt_tool("in.mlir", "--simplify", "-o", os.devnull, "--stats-json", os.devnull).status == 0


def test_a_redirected_input_counts_as_read(start_opt_tool):
    with open("in.mlir") as file:
        process = start_opt_tool("--simplify", "--report", "in.mlir", stdin=file)
    assert b"would overwrite the input" in process.communicate()[1]


def test_standard_error_as_the_output_adds_to_a_log(start_opt_tool):
    Path("log").write_text("earlier\n")
    with open("log", "a") as log:
        assert start_opt_tool("in.mlir", "-o", "/dev/stderr", stderr=log).wait() == 0
    assert Path("log").read_text().startswith("earlier\nmodule {")


@pytest.mark.parametrize(
    ("closed", "words", "status", "message"),
    [
        (1, ["in.mlir"], 1, b"<stdout>: error: cannot write: Bad file descriptor\n"),
        (0, [], 1, b"<stdin>: error: cannot read: Bad file descriptor\n"),
        (2, ["missing.mlir"], 1, b""),
        (1, ["in.mlir", "-o", "out.mlir"], 0, b""),
    ],
)
def test_a_closed_stream(start_opt_tool, closed, words, status, message):
    process = start_opt_tool(*words, preexec_fn=lambda: os.close(closed))
    assert (*process.communicate(), process.returncode) == (b"", message, status)


STALLED_WRITER = """
import time
from mlir_passes.formats import writing
writing.write_bytecode = lambda module, file: time.sleep(60)
"""


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGKILL])
def test_no_draft_outlives_the_command(start_opt_tool, number):
    Path("rules.py").write_text(RULES + STALLED_WRITER)
    words = "in.mlir", "--load", "rules.py", "--emit-bytecode", "-o", "out"
    process = start_opt_tool(*words, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    while not list(Path().glob(".out.*")):
        assert process.poll() is None
        time.sleep(0.02)
    process.send_signal(number)
    process.communicate(timeout=50)
    assert sorted(os.listdir()) == ["in.mlir", "rules.py"]
