import jax
import jax.numpy as jnp
import pytest
from jax import lax
from programs import function, op_counts
from tuned import Tuned, normal

from mlir_passes import InputError, OptionError, RuleError, simplify, simplify_text
from mlir_passes.datatypes.elements import I32
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.ir.ops.elementwise import Cosine, Sine
from mlir_passes.ir.ops.movement import Transpose
from mlir_passes.rewrite.base import Decline
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.patterns import Var, add, cosine, floor, mul, once, sine, tanh
from mlir_passes.rewrite.rule import rule
from mlir_passes.verify import compare

x, y = Var("x"), Var("y")
SINE = function("%x: T", "T", "%0 = stablehlo.sine %x : T\nreturn %0 : T")


def with_rules(text, *rules):
    return simplify_text(text, rules=rules, only=[each.name for each in rules])


def test_a_cycle_names_its_rules():
    there, back = rule("there", sine(x), cosine(x)), rule("back", cosine(x), sine(x))
    with pytest.raises(RuleError, match=r"do not settle.*(there, back|back, there) still fire"):
        with_rules(SINE, there, back)


def test_a_rule_that_raises_is_named_with_its_op():
    @rule("raises")
    def raises(op: Sine, b: Builder):
        return 1 / 0

    with pytest.raises(RuleError, match=r":2:6: error: rule raises, on stablehlo.sine, .*ZeroDiv.*--disable=raises"):
        with_rules(SINE, raises)


def test_a_replacement_of_another_type_is_refused():
    @rule("retypes")
    def retypes(op: Sine, b: Builder):
        return b.convert(op.operand, I32)

    with pytest.raises(RuleError, match=r"rule retypes.*tensor<4xi32>.*in place of"):
        with_rules(SINE, retypes)


def test_invalid_ir_is_traced_to_its_rule():
    @rule("breaks")
    def breaks(op: Sine, b: Builder):
        return b.op(Transpose, [op.operand], op.type, (7,))

    with pytest.raises(RuleError, match=r"rule breaks, on stablehlo.transpose, built invalid IR"):
        with_rules(SINE, breaks)


def test_what_a_declining_rule_built_is_removed():
    @rule("hesitates")
    def hesitates(op: Sine, b: Builder):
        b.elementwise(Cosine, b.negate(op.operand))
        return Decline("no")

    assert op_counts(with_rules(SINE, hesitates)) == {"sine": 1}


def test_operands_match_in_either_order():
    text = function("%x: T, %y: T", "T", "%0 = stablehlo.tanh %x : T\n%1 = stablehlo.add %y, %0 : T\nreturn %1 : T")
    assert "multiply %arg0, %arg1" in with_rules(text, rule("marks", add(tanh(x), y), mul(x, y)))


@pytest.mark.parametrize(("returned", "fires"), [("%1, %1", True), ("%1, %0", False)])
def test_once_needs_a_single_user(returned, fires):
    text = function(
        "%x: T", "T, T", f"%0 = stablehlo.tanh %x : T\n%1 = stablehlo.sine %0 : T\nreturn {returned} : T, T"
    )
    assert ("floor" in with_rules(text, rule("marks", sine(once(tanh(x))), floor(x)))) == fires


def test_a_new_op_takes_the_location_of_the_old():
    module = read_module(SINE.replace("sine %x : tensor<4xf32>", 'sine %x : tensor<4xf32> loc("model.py":12:3)'))
    simplify(module, rules=[rule("marks", sine(x), floor(x))])
    new = module.body.operations[0].regions[0].blocks[0].operations[0]
    assert (new.operation.name, str(new.location)) == ("stablehlo.floor", 'loc("model.py":12:3)')


def test_commuted_ops_are_merged():
    text = function(
        "%x: T, %y: T", "T, T", "%0 = stablehlo.add %x, %y : T\n%1 = stablehlo.add %y, %x : T\nreturn %0, %1 : T, T"
    )
    assert op_counts(simplify_text(text)) == {"add": 1}


def test_a_long_chain_needs_no_recursion():
    body = "".join(f"%v{i + 1} = stablehlo.sine %v{i} : T\n" for i in range(5000))
    text = function("%v0: T", "T", body + "return %v5000 : T")
    assert op_counts(with_rules(text, rule("marks", sine(x), floor(x)))) == {"floor": 5000}


def test_an_op_with_an_unknown_attribute_is_left_alone():
    text = SINE.replace("sine %x", "sine %x {vendor.tag}")
    assert with_rules(text, rule("marks", sine(x), floor(x))) == to_text(read_module(text))


def test_dead_code_goes_through_ops_that_have_no_view():
    body = """
      %0 = stablehlo.tanh %x : T
      %1 = math.erf %0 : T
      %2 = math.erf %1 : T
      %3 = stablehlo.custom_call @log(%x) {has_side_effect = true} : (T) -> T
      %4 = stablehlo.add %2, %3 : T
      %5 = stablehlo.multiply %4, %x : T
      return %5 : T"""
    output = with_rules(function("%x: T", "T", body), rule("drops", mul(add(Var("a"), Var("b")), x), x))
    assert op_counts(output) == {"custom_call": 1}
    assert "math.erf" not in output


def test_a_use_may_precede_its_definition_between_blocks():
    body = """
      cf.br ^define
    ^use:
      %1 = stablehlo.tanh %0 : T
      return %1 : T
    ^define:
      %0 = stablehlo.sine %x : T
      cf.br ^use"""
    output = with_rules(function("%x: T", "T", body), rule("marks", sine(x), floor(x)))
    assert op_counts(output) == {"floor": 1, "tanh": 1}


@pytest.mark.parametrize(
    ("options", "fires"),
    [
        ({}, False),
        ({"enable": ["marks"]}, True),
        ({"enable": "test-driver"}, True),
        ({"only": ["marks"]}, True),
        ({"only": ["test-driver"]}, False),
        ({"enable": ["marks"], "disable": ["test-driver"]}, True),
        ({"enable": ["test-driver"], "disable": ["marks"]}, False),
    ],
)
def test_choosing_a_rule_that_is_off_by_default(options, fires):
    marks = rule("marks", sine(x), floor(x), enabled=False)
    assert ("floor" in simplify_text(SINE, rules=[marks], **options)) == fires


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"disable": ["mul-ones"]}, "did you mean 'mul-one'"),
        ({"numerics": "exakt"}, "did you mean 'exact'"),
        ({"numeric": "exact"}, "did you mean 'numerics'"),
        ({"fold_limit": -1}, "fold limit"),
        ({"rules": [rule("mul-one", sine(x), x)]}, "two rules are named 'mul-one'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(OptionError, match=message):
        simplify_text(SINE, **options)


def test_a_run_ends_when_no_rule_fires_but_what_decides_keeps_changing():
    def scores(x, w, bias):
        return (x @ w + bias).mT, x.argmax(-1)

    assert Tuned(scores, normal(3, 4, 5), normal(3, 5, 2), normal(2), backend=None, numerics="rounding").is_settled()


def test_sizes_that_clash_once_they_are_folded_are_the_fault_of_the_input():
    body = """%one = stablehlo.constant dense<1> : tensor<1xi32>
    %two = stablehlo.add %one, %one : tensor<1xi32>
    %r = stablehlo.dynamic_broadcast_in_dim %x, %two, dims = [0] : (T, tensor<1xi32>) -> tensor<?xf32>
    return %r : tensor<?xf32>"""
    with pytest.raises(InputError, match=r":4:.* cannot run"):
        simplify_text(function("%x: T", "tensor<?xf32>", body))


def test_a_loop_around_an_opaque_loop_that_reads_its_values_stays_valid():
    def nested(x):
        return lax.map(lambda row: lax.fori_loop(0, 9, lambda _, total: total * row + 1, row) + jnp.exp(row), x)

    outer, _, inner = jax.jit(nested).lower(normal(40, 3)).as_text().rpartition("\n    cond {")
    text = f"{outer} attributes {{acme.note}}\n    cond {{{inner}"
    assert compare(text, simplify_text(text))
