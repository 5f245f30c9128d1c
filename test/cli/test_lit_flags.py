"""`--split-input-file` and `--verify-diagnostics`."""

from pathlib import Path

import pytest

from mlir_passes.cli.simplify_flags import SimplifyFlags
from mlir_passes.errors import InputError

GOOD = "func.func @good() { return }\n"
BAD = "func.func @bad() { return %x : i1 }\n"
SPLIT = "// -----\n"
REDEFINED = "func.func private @f()\nfunc.func private @f() // expected-error {{redefinition}}\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_parts_are_separate_programs(opt_tool, newline):
    result = opt_tool("--split-input-file", stdin=(GOOD + SPLIT + GOOD + SPLIT).replace("\n", newline))
    assert result.status == 0
    assert [part.count("@good") for part in result.out.split(SPLIT)] == [1, 1, 0]


def test_a_longer_rule_does_not_split(opt_tool):
    assert "redefinition" in opt_tool("--split-input-file", stdin=GOOD + "// ------\n" + GOOD).err


def test_a_bad_part_is_reported_at_its_line_and_stops_no_other(opt_tool):
    Path("in.mlir").write_text(GOOD + SPLIT + BAD + SPLIT + GOOD)
    result = opt_tool("--split-input-file", "in.mlir", "--mlir-print-debuginfo")
    assert result.status == 1 and result.err.startswith("in.mlir:3:27: error: ")
    assert result.out.count("@good") == 2 and 'loc("in.mlir":5:1)' in result.out
    assert opt_tool("--split-input-file", "in.mlir", "-o", "out.mlir").status == 1
    assert not Path("out.mlir").exists()


@pytest.mark.parametrize(
    "text",
    [
        BAD.strip() + " // expected-error {{undeclared SSA}}",
        "// expected-error@+1 {{undeclared SSA}}\n" + BAD,
        "// expected-error @+2 {{undeclared SSA}}\r\n\r\n" + BAD,
        BAD + "// expected-error@-1 {{undeclared SSA}}",
        "// expected-error@below {{undeclared}}\n// expected-error@below {{SSA}}\n" + BAD,
        BAD + "// expected-error@above {{undeclared}}\n// expected-error@above {{SSA}}",
        "// expected-error-re@+1 {{use of {{[a-z]+}} SSA}}\n" + BAD,
        "// expected-note@+1 {{existing symbol}}\n" + REDEFINED,
        "// expected-error@unknown {{terminator}}\nfunc.func @f() { ^a: } loc(unknown)",
        '// expected-warning@+1 {{ignoring}}\n{-# external_resources: { vendor: { key: "value" } } #-}',
        GOOD + SPLIT + "// expected-error@+1 {{undeclared}}\n" + BAD + SPLIT + GOOD,
    ],
)
def test_expected_diagnostics_pass_silently(opt_tool, text):
    result = opt_tool("--verify-diagnostics", "--split-input-file", stdin=text)
    assert (result.status, result.err) == (0, "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BAD, "<stdin>:1:27: error: unexpected error: use of undeclared"),
        ("// expected-remark@+1 {{fine}}\n" + GOOD, '<stdin>:1:4: error: expected remark "fine" was not produced'),
        (BAD.strip() + " // expected-error {{other words}}", "was not produced"),
        ("// expected-error@+2 {{undeclared}}\n" + BAD, "was not produced"),
        ("// expected-warning@+1 {{undeclared}}\n" + BAD, "was not produced"),
        ("// expected-error@+1 {{use .* SSA}}\n" + BAD, "was not produced"),
        ("// expected-error-re@+1 {{use {{(}}}}\n" + BAD, "invalid regular expression"),
        (REDEFINED, "unexpected note"),
        ("", "unexpected error: the input is empty"),
    ],
)
def test_any_difference_fails(opt_tool, text, message):
    result = opt_tool("--verify-diagnostics", stdin=text)
    assert result.status == 1 and message in result.err


@pytest.mark.parametrize("file", ["in.mlir", "<input>", "-"])
def test_errors_of_passes_can_be_expected(opt_tool, monkeypatch, file):
    def refuse(self, job):
        raise InputError(f"{file}:2:1: error: names conflict")

    monkeypatch.setattr(SimplifyFlags, "transform", refuse)
    Path("in.mlir").write_text("// expected-error@+1 {{conflict}}\n" + GOOD)
    assert opt_tool("in.mlir", "--verify-diagnostics") == (0, b"", "")
    assert opt_tool("in.mlir") == (1, b"", "in.mlir:2:1: error: names conflict\n")
