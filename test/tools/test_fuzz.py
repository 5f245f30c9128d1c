from random import Random

import pytest

from mlir_passes.bindings.host import new_context
from mlir_passes.formats.reading import read_module
from tools.fuzz import main
from tools.fuzzing import timing
from tools.fuzzing.checking import Checker
from tools.fuzzing.editing import one_type
from tools.fuzzing.generating import random_program
from tools.fuzzing.program import Program, printed
from tools.fuzzing.shrinking import describe, shrunk, with_blame
from tools.fuzzing.varying import VARIATIONS, varied

SLICE = """func.func @main(%x: tensor<6xf32>) -> tensor<4xf32> {
  %0 = stablehlo.slice %x [1:5] : (tensor<6xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}"""
PROGRAM = """func.func @main(%x: tensor<2x3xi32>, %y: tensor<3x2xi32>) -> tensor<2x2xi32> {
  %c = stablehlo.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %t = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %m = stablehlo.multiply %t, %c : tensor<3x2xi32>
  %d = stablehlo.subtract %m, %y : tensor<3x2xi32>
  %s = stablehlo.slice %d [0:2, 0:2] : (tensor<3x2xi32>) -> tensor<2x2xi32>
  return %s : tensor<2x2xi32>
}
"""


def faults_with(rules, programs):
    return Checker().check(programs, {"numerics": "exact", "rules": rules, "only": "planted"})


def test_random_programs_are_valid():
    context = new_context()
    texts = [random_program(Random(seed), dynamic_sizes=seed % 3 == 0).text for seed in range(300)]
    whole = "".join(printed(read_module(text, context=context)) for text in texts)
    for part in ("while", "case", "call", "gather", "scatter", "convolution", "sort", "tensor.dim", "?x", "<0x"):
        assert part in whole


def test_a_short_run_finds_no_fault(capsys):
    assert main(["--programs", "350", "--source", "random"]) == 0, capsys.readouterr().out
    assert int(capsys.readouterr().err.split()[0]) > 300


def test_a_wrong_rule_is_found_among_random_programs_and_named(planted):
    rules = planted('rule("planted", add(x, y), x, on=FLOAT)')
    faults = faults_with(rules, [random_program(Random(seed)) for seed in range(20)])
    assert {fault.kind for fault in faults} == {"wrong"}
    assert "rule planted, on stablehlo.add" in with_blame(faults[0]).detail


def test_a_fault_is_shrunk(planted):
    (fault,) = faults_with(planted('rule("planted", sub(x, y), add(x, y))'), [Program(PROGRAM)])
    small = shrunk(fault)
    assert small.program.text.count("stablehlo.") == 1
    assert "stablehlo.subtract" in printed(read_module(describe(small)))


@pytest.mark.parametrize(
    ("body", "words"),
    [("raise KeyError", "raised KeyError"), ("return b.like(op, op.operands[::-1])", "do not settle")],
)
def test_an_exception_or_a_cycle_is_a_fault_of_that_program_alone(planted, body, words):
    rules = planted(f'@rule("planted")\ndef planted(op: Subtract, b: Builder):\n    {body}')
    (fault,) = faults_with(rules, [Program(PROGRAM.replace("subtract", "add")), Program(PROGRAM)])
    assert fault.kind == "error" and words in fault.detail and fault.program.text == PROGRAM


def test_a_second_run_that_changes_more_is_a_fault():
    options = {"only": "neg-neg", "max_rewrites": 1}
    twice = PROGRAM.replace("%s = ", "%a = stablehlo.negate %d : tensor<3x2xi32>\n%s = ").replace(
        "slice %d", "slice %f"
    )
    negations = "".join(f"%{new} = stablehlo.negate %{old} : tensor<3x2xi32>\n" for old, new in ("ab", "be", "ef"))
    (fault,) = Checker().check([Program(twice.replace("%s = ", f"{negations}%s = "))], options)
    assert fault.kind == "unsettled"


@pytest.mark.parametrize("variation", VARIATIONS, ids=lambda variation: variation.__name__)
def test_each_variation_makes_new_valid_programs(variation):
    text = SLICE if variation is one_type else PROGRAM
    made = {varied(text, [(variation, Random(seed))]) for seed in range(30)}
    assert made - {varied(text, [])}


def test_a_form_that_only_a_back_end_gets_wrong_is_found(planted):
    text = """
    func.func private @widen(%p: tensor<2x3xi1>) -> tensor<2x3xf32> {
      %r = stablehlo.convert %p : (tensor<2x3xi1>) -> tensor<2x3xi32>
      %f = stablehlo.convert %r : (tensor<2x3xi32>) -> tensor<2x3xf32>
      return %f : tensor<2x3xf32>
    }
    func.func @main(%p: tensor<2x3xi1>, %w: tensor<3x2xf32>) -> tensor<2x2xf32> {
      %x = call @widen(%p) : (tensor<2x3xi1>) -> tensor<2x3xf32>
      %r = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0]
        : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
      return %r : tensor<2x2xf32>
    }"""
    rules = planted(
        '@rule("planted")\ndef planted(op: Convert, inner: Convert, b: Builder):\n'
        "    return b.convert(inner.operand, op.element)"
    )
    (fault,) = Checker().check_on("iree", [Program(text)], {"rules": rules, "only": "planted"})
    assert fault.kind == "wrong" and "These rules fire: planted" in with_blame(fault).detail


def test_a_profile_is_fuzzed_too(capsys):
    assert main(["--programs", "50", "--source", "random", "--backend", "xla"]) == 0, capsys.readouterr().out
    assert "compared" in capsys.readouterr().err


def test_a_slow_program_is_shrunk_to_the_step_at_fault():
    sketch = timing.Sketch(("normalize", "branch", "mix a row"), (4, 4), 3, True)
    small, harm = timing.shrunk(sketch, "first", lambda each: "slow" if "branch" in each.steps else None)
    assert (small.steps, small.keeps_history, harm) == (("branch",), False, "slow")


def test_a_rule_that_needs_far_more_memory_is_found(planted):
    rules = planted(
        """
        @rule("hoard", phase=LEGALIZE)
        def hoard(op: Abs, b: Builder):
            copies = b.broadcast(op.operand, (4096, 64, 64), (1, 2))
            ones = b.splat(1, tensor_type((2, 4096), op.element))
            sums = b.dot_general(ones, copies, DotAxes((), (), (1,), (0,)), op.element)
            return b.reshape(b.slice_axis(sums, 0, 0, 1), op.shape)
        """
    )
    sketch = timing.Sketch(("normalize",), (64, 64), 0, False)
    assert "temporaries" in timing.harm_to(sketch, {"rules": rules, "only": "hoard"})
