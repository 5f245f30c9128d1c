import json
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from programs import function

import mlir_passes
from mlir_passes.formats.reading import read_module
from mlir_passes.report import progress

LAYER = """
func.func @main(%x: tensor<2x3xf32>, %w: tensor<3x5xf32>) -> tensor<2x5xf32> {
  %0 = call @twice(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = call @twice(%0) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.dot_general %1, %w, contracting_dims = [1] x [0]
    : (tensor<2x3xf32>, tensor<3x5xf32>) -> tensor<2x5xf32>
  return %2 : tensor<2x5xf32>
}
func.func private @twice(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %one = stablehlo.constant dense<1.0> : tensor<2x3xf32>
  %0 = stablehlo.multiply %x, %one : tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}"""

TURNED = """
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}"""


def scaled(factor, attributes="", location=""):
    body = f"%c = stablehlo.constant dense<{factor}> : T\n%0 = stablehlo.multiply %x, %c {attributes} : T {location}"
    return function("%x: T", "T", body + "\nreturn %0 : T")


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


def test_the_report_counts_each_call():
    report = mlir_passes.simplify(read_module(LAYER))
    assert (report.before.ops, report.before.flops, report.before.bytes_written) == (4, 60 + 2 * 6, 40 + 2 * 24)
    assert (report.after.ops_by_kind, report.after.flops) == ({"stablehlo.dot_general": 1}, 60)
    assert report.fired == {"mul-one": 2}
    assert report.seconds["rules"] > 0


def test_stats_as_text_and_json(opt_tool):
    result = opt_tool("--simplify", "--stats", "--stats-json", "stats.json", stdin=LAYER)
    assert ["ops", "4", "1", "-75.0%"] in map(str.split, result.err.splitlines())
    figures = json.loads(Path("stats.json").read_text())
    assert (figures["before"]["flops"], figures["after"]["ops"], figures["fired"]) == (72, 1, {"mul-one": 2})


def test_explain_names_the_line_of_the_model(opt_tool):
    stack = 'loc(callsite("mul"("/lib/site-packages/nn.py":9:1) at "layer"("model.py":31:4)))'
    assert opt_tool("--simplify", "--explain", stdin=scaled(1.0, location=stack)).err.startswith(
        "model.py:31:4: mul-one"
    )


def test_explain_tells_what_a_looser_level_adds_and_does_not_apply_it(opt_tool):
    result = opt_tool("--simplify", "--explain", stdin=scaled(0.0))
    assert "--numerics=fast would take 1 ops to 0: mul-zero-float (1)" in result.err
    assert "stablehlo.multiply" in result.out


@pytest.mark.parametrize(
    ("flags", "program", "reason"),
    [
        ("mul-zero-float", scaled(0.0), "it would fire with --numerics=fast"),
        ("mul-one --disable=neutral", scaled(1.0), "it would fire with --enable=mul-one"),
        ("mul-one", scaled(3.0), "the operands do not match"),
        ("mul-one", scaled(1.0, '{mhlo.sharding = "{replicated}"}'), "mhlo.sharding would be lost"),
        ("mul-one", scaled(1.0, "{vendor.tag}"), "must survive"),
        ("mul-zero-int", scaled(0.0), "it does not hold for f32"),
        ("transpose-identity", scaled(3.0), "no op of its kind"),
        (
            "transpose-to-reshape",
            TURNED,
            "it reorders axes whose size is not 1",
        ),
    ],
)
def test_why_a_rule_declined(opt_tool, flags, program, reason):
    assert reason in opt_tool("--simplify", "--explain-rule", *flags.split(), stdin=program).err


def test_an_unknown_rule_gets_a_suggestion(opt_tool):
    result = opt_tool("--simplify", "--explain-rule", "mul-ones", "in.mlir")
    assert result.status == 2 and "did you mean 'mul-one'" in result.err


def test_the_page_keeps_the_programs_text_as_text(opt_tool):
    name = "<img src=x>.mlir"
    Path(name).write_text(function("%x: T", "T", '%0 = "my.<script>"(%x) {a = "</pre><b>"} : (T) -> T\nreturn %0 : T'))
    assert opt_tool("--simplify", "--allow-unregistered-dialect", "--report", "out.html", name).status == 0
    page = Page(Path("out.html").read_text())
    assert {"img", "script", "b", "link"}.isdisjoint(page.tags)
    assert page.tags.count("svg") == 2
    assert name in page.text and "</pre><b>" in page.text and "my.<script>" in page.text


def test_a_long_program_is_folded_and_not_drawn(opt_tool):
    body = "".join(f"%v{i + 1} = stablehlo.sine %v{i} : T\n" for i in range(1500))
    opt_tool("--simplify", "--report", "out.html", stdin=function("%v0: T", "T", body + "return %v1500 : T"))
    page = Page(Path("out.html").read_text())
    assert (page.tags.count("details"), page.tags.count("svg")) == (4, 0)


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_shows_only_on_a_terminal(opt_tool, monkeypatch, is_terminal):
    monkeypatch.setattr(progress, "DELAY_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    assert ("rewrites" in opt_tool("--simplify", stdin=scaled(1.0)).err) == is_terminal
