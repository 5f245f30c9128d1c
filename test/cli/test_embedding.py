"""`--pass-pipeline` and `--bindings`."""

import sys
from pathlib import Path

import pytest
from programs import function, op_counts

from mlir_passes.bindings.host import host_named
from mlir_passes.cli.embedding_flags import pass_options
from mlir_passes.formats.signatures import artifact_version

TIMES_ZERO = function(
    "%x: T", "T", "%c = stablehlo.constant dense<0.0> : T\n%0 = stablehlo.multiply %x, %c : T\nreturn %0 : T"
)
UNUSED = function("", "", "return", "unused", "private")


@pytest.mark.parametrize("bindings", ["jaxlib", "iree"])
def test_our_pass_among_native_ones(opt_tool, bindings):
    pipeline = "--pass-pipeline=builtin.module(inline,simplify{numerics=exact},cse)"
    result = opt_tool("in.mlir", pipeline, "--stats", "--bindings", bindings)
    assert result.status == 0 and not op_counts(result.out)
    assert "neg-neg" in result.err and "warning" not in result.err


def test_native_passes_alone(opt_tool):
    result = opt_tool("--pass-pipeline=builtin.module(symbol-dce)", "--fast-math", stdin=TIMES_ZERO + UNUSED)
    assert "unused" not in result.out and "multiply" in result.out


def test_a_nested_pass_reaches_only_the_children_of_that_name(opt_tool):
    program = f"{TIMES_ZERO}{UNUSED}module @inner {{ {TIMES_ZERO} }}"
    result = opt_tool("--pass-pipeline=builtin.module(func.func(cse,simplify{fast-math}))", stdin=program)
    outer, inner = result.out.split("@inner")
    assert "multiply" not in outer and "unused" in outer and "multiply" in inner


@pytest.mark.parametrize(
    ("steps", "flags", "is_simplified"),
    [
        ("simplify", [], False),
        ("simplify", ["--fast-math"], True),
        ("simplify{numerics=exact}", ["--fast-math"], False),
        ("simplify{numerics=fast only=transpose-identity},simplify", [], False),
    ],
)
def test_flags_are_the_defaults_of_each_step(opt_tool, steps, flags, is_simplified):
    result = opt_tool(f"--pass-pipeline=builtin.module({steps})", *flags, stdin=TIMES_ZERO)
    assert result.status == 0 and ("multiply" not in result.out) == is_simplified


def test_verify_allows_what_the_loosest_step_does(opt_tool):
    result = opt_tool("--pass-pipeline=builtin.module(simplify{fast-math},simplify)", "--verify", stdin=TIMES_ZERO)
    assert result.status == 0 and "multiply" not in result.out


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("simplify,csee", "'csee' does not refer to a registered pass"),
        ("cse{speed=9}", "no such option speed"),
        ("simplify{numeric=exact}", "did you mean 'numerics'"),
        ("simplify{help}", "unknown option 'help'"),
        ("simplify{only=nothing-at-all}", "unknown rule or group"),
        ("func.fun(simplify)", "not func.fun"),
    ],
)
def test_a_bad_pipeline_is_bad_usage(opt_tool, steps, message):
    result = opt_tool("in.mlir", f"--pass-pipeline=builtin.module({steps})")
    assert (result.status, result.out) == (2, "") and message in result.err


def test_simplify_and_a_pipeline_do_not_go_together(opt_tool):
    assert opt_tool("in.mlir", "--simplify", "--pass-pipeline=builtin.module(cse)").status == 2


def test_a_native_pass_that_fails_says_why(opt_tool):
    result = opt_tool("in.mlir", "--pass-pipeline=builtin.module(stablehlo-refine-arguments{types='tensor<3xf32>'})")
    assert (result.status, result.out) == (1, "") and result.err.startswith("in.mlir:1:1: error: ")


def test_artifacts_pass_through_other_bindings(opt_tool):
    assert opt_tool("in.mlir", "--target-version=1.9.0", "-o", "in.mlirbc").status == 0
    assert opt_tool("in.mlirbc", "--bindings=iree", "--simplify", "--emit-artifact", "-o", "out.mlirbc").status == 0
    assert artifact_version(Path("out.mlirbc").read_bytes()) == "1.9.0"
    assert "return %arg0" in opt_tool("out.mlirbc").out


@pytest.mark.parametrize("flag", ["--bindings=iree", "--engine=pdl", "--pdl=in.mlir"])
def test_without_the_extra_the_message_says_what_to_install(opt_tool, monkeypatch, flag):
    host_named.cache_clear()
    monkeypatch.setitem(sys.modules, "iree.compiler.ir", None)
    result = opt_tool("in.mlir", "--simplify", flag)
    assert result.status == 1 and "pip install 'mlir-passes[iree]'" in result.err
    assert "pdl.pattern" in opt_tool("--emit-pdl").out


def test_a_step_of_a_pipeline_takes_a_back_end_and_a_batch_limit(opt_tool):
    Path("chip.toml").write_text('version = 1\n[lacks]\nops = ["stablehlo.negate"]\n')
    assert pass_options("backend=chip.toml batch-limit=0") == {"backend": "chip.toml", "batch_limit": 0}
    result = opt_tool("in.mlir", "--pass-pipeline=builtin.module(simplify{backend=chip.toml only=mul-one})")
    assert result.status == 1 and "stablehlo.negate" in result.err and "chip" in result.err
    assert "unknown back end" in opt_tool("missing.mlir", "--pass-pipeline=builtin.module(simplify{backend=ire})").err
