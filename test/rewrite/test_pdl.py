"""Declarative rules on MLIR's PDL interpreter, and as stand-alone PDL."""

import gc
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from programs import function, op_counts

import mlir_passes
from mlir_passes.authoring import FAST, FLOAT, INT, SIGNED, Const, Splat, Var, guard, once, rule
from mlir_passes.authoring.patterns import absolute, exp, floor, log, lt, maximum, neg, not_, select, sine, sub
from mlir_passes.bindings.host import IREE, new_context
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.numerics import EXACT, Numerics
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rewrite.pdl.interpreter import Interpreter
from mlir_passes.rewrite.pdl.standalone import standalone_module
from mlir_passes.rules import all_rules
from tools.rule_files import runs, simplified

RUNS = runs()
TEXTS = {run: run.text for run in RUNS}
DECLARATIVE = [each for each in all_rules() if isinstance(each, DeclarativeRule)]
STANDALONE = [each for each in DECLARATIVE if not standalone_module([each], FAST).left_out]
SPLAT = r"%(\w+) = stablehlo.constant (dense<[^\[>]+>) : (tensor<[\dx]+x(\w+)>)"
AS_BROADCAST = (
    r"%scalar_\1 = stablehlo.constant \2 : tensor<\4>\n"
    r"%\1 = stablehlo.broadcast_in_dim %scalar_\1, dims = [] : (tensor<\4>) -> \3"
)
x, y, p = Var("x"), Var("y"), Var("p")

iree_context = cache(lambda: new_context(IREE))


def runs_of(tested):
    """Every run of a lit file in which the rule fires, by choice one with a function named after it."""
    likely = sorted(RUNS, key=lambda run: f"@{tested.name.replace('-', '_')}(" not in TEXTS[run])
    path = next(run.path for run in likely if tested.name in simplified(run)[1])
    return [run for run in RUNS if run.path == path]


def rewritten(text, **options):
    module = read_module(text, context=iree_context())
    return mlir_passes.simplify(module, **options).fired, module


@pytest.mark.parametrize("tested", DECLARATIVE, ids=lambda each: each.name)
def test_both_engines_give_the_same_ir(tested):
    count = 0
    for text, numerics in {(run.text, run.options["numerics"]) for run in runs_of(tested)}:
        fired, expected = rewritten(text, only=[tested.name], numerics=numerics)
        fired_by_pdl, found = rewritten(text, only=[tested.name], numerics=numerics, engine="pdl")
        assert (to_text(found), fired_by_pdl) == (to_text(expected), fired)
        count += fired.total()
    assert count


@pytest.mark.parametrize("tested", STANDALONE, ids=lambda each: each.name)
def test_a_standalone_pattern_does_what_its_rule_does_or_nothing(tested):
    text, only = runs_of(tested)[0].text, {"only": [tested.name], "numerics": "fast"}
    # These patterns know signed integers by the order of their comparisons, which the lit files leave out.
    text = re.sub(r"(compare +\w+, %\w+, %\w+)( : \(tensor<[\dx?]*i(8|16|32|64)>)", r"\1, SIGNED\2", text)
    # They know a constant only as exporters write it.
    text = re.sub(SPLAT, AS_BROADCAST, text)
    modules = [rewritten(text, **only, max_rewrites=limit)[1] for limit in (0, None, 0)]
    Interpreter(modules[2].operation, standalone_module([tested], FAST).text, {}, {}).sweep()
    mlir_passes.simplify(modules[2], **only, max_rewrites=0)
    unchanged, expected, found = ([str(op) for op in module.body.operations] for module in modules)
    for before, wanted, after in zip(unchanged, expected, found, strict=True):
        assert after in (before, wanted) or re.search(r"!quant|mhlo\.|result_accuracy", before)
    assert found != unchanged


@pytest.mark.parametrize("attribute", ['mhlo.sharding = "{replicated}"', 'mhlo.frontend_attributes = {a = "b"}'])
@pytest.mark.parametrize("place", ["%x", "%0"])
def test_the_pdl_engine_leaves_opaque_ops(attribute, place):
    text = function("%x: T", "T", "%0 = stablehlo.negate %x : T\n%1 = stablehlo.negate %0 : T\nreturn %1 : T")
    assert rewritten(text, engine="pdl")[0] == {"neg-neg": 1}
    assert not rewritten(text.replace(f"negate {place}", f"negate {place} {{{attribute}}}"), engine="pdl")[0]


def test_a_right_side_that_cannot_be_built_gives_way_to_the_next_rule():
    rules = [rule("to-half", neg(x), Splat(0.5), priority=1), rule("to-operand", neg(x), x)]
    text = function("%x: T", "T", "%0 = stablehlo.negate %x : T\nreturn %0 : T")
    assert rewritten(text, rules=rules, engine="pdl")[0] == {"to-half": 1}
    assert rewritten(text.replace("f32", "i32"), rules=rules, engine="pdl")[0] == {"to-operand": 1}


def test_faulty_rules_are_named():
    text = function("%x: T", "T", "%0 = stablehlo.sine %x : T\nreturn %0 : T")
    raising = rule("raising", sine(x), x, when=guard("never")(lambda value: 1 / 0)(x))
    with pytest.raises(mlir_passes.RuleError, match=r"rule raising, on stablehlo\.sine, raised ZeroDivisionError"):
        rewritten(text, rules=[raising], engine="pdl")


def test_a_module_without_pdl_is_changed_in_place_and_keeps_what_iree_does_not_know():
    body = """%0 = stablehlo.negate %x : T
      %1 = stablehlo.negate %0 : T
      %2 = sdy.sharding_constraint %1 <@mesh, [{"a"}]> : T loc("model.py":7:1)
      return %2 : T"""
    text = f'module @m attributes {{my.note = 1}} {{ sdy.mesh @mesh = <["a"=2]> {function("%x: T", "T", body)} }}'
    modules = [read_module(text), read_module(text)]
    for module, engine in zip(modules, ("greedy", "pdl")):
        assert mlir_passes.simplify(module, engine=engine).fired == {"neg-neg": 1}
    assert to_text(modules[1], debug_info=True) == to_text(modules[0], debug_info=True)
    with pytest.raises(mlir_passes.OptionError, match="only on a whole module"):
        mlir_passes.simplify(modules[0].body.operations[1], engine="pdl")


@pytest.mark.parametrize(
    ("before", "after", "options", "emitted_from", "reason"),
    [
        (floor(floor(x)), floor(x), {"on": FLOAT}, EXACT, ""),
        (not_(not_(x)), x, {"numerics": FAST}, EXACT, ""),
        (sub(x, Splat(0)), x, {}, EXACT, ""),
        (sub(x, Splat(0.5)), x, {"numerics": FAST}, FAST, "check of types"),
        (log(exp(x)), x, {"numerics": FAST}, FAST, "check of types"),
        (log(exp(x)), x, {"on": FLOAT}, None, "check of types"),
        (neg(sub(x, y)), sub(y, x), {"on": INT}, None, "check of types"),
        (neg(neg(x)), x, {"when": guard("")(bool)(x)}, None, "guard"),
        (neg(once(neg(x))), x, {}, None, "users"),
        (sub(x, x), Splat(0), {}, None, "builds a constant"),
        (sub(x, Const("c")), x, {}, None, "any constant"),
        (maximum(x, x), x, {}, None, "check of types"),
        (neg(neg(x)), absolute(x), {}, None, "check of types"),
        (select(p, x, y), select(lt(x, y), x, y), {}, None, "check of types"),
    ],
    ids=str,
)
def test_a_condition_that_pdl_cannot_state_keeps_a_rule_out(before, after, options, emitted_from, reason):
    tested = rule("tested", before, after, **options)
    levels = [level for level in Numerics if "pdl.pattern" in standalone_module([tested], level).text]
    assert min(levels, default=None) == emitted_from
    assert reason in standalone_module([tested], EXACT).left_out.get(tested, "")


def test_standalone_patterns_remove_what_exporters_write():
    text = """func.func @main(%x: tensor<2x2x2xf32>) -> (tensor<2x2x2xf32>, tensor<2x2x2xf32>) {
      %one = stablehlo.constant dense<1.0> : tensor<f32>
      %zero = stablehlo.constant dense<0.0> : tensor<f32>
      %row = stablehlo.broadcast_in_dim %one, dims = [] : (tensor<f32>) -> tensor<2xf32>
      %ones = stablehlo.broadcast_in_dim %row, dims = [1] : (tensor<2xf32>) -> T
      %zeros = stablehlo.broadcast_in_dim %zero, dims = [] : (tensor<f32>) -> T
      %0 = stablehlo.multiply %ones, %x : T
      %1 = stablehlo.reshape %0 : (T) -> tensor<8xf32>
      %2 = stablehlo.reshape %1 : (tensor<8xf32>) -> T
      %3 = stablehlo.transpose %2, dims = [1, 2, 0] : (T) -> T
      %4 = stablehlo.transpose %3, dims = [2, 0, 1] : (T) -> T
      %5 = stablehlo.broadcast_in_dim %4, dims = [0, 1, 2] : (T) -> T
      %6 = stablehlo.convert %5 : T
      %7 = stablehlo.transpose %6, dims = [0, 1, 2] : (T) -> T
      %turned = stablehlo.transpose %3, dims = [1, 2, 0] : (T) -> T
      %kept = stablehlo.add %turned, %zeros : T
      return %7, %kept : T, T
    }""".replace("T", "tensor<2x2x2xf32>")
    module = read_module(text, context=iree_context())
    interpreter = Interpreter(module.operation, standalone_module(all_rules(), EXACT).text, {}, {})
    for _ in range(3):
        interpreter.sweep()
    assert op_counts(str(module)) == {"constant": 1, "broadcast_in_dim": 1, "transpose": 2, "add": 1}
    assert mlir_passes.compare(text, str(module), numerics="exact")


def test_the_pdl_engine_frees_what_it_compiled():
    text = function("%x: T", "T", "%0 = stablehlo.negate %x : T\n%1 = stablehlo.negate %0 : T\nreturn %1 : T")
    contexts = type(iree_context())
    gc.collect()
    before = contexts._get_live_count()
    mlir_passes.simplify_text(text, engine="pdl")
    gc.collect()
    assert contexts._get_live_count() == before


def test_the_order_of_a_comparison_stands_for_its_element_type():
    text = standalone_module([rule("tested", select(lt(x, y), y, x), maximum(x, y), on=SIGNED)], EXACT).text
    assert set(re.findall(r"comparison_type (\w+)", text)) == {"SIGNED"}


def test_iree_opt_applies_the_emitted_module(tmp_path):
    patterns = tmp_path / "rules.mlir"
    patterns.write_text(standalone_module(all_rules(), EXACT).text)
    body = """%0 = stablehlo.negate %y : T
      %1 = stablehlo.add %0, %x : T
      %2 = stablehlo.compare LT, %1, %x, SIGNED : (T, T) -> tensor<4xi1>
      %3 = stablehlo.select %2, %1, %x : tensor<4xi1>, T
      return %3 : T"""
    floats = function("%x: T, %y: T", "T", body.replace("SIGNED", "FLOAT"), "floats")
    integers = function("%x: T, %y: T", "T", body).replace("f32", "i32")
    flag = f"--iree-preprocessing-apply-pdl-patterns=patterns-file={patterns}"
    command = [Path(sys.executable).with_name("iree-opt"), flag, "-"]
    output = subprocess.run(command, input=floats + integers, capture_output=True, text=True, check=True).stdout
    assert op_counts(output) == {"subtract": 2, "minimum": 1, "compare": 1, "select": 1}
    assert mlir_passes.compare(integers, output, function="main", numerics="exact")
