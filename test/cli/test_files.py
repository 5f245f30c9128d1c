import os
import stat
from pathlib import Path

import pytest

from mlir_passes.formats import limits
from mlir_passes.formats.signatures import artifact_version


def test_without_a_pass_the_program_is_only_printed(opt_tool):
    result = opt_tool("in.mlir")
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith("module {") and result.out.count("stablehlo.negate") == 2


@pytest.mark.parametrize("words", [(), ("-",), ("-", "-o", "-")])
def test_standard_streams(opt_tool, words):
    assert opt_tool(*words, stdin=Path("in.mlir").read_text()) == opt_tool("in.mlir")


@pytest.mark.parametrize("name", ["modèle 模型.mlir", "-o.mlir", 'a"b\\c.mlir'])
def test_any_file_name_is_read_and_shown_in_errors(opt_tool, name):
    Path(name).write_text(Path("in.mlir").read_text())
    assert opt_tool("--", name) == opt_tool("in.mlir")
    Path(name).write_text("\n  nonsense")
    assert opt_tool("--", name).err.startswith(f"{name}:2:3: error: ")


def test_printing_flags(opt_tool):
    assert '"stablehlo.negate"(%arg0)' in opt_tool("in.mlir", "--mlir-print-op-generic").out
    assert 'loc("in.mlir":2:8)' in opt_tool("in.mlir", "--mlir-print-debuginfo").out
    assert "loc(" not in opt_tool("in.mlir").out


def test_unknown_dialects_need_the_flag(opt_tool):
    program = '"vendor.op"() {level = 3} : () -> ()'
    refused = opt_tool(stdin=program)
    assert refused.status == 1 and "-allow-unregistered-dialect" in refused.err
    assert '"vendor.op"() {level = 3 : i64}' in opt_tool("--allow-unregistered-dialect", stdin=program).out


@pytest.mark.parametrize("flag", ["--emit-bytecode", "--emit-artifact"])
def test_binary_forms_read_back_from_a_file_and_a_pipe(opt_tool, flag):
    assert opt_tool("in.mlir", flag, "-o", "out.mlirbc") == (0, b"", "")
    data = Path("out.mlirbc").read_bytes()
    assert data.startswith(b"ML\xefR") and bool(artifact_version(data)) == (flag == "--emit-artifact")
    assert opt_tool("out.mlirbc") == opt_tool(stdin=data) == opt_tool("in.mlir")


def test_an_artifact_keeps_its_version_unless_another_is_named(opt_tool):
    old = opt_tool("in.mlir", "--target-version=1.2.0").data
    assert artifact_version(old) == "1.2.0"
    assert artifact_version(opt_tool("--emit-artifact", stdin=old).data) == "1.2.0"
    assert artifact_version(opt_tool("--target-version", "1.5.0", stdin=old).data) == "1.5.0"


@pytest.mark.parametrize(("path", "cause"), [("missing.mlir", "No such file"), (".", "Is a directory")])
def test_unreadable_input(opt_tool, path, cause):
    result = opt_tool(path)
    assert result.status == 1 and result.err.startswith(f"{path}: error: cannot read: {cause}")


def test_a_file_over_the_limit_is_refused_unread(opt_tool):
    os.truncate("in.mlir", limits.MAX_BYTES + 1)
    assert opt_tool("in.mlir") == (1, b"", "in.mlir: error: the input is larger than the limit of 16 GiB\n")


def test_an_endless_binary_stream_is_refused(opt_tool):
    assert "not MLIR" in opt_tool("/dev/zero").err


def test_warnings_are_shown(opt_tool):
    result = opt_tool(stdin='module {}\n{-# external_resources: { vendor: { key: "value" } } #-}')
    assert result.status == 0 and result.err.startswith("<stdin>:2:") and ": warning: ignoring" in result.err


def test_bad_input_leaves_the_output_as_it_was(opt_tool):
    Path("out.mlir").write_text("precious")
    result = opt_tool("-o", "out.mlir", stdin="func.func @f(")
    assert result.status == 1 and result.err.startswith("<stdin>:1:13: error: ")
    assert Path("out.mlir").read_text() == "precious"


def test_the_output_may_be_the_input_and_keeps_its_link_and_mode(opt_tool):
    printed = opt_tool("in.mlir").out
    os.chmod("in.mlir", 0o640)
    os.symlink("in.mlir", "link.mlir")
    assert opt_tool("in.mlir", "-o", "link.mlir").status == 0
    assert Path("in.mlir").read_text() == printed and Path("link.mlir").is_symlink()
    assert stat.S_IMODE(os.stat("in.mlir").st_mode) == 0o640
    assert sorted(os.listdir()) == ["in.mlir", "link.mlir"]


@pytest.mark.parametrize(("path", "cause"), [("no/out.mlir", "No such file"), (".", "Is a directory")])
def test_unwritable_output(opt_tool, path, cause):
    result = opt_tool("in.mlir", "-o", path)
    assert result.status == 1 and result.err.startswith(f"{path}: error: cannot write: {cause}")
