"""`--verify`, `--compare` and `simplify_verified`, with a wrong rule planted among the right ones."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import mlir_passes
from mlir_passes.cli import main
from mlir_passes.cli.simplify_flags import SimplifyFlags
from mlir_passes.rewrite.patterns import Var, sub
from mlir_passes.rewrite.rule import rule

x, y = Var("x"), Var("y")
WRONG = rule("planted", sub(x, y), x)

PROGRAM = """\
func.func @untouched(%x: tensor<3xi32>) -> tensor<3xi32> {
  return %x : tensor<3xi32>
}
func.func @main(%x: tensor<3xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %zero = stablehlo.constant dense<0> : tensor<3xi32>
  %one = stablehlo.constant dense<1> : tensor<3xi32>
  %0 = stablehlo.add %x, %zero : tensor<3xi32>
  %1 = stablehlo.multiply %y, %one : tensor<3xi32>
  %2 = stablehlo.subtract %0, %1 : tensor<3xi32>
  %3 = stablehlo.divide %2, %one : tensor<3xi32>
  %4 = stablehlo.add %3, %zero : tensor<3xi32>
  return %4 : tensor<3xi32>
}
"""
UNKNOWN_CALL = """\
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.custom_call @vendor_kernel(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
"""


@pytest.fixture
def opt_tool(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.mlir").write_text(PROGRAM)
    Path("swapped.mlir").write_text(PROGRAM.replace("%0, %1", "%1, %0"))
    Path("unknown.mlir").write_text(UNKNOWN_CALL)
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_a_right_result_is_returned():
    assert mlir_passes.simplify_verified(PROGRAM) == mlir_passes.simplify_text(PROGRAM)


def test_the_wrong_rule_is_named_with_its_place_and_values():
    with pytest.raises(mlir_passes.VerificationError) as caught:
        mlir_passes.simplify_verified(PROGRAM, rules=[WRONG], inputs=[[5, 5, 5], [0, 2, 0]])
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.rule, error.comparison.outcome) == ("planted", "differ")
    assert str(error).startswith("<input>:9:8: error: rule planted, on stablehlo.subtract, changes the results")
    assert "result 0 at [1] was 3 and is now 5" in str(error)


def test_the_wrong_rule_is_named_in_a_program_that_must_be_legalized():
    lacking = "%r = stablehlo.not %4 : tensor<3xi32>\n  return %r"
    with pytest.raises(mlir_passes.VerificationError) as caught:
        mlir_passes.simplify_verified(PROGRAM.replace("return %4", lacking), rules=[WRONG], backend="coreml")
    assert caught.value.rule == "planted"


def test_verify_writes_a_right_result(opt_tool):
    status, out, err = opt_tool("--simplify --verify a.mlir")
    assert (status, out) == opt_tool("--simplify a.mlir")[:2]
    assert "@untouched: agree" in err
    assert "@main: agree" in err


def test_verify_writes_nothing_after_a_wrong_rule(opt_tool, monkeypatch):
    monkeypatch.setattr(SimplifyFlags, "options", lambda self, args: {"rules": [WRONG]})
    status, out, err = opt_tool("--simplify --verify a.mlir -o out.mlir")
    assert (status, out, Path("out.mlir").exists()) == (1, "", False)
    assert err.startswith("a.mlir:9:8: error: rule planted")


def test_a_change_that_no_rule_made_blames_none(opt_tool, monkeypatch):
    def swap(self, job):
        subtract = job.module.body.operations[1].regions[0].blocks[0].operations[4]
        subtract.operands[0] = subtract.operands[1]

    monkeypatch.setattr(SimplifyFlags, "transform", swap)
    status, _, err = opt_tool("--simplify --verify a.mlir")
    assert status == 1
    assert "not when the rules alone were run again" in err


@pytest.mark.parametrize("flags", ["--simplify --verify", "--compare unknown.mlir"])
def test_a_run_that_cannot_be_made_is_no_pass(opt_tool, flags):
    status, out, err = opt_tool(f"unknown.mlir {flags}")
    assert (status, out) == (1, "")
    assert "@main: not run" in err
    assert "vendor_kernel" in err


def test_compare(opt_tool):
    assert opt_tool("--simplify a.mlir --emit-bytecode -o small.mlirbc")[0] == 0
    status, out, err = opt_tool("a.mlir --compare small.mlirbc --numerics=exact")
    assert (status, out) == (0, "")
    assert "numerics=exact" in err
    assert "warning" not in err
    status, out, err = opt_tool("a.mlir --compare swapped.mlir")
    assert (status, out) == (1, "")
    assert "@main: differ: result 0 at" in err
    assert opt_tool("a.mlir --compare swapped.mlir --function untouched")[0] == 0


def test_compare_on_the_users_inputs(opt_tool):
    np.savez("equal.npz", arg0=[1, 2, 3], arg1=[1, 2, 3])
    assert opt_tool("a.mlir --compare swapped.mlir --inputs equal.npz")[0] == 0


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("a.mlir --inputs x.npz", 2, "need --verify, --compare or --measure"),
        ("a.mlir --compare a.mlir -o out.mlir", 2, "writes no output"),
        ("a.mlir --compare a.mlir --verify", 2, "not allowed"),
        ("--compare -", 2, "standard input"),
        ("a.mlir --compare missing.mlir", 1, "missing.mlir: error: cannot read"),
        ("a.mlir --verify --inputs missing.npz", 1, "cannot read inputs from missing.npz"),
        ("a.mlir --verify --function other", 1, "no function @other"),
    ],
)
def test_bad_usage_and_input(opt_tool, line, status, message):
    found = opt_tool(line)
    assert found[:2] == (status, "")
    assert message in found[2]
