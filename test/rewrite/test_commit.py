import pytest
from programs import function, op_counts

from mlir_passes import RuleError
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.control import If
from mlir_passes.ir.ops.movement import Transpose
from mlir_passes.ir.values import Opaque, Unsupported
from mlir_passes.rewrite.base import DONE, Cheapest, Decline
from mlir_passes.rewrite.phases import LEGALIZE, OPTIMIZE, TUNE
from mlir_passes.rewrite.rule import rule

BIG = "tensor<100000xf32>"
SINE = function("%x: T", "T", "%0 = stablehlo.sine %x : T\nreturn %0 : T")
BIG_SINE = SINE.replace("tensor<4xf32>", BIG)


def on_sine(build, **options):
    def function(op: ew.Sine, b):
        return build(op, b)

    return rule("on-sine", **options)(function)


def repeated(view, count):
    def build(op, b):
        x = op.operand
        for _ in range(count):
            x = b.elementwise(view, x)
        return x

    return build


def offering(*builds):
    return on_sine(lambda op, b: Cheapest(*(lambda build=build: build(op, b) for build in builds)), phase=OPTIMIZE)


def unsupported(op, b):
    b.negate(op.operand)
    raise Unsupported("it cannot be built")


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 2, 0), (2, 0, 1)])
def test_the_cheapest_form_is_kept_and_the_others_leave_no_trace(watch, order):
    forms = [repeated(ew.Negate, 1), repeated(ew.Tanh, 2), unsupported]
    run = watch(BIG_SINE, offering(*(forms[i] for i in order)))
    assert op_counts(run.text) == {"negate": 1}
    assert run.prices[0].before > run.prices[0].after > 0


@pytest.mark.parametrize("text", [BIG_SINE, SINE], ids=["as dear", "saves too little"])
def test_a_form_that_is_not_clearly_cheaper_is_dropped(watch, text):
    run = watch(text, offering(repeated(ew.Cosine if text is BIG_SINE else ew.Negate, 1)))
    assert run.is_unchanged and "clearly cheaper" in run.reasons[0]


def test_a_form_must_save_a_share_of_the_whole(watch):
    def on_a_part(size):
        def build(op, b):
            part = b.elementwise(ew.Cosine, b.slice(op.operand.operand.operand, [0], [size]))
            return b.reduce(part, b.scalar(0, op.element), [0], ew.Add)

        return offering(build)

    body = f"""%zero = stablehlo.constant dense<0.0> : tensor<f32>
    %c = stablehlo.cosine %x : {BIG}
    %0 = stablehlo.reduce(%c init: %zero) applies stablehlo.add across dimensions = [0]
      : ({BIG}, tensor<f32>) -> tensor<f32>
    %s = stablehlo.sine %0 : tensor<f32>
    return %s : tensor<f32>"""
    text = function(f"%x: {BIG}", "tensor<f32>", body)
    assert watch(text, on_a_part(95000)).is_unchanged
    assert not watch(text, on_a_part(50000)).is_unchanged


def test_a_choice_that_simplify_takes_back_is_not_made_again(watch):
    @rule("back-to-sine")
    def back_to_sine(op: ew.Negate, b):
        return b.elementwise(ew.Sine, op.operand)

    run = watch(BIG_SINE, offering(repeated(ew.Negate, 1)), back_to_sine)
    assert run.names == ["on-sine", "back-to-sine"]
    assert "chosen before" in run.reasons[-1]


def test_the_reason_of_a_form_is_told(watch):
    assert watch(BIG_SINE, offering(unsupported)).reasons == ["it cannot be built"]


@pytest.mark.parametrize(("returned", "fires"), [("%s, %s", True), ("%s, %e", False)])
def test_a_value_that_is_still_needed_is_not_saved(watch, returned, fires):
    body = f"%e = stablehlo.exponential %x : T\n%s = stablehlo.sine %e : T\nreturn {returned} : T, T"
    text = function("%x: T", "T, T", body).replace("tensor<4xf32>", BIG)
    assert bool(watch(text, offering(lambda op, b: b.elementwise(ew.Cosine, op.operand.operand))).names) == fires


BRANCHES = function(
    "%p: tensor<i1>, %x: T",
    "T",
    """%r = "stablehlo.if"(%p) ({
      %a = stablehlo.sine %x : T
      %b = stablehlo.cosine %a : T
      stablehlo.custom_call @log(%b) {has_side_effect = true} : (T) -> ()
      stablehlo.return %b : T
    }, { stablehlo.return %x : T }) : (tensor<i1>) -> T
    return %r : T""",
)


@pytest.mark.parametrize(
    "edit",
    [
        lambda op, b: b.hoist(op.regions[0]),
        lambda op, b: b.hoist(op.regions[0], ops=op.regions[0].operations[:1]),
        lambda op, b: b.inline(op.regions[0], []),
        lambda op, b: b.replace_uses(op, b.negate(op.regions[1].returned[0])),
        lambda op, b: b.op(If, op.operands, op.type, regions=[((), lambda _, r=r: b.hoist(r)) for r in op.regions]),
        lambda op, b: b.discard(op),
    ],
    ids=["hoist", "hoist a part", "copy effects", "replace uses", "rebuild", "discard"],
)
def test_declining_takes_back_every_edit(watch, edit):
    @rule("thinks-again")
    def thinks_again(op: If, b):
        edit(op, b)
        return Decline("on second thoughts")

    run = watch(BRANCHES, thinks_again)
    assert run.reasons and run.is_unchanged


TURN = "%0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>\nreturn %0 : tensor<3x2xf32>"


@pytest.mark.parametrize(("element", "reason"), [("f32", "on second thoughts"), ("i32", "by position")])
def test_a_restated_op_is_restored_and_integers_keep_their_places(watch, element, reason):
    @rule("thinks-again")
    def thinks_again(op: Transpose, b):
        b.restate(op, op.operands, op.operand.type, {"permutation": (0, 1)})
        return Decline("on second thoughts")

    run = watch(function("%x: tensor<2x3xf32>", "tensor<3x2xf32>", TURN).replace("f32", element), thinks_again)
    assert run.is_unchanged and reason in run.reasons[0]


def in_place(build):
    def edit(op, b):
        b.replace_uses(op, build(op, b))
        return DONE

    return edit


def through_rank(rank):
    return lambda op, b: b.reshape(b.reshape(op.operand, [1] * (rank - 1) + [4]), [4])


@pytest.mark.parametrize("wrap", [lambda build: build, in_place], ids=["returned", "in place"])
def test_the_largest_rank_does_not_rise_past_four(watch, wrap):
    assert watch(SINE, on_sine(wrap(through_rank(4)))).names
    assert "largest rank" in watch(SINE, on_sine(wrap(through_rank(5)))).reasons[0]
    assert watch(SINE, on_sine(wrap(through_rank(5))), enable="on-sine").names
    assert watch(SINE.replace("%x:", "%y: tensor<1x1x1x1x1xf32>, %x:"), on_sine(wrap(through_rank(5)))).names


@pytest.fixture
def backend(tmp_path):
    (tmp_path / "mine.toml").write_text('version = 1\n[lacks]\nops = ["stablehlo.cosine"]\n')
    return tmp_path / "mine.toml"


def test_a_rule_brings_in_nothing_that_the_back_end_lacks(watch, backend):
    assert watch(SINE, on_sine(repeated(ew.Cosine, 1)), backend=backend).is_unchanged
    assert not watch(SINE, on_sine(repeated(ew.Tanh, 1)), backend=backend).is_unchanged


def test_legalization_may_pass_through_what_the_back_end_lacks(watch, backend):
    @rule("on-cosine", phase=LEGALIZE)
    def on_cosine(op: ew.Cosine, b):
        return b.negate(op.operand)

    run = watch(SINE, on_sine(repeated(ew.Cosine, 1), phase=LEGALIZE), on_cosine, backend=backend)
    assert op_counts(run.text) == {"negate": 1}


@pytest.mark.parametrize("early", [True, False])
def test_several_values_are_replaced_if_each_is_made_in_time(watch, early):
    body = """%c = stablehlo.cosine %x : T
    %n = stablehlo.negate %c : T
    %s = stablehlo.sine %n : T
    return %s : T"""

    def both(op, b):
        cosine = op.operand.operand
        with b.before(cosine if early else op):
            first = b.abs(cosine.operand)
        return {cosine: first, op: b.elementwise(ew.Tanh, op.operand)}

    run = watch(function("%x: T", "T", body), on_sine(both))
    assert op_counts(run.text) == {"abs": 1, "negate": 1, "tanh": 1} if early else "before it is made" in run.reasons[0]


def test_a_replacement_of_another_type_is_the_fault_of_the_rule(watch):
    with pytest.raises(RuleError, match=r"rule on-sine.*in place of"):
        watch(SINE, on_sine(lambda op, b: {op: b.reshape(op.operand, [2, 2])}))


def test_a_rule_may_name_an_op_that_has_no_view(watch):
    @rule("renames", named="stablehlo.custom_call")
    def renames(op: Opaque, b):
        if op.attributes["call_target_name"] != '"old"':
            return None
        return b.foreign(op.name, op.operands, op.type, {"call_target_name": '"new"'})

    text = watch(function("%x: T", "T", "%0 = stablehlo.custom_call @old(%x) : (T) -> T\nreturn %0 : T"), renames).text
    assert "@new" in text and "@old" not in text


def test_opposite_rules_live_in_different_phases(watch):
    @rule("back")
    def back(op: ew.Cosine, b):
        return b.elementwise(ew.Sine, op.operand)

    run = watch(SINE.replace("sine", "cosine"), back, on_sine(repeated(ew.Cosine, 1), phase=TUNE))
    # Every phase runs once more after a tuning, and the later phase has the last word.
    assert run.names == ["back", "on-sine"] * 2
    assert op_counts(run.text) == {"cosine": 1}


def test_an_optimization_that_simplify_undoes_stops(watch):
    @rule("back")
    def back(op: ew.Cosine, b):
        return b.elementwise(ew.Sine, op.operand)

    rules = back, on_sine(repeated(ew.Cosine, 1), phase=OPTIMIZE)
    assert watch(SINE, *rules, checked=False).is_unchanged
    with pytest.raises(RuleError, match="do not settle"):
        watch(SINE, *rules)


def test_a_discarded_op_goes_only_with_a_committed_change(watch):
    @rule("drops-the-call")
    def drops(op: ew.Sine, b):
        b.discard(op.operand)
        return Decline("not this one") if op.operand.operands[0].use_count > 1 else b.abs(op.operand.operands[0])

    def through_a_call(name, source):
        return f"%c{name} = stablehlo.custom_call @f({source}) : (T) -> T\n%{name} = stablehlo.sine %c{name} : T\n"

    body = through_a_call("a", "%x") + through_a_call("b", "%y") + "return %a, %b, %x : T, T, T"
    run = watch(function("%x: T, %y: T", "T, T, T", body), drops)
    assert op_counts(run.text) == {"custom_call": 1, "sine": 1, "abs": 1}


@pytest.mark.parametrize("is_new", [True, False])
def test_the_names_of_dimensions_pass_only_to_a_new_op(watch, is_new):
    body = '%n = stablehlo.negate %x : T\n%0 = stablehlo.sine %n {mlir_passes.dim_names = ["row"]} : T\nreturn %0 : T'
    run = watch(function("%x: T", "T", body), on_sine(repeated(ew.Tanh, int(is_new))))
    assert run.names and ("row" in run.text) == is_new
