"""Guards that many rules share. A rule's lit function fires it, and must not once it is changed in one respect."""

import re

import pytest

import mlir_passes
from mlir_passes.formats.reading import read_module
from tools.rule_files import RULES

REGROUPING = [
    ("reduce/computed", "reduce-of-reduce"),
    ("reduce/computed", "sum-of-dot"),
    ("reduce/computed", "merge-reductions"),
    ("reduce/moved", "reduce-of-broadcast"),
    ("reduce/moved", "reduce-of-reverse"),
    ("reduce/moved", "reduce-of-concatenate"),
    ("dot/constants", "dot-of-concatenate"),
    ("dot/constants", "dot-of-sliced-constant"),
    ("dot/constants", "dot-reorder-constant"),
    ("convolution", "convolution-of-reverse"),
    ("scatter", "add-of-scatter"),
    ("scatter", "scatter-add-of-scatter-add"),
]
SENDING_MORE = [
    ("scatter", "add-of-scatter"),
    ("scatter", "scatter-add-of-scatter-add"),
    ("pad/sums", "sum-of-pads"),
    ("slicing/reshapes", "slices-share-reshape"),
]
LESS_PORTABLE = [
    ("indexing/indices", "index-vector-implicit"),
    ("indexing/indices", "index-drop-zeros"),
    ("indexing/indices", "index-of-clamp"),
    ("indexing/gathers", "transpose-of-gather"),
    ("logic/compare", "compare-of-widened"),
    ("control/branches", "case-to-if"),
    ("arithmetic/integer_division", "floor-by-power-of-two"),
]


def lit_function(file, rule):
    text = (RULES / "simplify" / f"{file}.mlir").read_text()
    return re.search(rf"(?ms)^func\.func @{rule.replace('-', '_')}\w*\(.*?^}}$", text)[0]


def fires(rule, text, **options):
    return rule in mlir_passes.simplify(read_module(text), numerics="fast", **options).fired


@pytest.mark.parametrize("narrow", ["bf16", "f16", "f8E5M2"])
@pytest.mark.parametrize(("file", "rule"), REGROUPING)
def test_a_narrow_sum_keeps_its_grouping(file, rule, narrow):
    text = lit_function(file, rule)
    assert fires(rule, text, only=rule)
    assert not fires(rule, text.replace("f32", narrow), only=rule)


@pytest.mark.parametrize("rule", ["reduce-of-reduce", "merge-reductions", "reduce-of-reverse", "reduce-of-concatenate"])
def test_a_product_of_floats_is_regrouped_only_at_fast(rule):
    sums = lit_function(next(file for file, name in REGROUPING if name == rule), rule)
    text = re.sub(r"dense<-?0\.0>", "dense<1.0>", sums.replace("stablehlo.add", "stablehlo.multiply"))
    assert rule not in mlir_passes.simplify(read_module(text), only=rule).fired
    assert fires(rule, text, only=rule)


@pytest.mark.parametrize(("file", "rule"), SENDING_MORE)
def test_a_sharded_program_is_spared(file, rule):
    def on(devices):
        return f"module attributes {{mhlo.num_partitions = {devices} : i32}} {{ {lit_function(file, rule)} }}"

    assert fires(rule, on(1), only=rule)
    assert not fires(rule, on(8), only=rule)


@pytest.mark.parametrize(("file", "rule"), LESS_PORTABLE)
def test_a_less_portable_form_is_built_only_on_request(file, rule):
    assert fires(rule, lit_function(file, rule), enable=rule)
    assert not fires(rule, lit_function(file, rule))
