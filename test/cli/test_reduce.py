import re
from pathlib import Path

import pytest
from programs import function

WRONG_RULE = """
from mlir_passes.authoring import Var, rule
from mlir_passes.authoring.patterns import ceil

rule("wrong", ceil(Var("x")), Var("x"))
"""
DYNAMIC_PAD = """func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %m = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %none = stablehlo.constant dense<0> : tensor<1xi32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %y = stablehlo.dynamic_pad %x, %zero, %m, %none, %none
    : (tensor<?xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  %z = stablehlo.sine %y : tensor<?xf32>
  return %z : tensor<?xf32>
}"""


def chain_around(op):
    names = ["sine", "cosine"] * 8 + [op] + ["tanh", "sine"] * 4
    lines = [f"%v{i + 1} = stablehlo.{name} %v{i} : T" for i, name in enumerate(names)]
    return function("%v0: T", "T", "\n".join([*lines, f"return %v{len(names)} : T"]))


def ops_of(text):
    return re.findall(r"stablehlo\.(\w+)", text)


def test_a_wrong_result_is_reduced_to_the_op_at_fault(opt_tool):
    Path("wrong.py").write_text(WRONG_RULE)
    done = opt_tool("--simplify", "--reduce", "--load=wrong.py", stdin=chain_around("ceil"))
    assert ops_of(done.out) == ["ceil"] and "%arg1" not in done.out and "differ" in done.err


@pytest.mark.parametrize("flags", [["--simplify"], []])
def test_a_refusal_is_reduced_to_the_op_at_fault(opt_tool, flags):
    Path("acme.toml").write_text('version = 1\n[lacks]\nops = ["stablehlo.cbrt"]\n')
    done = opt_tool("--reduce", "--backend=acme.toml", *flags, stdin=chain_around("cbrt"))
    assert ops_of(done.out) == ["cbrt"] and "acme lacks this op" in done.err


def test_iree_is_given_dynamic_shapes_as_they_are_written(opt_tool):
    done = opt_tool("--reduce", "--backend=iree", stdin=DYNAMIC_PAD)
    assert "dynamic_pad" in done.out and "sine" not in done.out and "IREE cannot run" in done.err
    assert "on IREE" in opt_tool("--simplify", "--verify", "--backend=iree", stdin=DYNAMIC_PAD).err


@pytest.mark.parametrize(
    ("flags", "message"),
    [("--simplify", "nothing to reduce"), ("", "needs --simplify"), ("--simplify -o in.mlir", "a part of itself")],
)
def test_a_mistake_is_named(opt_tool, flags, message):
    done = opt_tool("in.mlir", "--reduce", *flags.split())
    assert done.status and message in done.err
