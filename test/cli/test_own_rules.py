"""`--load`, `--pdl` and their Python forms."""

import re
from pathlib import Path

import pytest
from programs import function, op_counts

import mlir_passes
from mlir_passes.authoring import Splat, Var, rule
from mlir_passes.authoring.patterns import mul

REPOSITORY = Path(__file__).parents[2]
MY_RULES, MY_PROGRAM = (str(REPOSITORY / "examples/own_rules" / name) for name in ("my_rules.py", "my_rules.mlir"))
PATTERNS, MODEL = (str(REPOSITORY / "examples/pdl" / name) for name in ("patterns.mlir", "model.mlir"))
IMPORTS = "from mlir_passes.authoring import *; from mlir_passes.authoring import ops, patterns as p; x = Var('x')\n"
SINE = function("%x: T", "T", "%0 = stablehlo.sine %x : T\nreturn %0 : T")


def pattern(old, new, name="", result="%t"):
    return f"""pdl.pattern {name} : benefit(1) {{
      %t = pdl.type
      %x = pdl.operand : %t
      %op = pdl.operation "stablehlo.{old}"(%x : !pdl.value) -> (%t : !pdl.type)
      pdl.rewrite %op {{
        %other = pdl.type : tensor<9xi8>
        %new = pdl.operation "stablehlo.{new}"(%x : !pdl.value) -> ({result} : !pdl.type)
        pdl.replace %op with %new
      }}
    }}\n"""


@pytest.mark.parametrize("engine", ["greedy", "pdl"])
def test_loaded_rules_are_counted_and_chosen_like_ours(opt_tool, engine):
    flags = ["--simplify", "--load", MY_RULES, "--fast-math", "--stats", "--engine", engine]
    result = opt_tool(MY_PROGRAM, *flags, "--only=my-rules", "--disable=my-ceil-of-whole")
    assert set(re.findall(r"my-[\w-]+", result.err)) == {"my-expm1", "my-pick-from-reverse"}
    assert op_counts(result.out)["exponential_minus_one"] == 1


def test_they_are_listed_and_emitted(opt_tool):
    Path("mine.py").write_text(IMPORTS + "rule('my-sign', p.sign(p.sign(x)), p.sign(x))")
    listing = opt_tool("--list-rules", "--load=mine.py", "--pdl", PATTERNS).out
    assert re.search(r"mine +my-sign", listing) and re.search(r"patterns +inline-sqrt-kernel", listing)
    assert '@"my-sign.0"' in opt_tool("--emit-pdl", "--load=mine.py").out


def test_what_cannot_be_emitted_is_named(opt_tool):
    result = opt_tool("--emit-pdl", "--load", MY_RULES, "--pdl", PATTERNS, "--only=my-rules,patterns")
    assert "warning: my-pick-from-reverse is left out: it is a Python function" in result.err
    assert "// Left out: my-pick-from-reverse" in result.out
    Path("emitted.mlir").write_text(result.out)
    assert "inline-sqrt-kernel" in [each.name for each in mlir_passes.load_pdl("emitted.mlir")]


def test_each_file_of_rules_imports_its_own_neighbours(folder):
    for name in "cosine", "tanh":
        Path(name).mkdir()
        Path(name, "common.py").write_text(f"from mlir_passes.authoring.patterns import {name} as other")
        Path(name, "mine.py").write_text(IMPORTS + "from common import other\nrule('mine', p.sine(x), other(x))")
        assert op_counts(mlir_passes.simplify_text(SINE, rules=mlir_passes.load_rules(f"{name}/mine.py"))) == {name: 1}


@pytest.mark.parametrize(
    ("wanted", "found", "element", "fires"),
    [
        (0.1, 0.1, "f32", True),
        (0.1, 0.1, "bf16", True),
        (0.1, 0.1, "f64", True),
        (0.1, 0.10000001, "f32", False),
        (0.1, 0, "i32", False),
        (1e-30, 0.0, "f16", False),
        (257.0, 256.0, "bf16", False),
    ],
)
def test_a_splat_stands_for_the_nearest_value_of_the_type(wanted, found, element, fires):
    x = Var("x")
    body = f"%c = stablehlo.constant dense<{found}> : T\n%0 = stablehlo.multiply %x, %c : T\nreturn %0 : T"
    text = function("%x: T", "T", body).replace("f32", element)
    result = mlir_passes.simplify_text(text, rules=[rule("mine", mul(x, Splat(wanted)), x)], only="mine")
    assert ("multiply" not in result) == fires


def test_loading_changes_no_later_call(folder):
    Path("math.py").write_text(IMPORTS + "import math\nrule('small-angle', p.sine(x), p.mul(x, Splat(math.cos(0))))")
    for _ in range(2):
        assert "sine" not in mlir_passes.simplify_text(SINE, rules=mlir_passes.load_rules("math.py"))
        assert "sine" in mlir_passes.simplify_text(SINE)
    with pytest.raises(mlir_passes.OptionError, match="load_rules"):
        mlir_passes.simplify_text(SINE, rules="math.py")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (None, "mine.py: error: there is no such file"),
        ("", "mine.py: error: the file defines no rules"),
        ("rule(", "mine.py:2: error: SyntaxError"),
        ("\nrule('My Rule', p.neg(x), x)", "mine.py:3: error: ValueError: the rule name 'My Rule' is not in kebab"),
        ("rule('mine', p.neg(x), Var('y'))", "mine.py:2: error: TypeError: rule mine uses y"),
        ("raise SystemExit", "mine.py:2: error: SystemExit"),
        ("rule('mul-one', p.neg(x), x)", "two rules are named 'mul-one'"),
        (
            "@rule('mine')\ndef mine(op: ops.Sine, b): return 1 / 0",
            ":2:6: error: rule mine, on stablehlo.sine, raised ZeroDivisionError",
        ),
    ],
)
def test_faults_in_a_file_of_rules(opt_tool, source, message):
    if source is not None:
        Path("mine.py").write_text(IMPORTS + source)
    result = opt_tool("--simplify", "--load=mine.py", stdin=SINE)
    assert result.status and not result.out and message in result.err


@pytest.mark.parametrize("flag", ["--load=wrong.py", "--pdl=wrong.mlir"])
def test_verify_blames_a_wrong_rule(opt_tool, flag):
    Path("wrong.py").write_text(IMPORTS + "rule('wrong-1', p.sine(x), p.cosine(x))")
    Path("wrong.mlir").write_text(pattern("sine", "cosine"))
    result = opt_tool("--simplify", "--verify", flag, stdin=SINE)
    assert result.status == 1 and "rule wrong-1, on stablehlo.sine, changes the results" in result.err


def test_the_tutorial_shows_the_example_as_it_is():
    page, _ = (REPOSITORY / "docs/writing-rules.md").read_text().split("## Rules for a back end")
    example = Path(MY_RULES).read_text() + Path(MY_PROGRAM).read_text()
    blocks = re.findall(r"(?s)```(?:python|mlir)\n(.*?)```", page)
    assert len(blocks) > 3 and [block for block in blocks if block not in example] == []


def test_pdl_alone_and_to_a_joint_fixed_point(opt_tool):
    assert op_counts(opt_tool(MODEL, "--pdl", PATTERNS).out) == {"negate": 2, "sqrt": 1, "divide": 1}
    result = opt_tool(MODEL, "--simplify", "--pdl", PATTERNS, "--stats")
    assert op_counts(result.out) == {"rsqrt": 1, "multiply": 1} and "inline-sqrt-kernel" in result.err
    assert "my_sqrt" in opt_tool(MODEL, "--simplify", "--pdl", PATTERNS, "--disable=patterns").out


def test_pdl_is_explained(opt_tool):
    result = opt_tool(MODEL, "--simplify", "--engine=pdl", "--pdl", PATTERNS, "--explain", "--report=report.html")
    assert re.search(r"model.mlir:4:\d+: inline-sqrt-kernel, on stablehlo.custom_call", result.err)
    assert "neg-neg, on" in result.err and "inline-sqrt-kernel" in Path("report.html").read_text()


def test_the_pdl_engine_with_what_only_jaxlib_has(opt_tool):
    layouts = [str(REPOSITORY / "examples/layouts.hlo"), "--simplify", "--layout-sensitive"]
    assert "mhlo.bitcast" in opt_tool(*layouts).out == opt_tool(*layouts, "--engine=pdl").out
    result = opt_tool("--simplify", "--engine=pdl", "--arg-shape=0=4", stdin=SINE.replace("4x", "?x"))
    assert "sine %arg0 : tensor<4xf32>" in result.out


@pytest.mark.parametrize(
    "program",
    [
        SINE.replace("sine %x", 'sine %x {mhlo.sharding = "{replicated}"}'),
        SINE.replace("f32", "!quant.uniform<i8:f32, 0.5>"),
    ],
    ids=["sharded", "quantized"],
)
def test_pdl_leaves_alone_what_it_would_lose(opt_tool, program):
    Path("mine.mlir").write_text(pattern("sine", "cosine"))
    assert op_counts(opt_tool("--pdl=mine.mlir", stdin=program).out) == {"sine": 1}


def test_pdl_erases_an_op_only_if_nothing_else_uses_it(opt_tool):
    Path("mine.mlir").write_text(pattern("custom_call", "sine").replace("pdl.replace %op with %new", "pdl.erase %op"))
    call = "%0 = stablehlo.custom_call @log(%x) {has_side_effect = true} : (T) -> T\n"
    for returned, calls in (("%x", 0), ("%0", 1)):
        result = opt_tool("--pdl=mine.mlir", stdin=function("%x: T", "T", f"{call}return {returned} : T"))
        assert (result.status, op_counts(result.out)["custom_call"]) == (0, calls)


def test_pdl_matches_an_attribute_that_it_names(opt_tool):
    text = pattern("sine", "cosine").replace("%op =", "%a = pdl.attribute\n%op =")
    Path("mine.mlir").write_text(text.replace(" -> ", ' {"my.mark" = %a} -> ', 1))
    marked = SINE.replace("sine %x", "sine %x {my.mark = 1}")
    assert op_counts(opt_tool("--pdl=mine.mlir", stdin=marked).out) == {"cosine": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "mine.mlir: error: cannot read the patterns"),
        ("// nothing", "mine.mlir: error: the file holds no patterns"),
        ("pdl.pattern {", "mine.mlir:1:12: error: expected ':'"),
        (SINE, "mine.mlir:1:1: error: expected a pdl.pattern, not func.func"),
        (
            pattern("sine", "tanh").replace("%other =", 'pdl.apply_native_rewrite "f" : !pdl.type\n%other ='),
            'mine.mlir:6:9: error: the native function "f" does not exist',
        ),
        (pattern("sine", "tanh", "@bad", result="%other"), "the PDL of bad left the program invalid"),
        (pattern("sine", "tanh", "@there") + pattern("tanh", "sine", "@back"), "the rules do not settle"),
    ],
    ids=["missing", "empty", "syntax", "program", "native", "invalid", "cycle"],
)
def test_faults_in_a_file_of_pdl(opt_tool, text, message):
    if text is not None:
        Path("mine.mlir").write_text(text)
    result = opt_tool("--pdl=mine.mlir", stdin=SINE)
    assert (result.status, result.out) == (1, "") and message in result.err
