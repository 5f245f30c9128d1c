import warnings

import pytest
from programs import function, op_counts

import mlir_passes

HEADER = """
from mlir_passes.authoring import *
from mlir_passes.authoring.ops import *
from mlir_passes.authoring.patterns import *
x = Var("x")
"""
ERF = function("%x: T", "T", "%r = chlo.erf %x : T -> T\nreturn %r : T")


def loaded(tmp_path, source):
    (tmp_path / "mine.py").write_text(HEADER + source)
    return mlir_passes.load_rules(tmp_path / "mine.py")


def procedural(view, named):
    return f"@rule('mine', named={named!r})\ndef mine(op: {view}, b): return b.elementwise(Tanh, *op.operands)"


@pytest.mark.parametrize(
    "source",
    [
        procedural("Opaque", "chlo.erf"),
        procedural("Op", "chlo.erf"),
        procedural("Erf", ()),
        "rule('mine', elementwise('chlo.erf')(x), tanh(x))",
    ],
)
def test_a_rule_meets_any_op(tmp_path, source):
    with warnings.catch_warnings(action="error"):
        rules = loaded(tmp_path, source)
    assert op_counts(mlir_passes.simplify_text(ERF, rules=rules)) == {"tanh": 1}


def test_patterns_take_operators_and_numbers(tmp_path):
    (rule,) = loaded(tmp_path, "rule('mine', 2 / (exp(-x) + 1) - 1, tanh(x * 0.5), on=FLOAT, numerics=FAST)")
    assert rule.summary == "subtract(divide(2, add(exponential(negate(x)), 1)), 1) -> tanh(multiply(x, 0.5))"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("rule('mine', tanh(x - 3), x, on=FLOAT)", "respelled first, by sub"),
        (procedural("Opaque", "chlo.erff"), "no op is named 'chlo.erff'"),
        (procedural("Opaque", "my_kernel"), "a custom call is named"),
        (procedural("Opaque", ()), "has no `named`"),
        (procedural("Add", "acme.wave"), "does not take acme.wave"),
    ],
)
def test_a_rule_that_cannot_fire_is_reported(tmp_path, source, reason):
    with pytest.warns(UserWarning, match=f"mine can never fire.*{reason}"):
        loaded(tmp_path, source)
