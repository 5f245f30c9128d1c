import re
import shlex
from pathlib import Path

import pytest

from mlir_passes.cli.arguments import new_parser
from mlir_passes.rules import all_rules

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "cli.md").read_text()

# Dropping `* 1` is exact, dropping `+ 0` may change the sign of a zero, and dropping `* 0` may lose a NaN.
ONE_OP_A_LEVEL = """
func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %one = stablehlo.constant dense<1.0> : tensor<2xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<2xf32>
  %0 = stablehlo.multiply %x, %one : tensor<2xf32>
  %1 = stablehlo.add %x, %zero : tensor<2xf32>
  %2 = stablehlo.multiply %x, %zero : tensor<2xf32>
  return %0, %1, %2 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
"""


@pytest.mark.parametrize(
    ("flags", "left"),
    [
        ("--numerics=exact", ["add", "multiply"]),
        ("", ["multiply"]),
        ("--fast-math", []),
        ("--only=add-positive-zero", ["multiply", "multiply"]),
        ("--only=neutral --disable=add-positive-zero", ["add", "multiply"]),
        ("--only=mul-one --enable=add-positive-zero", ["multiply"]),
    ],
)
def test_flags_choose_the_rules(opt_tool, flags, left):
    result = opt_tool("--simplify", *flags.split(), stdin=ONE_OP_A_LEVEL)
    assert (result.status, result.err) == (0, "")
    assert re.findall(r"stablehlo\.(add|multiply)", result.out) == left


def test_stats_go_to_standard_error(opt_tool):
    result = opt_tool("--simplify", "--stats", stdin=ONE_OP_A_LEVEL)
    assert "mul-one" in result.err and result.out == opt_tool("--simplify", stdin=ONE_OP_A_LEVEL).out


def test_every_rule_is_listed(opt_tool):
    rows = opt_tool("--list-rules").out.splitlines()[1:]
    assert sorted(row.split()[:2] for row in rows) == sorted([rule.group, rule.name] for rule in all_rules())


def test_huge_splats_and_iotas_are_not_expanded(opt_tool):
    huge = "tensor<1000000x1000000xi32>"
    program = f"""func.func @main() -> {huge} {{
      %0 = stablehlo.constant dense<3> : {huge}
      %1 = stablehlo.iota dim = 0 : {huge}
      %2 = stablehlo.multiply %0, %0 : {huge}
      %3 = stablehlo.add %1, %2 : {huge}
      return %3 : {huge}
    }}"""
    result = opt_tool("--simplify", stdin=program)
    assert result.status == 0 and "stablehlo.iota" in result.out and len(result.out) < 1000


def nested_cases(depth):
    closing = "}) : (tensor<i32>) -> ()\n"
    program = "func.func @main(%i: tensor<i32>) {" + '"stablehlo.case"(%i) ({' * depth
    program += "stablehlo.custom_call @log() {has_side_effect = true} : () -> ()\n"
    return program + f"stablehlo.return\n{closing}" * depth + "return }"


def test_deep_regions_are_simplified_or_refused(opt_tool):
    result = opt_tool("--simplify", stdin=nested_cases(100))
    assert (result.status, result.err) == (0, "") and "@log" in result.out
    result = opt_tool("--simplify", stdin=nested_cases(490))
    assert (result.status == 0 and "@log" in result.out) or "<stdin>: error: regions are nested too" in result.err


def test_runs_agree_to_the_byte_and_import_nothing_slow(start_opt_tool):
    Path("in.mlir").write_text(ONE_OP_A_LEVEL)
    processes = [
        start_opt_tool("in.mlir", "--simplify", "--emit-bytecode", env=env)
        for env in ({"PYTHONHASHSEED": "1", "PYTHONPROFILEIMPORTTIME": "1"}, {"PYTHONHASHSEED": "2"})
    ]
    (first, imports), (second, _) = (process.communicate(timeout=120) for process in processes)
    assert first == second and first.startswith(b"ML\xefR")
    packages = set(re.findall(r"\| +(\w+)", imports.decode()))
    assert "jaxlib" in packages and not packages & {"jax", "iree", "z3", "tqdm", "ml_dtypes"}


def test_the_manual_names_every_flag():
    spellings = [action.option_strings for action in new_parser()._actions if action.option_strings]
    pages = "".join(page.read_text() for page in DOCS.glob("*.md"))
    missing = [flags for flags in spellings if not any(re.search(f"`{flag}[ =`\\[]", pages) for flag in flags)]
    assert missing == []


def test_the_commands_of_the_manual_work(opt_tool):
    Path("model.mlir").write_text(ONE_OP_A_LEVEL)
    commands = "".join(re.findall(r"(?s)```sh\n(.*?)```", MANUAL)).splitlines()
    assert commands
    for command in commands:
        assert opt_tool(*shlex.split(command.replace("*.mlir", "in.mlir model.mlir"))[1:]).status == 0, command
    (example,) = re.findall(r"(?s)```mlir\n(// RUN.*?)```", MANUAL)
    assert opt_tool("--split-input-file", "--verify-diagnostics", stdin=example).status == 0
