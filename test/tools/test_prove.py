import pytest

from mlir_passes.prove.__main__ import main
from mlir_passes.prove.verdicts import Status, prove
from mlir_passes.rewrite.declarative import DeclarativeRule
from mlir_passes.rules import all_rules

DECLARATIVE = [rule for rule in all_rules() if isinstance(rule, DeclarativeRule)]


@pytest.mark.parametrize("rule", DECLARATIVE, ids=lambda rule: rule.name)
def test_no_declarative_rule_is_false(rule):
    verdict = prove(rule, narrow=True)
    assert verdict.status in (Status.PROVED, Status.SEARCHED), str(verdict)


@pytest.mark.parametrize(
    ("arguments", "example"),
    [
        ("add(x, Splat(0)), x, on=FLOAT", "x = -0.0 gives 0.0 before and -0.0 after"),
        ("sub(x, x), Splat(0), on=FLOAT", "gives nan before and 0.0 after"),
        ("div(mul(x, Splat(2)), Splat(2)), x, on=INT", "in i8"),
        ("div(neg(x), neg(y)), div(x, y), on=SIGNED", "in i8"),
        ("shift_right_logical(shift_left(x, y), y), x", "in i8"),
        ("not_(lt(x, y)), ge(x, y)", "nan"),
        ("select(lt(x, y), x, y), minimum(x, y), on=FLOAT", "in f16"),
        ("absolute(x), x, on=FLOAT", "in f16"),
        ("sqrt(mul(x, x)), x, on=FLOAT, when=non_negative(x)", "in f16"),
        ("log(exp(x)), x, on=FLOAT", "in f16"),
        ("mul(x, Splat(1)), x, on=COMPLEX", "in complex<f32>"),
        ("sqrt(mul(x, x)), absolute(x), on=FLOAT, numerics=ROUNDING", "at rounding"),
        ("mul(x, Splat(0)), Splat(0), on=FLOAT, numerics=ROUNDING", "gives nan before"),
        ("div(x, Splat(3)), mul(x, Splat(0.33)), on=FLOAT, numerics=ROUNDING", "at rounding"),
        ("div(div(x, y), z), div(x, mul(y, z)), on=FLOAT, numerics=ROUNDING", "at rounding"),
        ("sqrt(mul(x, x)), x, on=FLOAT, numerics=FAST", "at fast"),
        ("log(mul(x, y)), add(log(x), log(y)), on=FLOAT, numerics=FAST", "nan after"),
        ("sub(x, Splat(2.0**-24)), x, on=FLOAT, numerics=ROUNDING", "in f32"),
        ("div(x, Splat(7)), mul(x, Splat(0.14285)), on=FLOAT, numerics=ROUNDING", "in f32"),
        ("maximum(x, Splat(-2.0**40)), x, on=FLOAT, numerics=FAST", "at fast"),
        ("select(eq(mul(x, y), Splat(1234.5)), y, x), x, on=FLOAT, numerics=FAST", "at fast"),
        ("select(eq(x, Splat(0.703125)), exp(y), x), x, on=FLOAT, numerics=FAST", "x = 0.703125"),
        ("minimum(log(x), Splat(40)), log(x), on=FLOAT, numerics=FAST", "at fast"),
        ("add(x, sub(y, y)), div(mul(x, y), y), on=FLOAT, numerics=FAST", "nan after"),
    ],
)
def test_a_false_rule_fails_with_a_counterexample(planted, arguments, example):
    (rule,) = planted(f'rule("planted", {arguments})')
    verdict = prove(rule, narrow=True)
    assert verdict.status is Status.FALSE and example in verdict.detail, str(verdict)


def test_a_rule_that_is_false_only_for_wide_integers_fails(planted):
    (rule,) = planted('rule("planted", shift_left(x, Splat(32)), Splat(0), on=INT)')
    assert "in i64" in prove(rule).detail and prove(rule).status is Status.FALSE


def test_a_rule_that_is_false_only_for_integers_of_two_bits_fails(planted):
    there_and_back = "shift_right_logical(shift_left(x, Splat(2)), Splat(2))"
    (rule,) = planted(f'rule("planted", and_({there_and_back}, Splat(1)), and_(x, Splat(1)), on=UNSIGNED)')
    assert "false: at exact, in ui2" in str(prove(rule))


@pytest.mark.parametrize(
    ("arguments", "status", "detail"),
    [
        ("mul(neg(x), neg(y)), mul(x, y), on=COMPLEX", Status.SEARCHED, "samples in complex<f32>"),
        ("log(exp(x)), x, on=FLOAT, numerics=FAST", Status.SEARCHED, "samples in f16"),
        (
            "div(mul(x, y), y), x, on=FLOAT | COMPLEX, numerics=FAST",
            Status.PROVED,
            "over the reals in f16, f32, c",
        ),
        ("div(x, sqrt(x)), sqrt(x), on=FLOAT, numerics=FAST", Status.PROVED, "over the reals"),
    ],
)
def test_samples_are_no_proof(planted, arguments, status, detail):
    (rule,) = planted(f'rule("planted", {arguments})')
    verdict = prove(rule, narrow=True)
    assert verdict.status is status and detail in verdict.detail, str(verdict)


def test_the_command_takes_a_file_of_rules(rule_file, capsys):
    source = """
        @guard("it may have a fraction")
        def is_whole(value):
            return False

        rule("true", absolute(x), x, on=INT | FLOAT, when=non_negative(x))
        rule("guarded", ceil(x), x, when=is_whole(x))
        """
    assert main([rule_file(source)]) == 0
    true, guarded = capsys.readouterr().out.splitlines()
    assert true.startswith("true: proved: it holds by z3 in i8") and guarded.startswith(
        "guarded: unchecked: it rests on is_whole"
    )
    assert main([rule_file('rule("planted", sub(x, y), x)')]) == 1
    assert "planted: false: at exact, in i8, x = " in capsys.readouterr().out


def test_the_command_explains_bad_input(capsys):
    assert main(["missing.py"]) == 1
    with pytest.raises(SystemExit, match="2"):
        main(["--only", "neg-nag"])
    assert "did you mean 'neg-neg'" in capsys.readouterr().err


def test_a_last_digit_is_no_counterexample_where_noise_leaves_the_domain():
    (rule,) = (rule for rule in DECLARATIVE if rule.name == "div-by-pow")
    assert prove(rule).status is Status.SEARCHED
