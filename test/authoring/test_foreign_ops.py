"""Users' rules that match and build custom calls, composites and ops of other dialects."""

from pathlib import Path

import pytest
from programs import function

from mlir_passes import load_rules, simplify, simplify_text
from mlir_passes.formats.reading import read_module
from mlir_passes.verify import compare

VENDOR = Path(__file__).parents[2] / "examples/vendor"
HEADER = "from mlir_passes.authoring import *\nfrom mlir_passes.authoring.ops import *\n"
SINES = function("%x: T", "T", "%s = stablehlo.sine %x : T\n%r = stablehlo.sine %s : T\nreturn %r : T")


@pytest.fixture
def rules(tmp_path):
    def load(source):
        (tmp_path / "mine.py").write_text(HEADER + source)
        return load_rules(tmp_path / "mine.py")

    return load


def for_acme(text):
    return simplify_text(text, backend=VENDOR / "acme.toml", rules=load_rules(VENDOR / "acme_rules.py"))


def test_the_vendor_gets_its_custom_call_and_nothing_else():
    output = for_acme((VENDOR / "model.mlir").read_text())
    assert "stablehlo.custom_call @acme_rms_norm(%arg0, %arg1)" in output and "epsilon = 9.765625E-4" in output
    assert output.count("stablehlo.") == output.count("func.func") == 1
    assert for_acme(output) == output


def test_a_norm_that_the_kernel_cannot_do_stays_a_composite():
    text = (VENDOR / "model.mlir").read_text().replace("f32", "f64")
    output = for_acme(text)
    assert 'composite "acme.rms_norm"' in output and "custom_call" not in output
    assert compare(text, output)


def test_equal_composites_share_a_decomposition(rules):
    mine = rules("""
@rule("outline", phase=TUNE)
def outline(op: Sine, b: Builder):
    return b.composite("my.wave", op.operands, lambda x: b.elementwise(Cosine, x), {"order": 2})
""")
    output = simplify_text(SINES, rules=mine)
    assert output.count("{composite_attributes = {order = 2 : i64}, decomposition = @my.wave}") == 2
    assert output.count("func.func private") == output.count("stablehlo.cosine") == 1


def test_declining_takes_the_decomposition_back(rules):
    mine = rules("""
@rule("hesitate")
def hesitate(op: Sine, b: Builder):
    b.composite("my.wave", op.operands, lambda x: b.add(x, b.splat(1, x.type)))
    return Decline("not after all")
""")
    assert simplify_text(SINES, rules=mine) == simplify_text(SINES)


def test_attributes_are_read_as_they_were_written(rules):
    mine = rules("""
SETTINGS = {"a": True, "b": -3, "c": 0.1, "d": 'x"y', "e": (1, 2), "f": [1, "z"], "g": {"h": Verbatim("f32")}}

@rule("write")
def write(op: Sine, b: Builder):
    return b.custom_call("first", op.operands, op.type, SETTINGS)

@rule("read", named="stablehlo.custom_call")
def read(op: Opaque, b: Builder):
    if target_of(op) == "first" and attributes_of(op) == SETTINGS:
        return b.custom_call("second", op.operands, op.type)
""")
    assert simplify_text(SINES, rules=mine).count("custom_call @second") == 2


def test_ops_of_another_dialect_are_built_and_matched(rules):
    mine = rules("""
@rule("lower")
def lower(op: Sine, b: Builder):
    return b.foreign("acme.wave", op.operands, op.type, {"turns": "1 : i32"})

@rule("merge", named="acme.wave")
def merge(op: Opaque, inner: Opaque, b: Builder):
    turns = attributes_of(op)["turns"] + attributes_of(inner)["turns"]
    return b.foreign("acme.wave", inner.operands, op.type, {"turns": f"{turns} : i32"})
""")
    module = read_module(SINES, allow_unregistered_dialects=True)
    simplify(module, rules=mine)
    assert '"acme.wave"(%arg0) {turns = 2 : i32}' in str(module)
