import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlir_passes import OptionError
from mlir_passes.cli.embedding_flags import pass_options
from mlir_passes.passes.pipeline_text import Nest, Pass, parse_pipeline

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

NAMES = st.sampled_from(["cse", "simplify", "func.func", "symbol-dce", "a_1"])
OPTIONS = st.sampled_from(["", "a=1", "a=1,2 b", "list={x,{y}}", "text='}),('", 'inner="cse{a=1}"', "p=any(cse)"])
STEPS = st.recursive(
    st.builds(Pass, NAMES, OPTIONS), lambda steps: st.builds(Nest, NAMES, st.lists(steps).map(tuple)), max_leaves=8
)
PIPELINES = st.builds(Nest, st.just("builtin.module"), st.lists(STEPS, max_size=3).map(tuple))


def test_spaces_between_steps_mean_nothing():
    found = parse_pipeline(" builtin.module (\n cse , func.func( simplify {only=a,b} ) , any() ) ")
    assert str(found) == "builtin.module(cse,func.func(simplify{only=a,b}),any())"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "column 1: expected the name"),
        ("cse", "is written builtin.module"),
        ("func.func(cse)", "is written builtin.module"),
        ("builtin.module(cse", "expected ',' or '\\)', found the end"),
        ("builtin.module(cse,)", "column 20: expected the name"),
        ("builtin.module(cse cse)", "expected ','"),
        ("builtin.module(cse{a='})", "closed quotes"),
        ("builtin.module(cse))", "expected the end"),
        ("any(" * 5000, "nested more deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_say_what_is_wrong(text, message):
    with pytest.raises(OptionError, match=message):
        parse_pipeline(text)


@seeded
@given(PIPELINES)
def test_what_is_printed_reads_back(pipeline):
    assert parse_pipeline(str(pipeline)) == pipeline


@seeded
@given(PIPELINES, st.data())
def test_damaged_text_is_refused_or_read_with_nothing_lost(pipeline, data):
    text = str(pipeline)
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 3))
    text = text[:start] + data.draw(st.text("(){},'\" \n\0=é", max_size=3)) + text[end:]
    try:
        found = parse_pipeline(text)
    except OptionError as error:
        assert "pass pipeline" in str(error)
    else:
        assert "".join(str(found).split()).replace("{}", "") == "".join(text.split()).replace("{}", "")


def test_options_of_simplify():
    found = pass_options("numerics=exact only={a,b} only='c' fold-limit=9 fast-math=false arg-shape=0=2x3")
    assert found == {"numerics": "exact", "only": ["a", "b", "c"], "fold_limit": 9, "arg_shapes": {0: (2, 3)}}
    assert pass_options("fast-math") == pass_options("fast-math=true") == {"numerics": "fast"}


@seeded
@given(st.lists(st.sampled_from([*"= ,'\"{}\\-7", "numerics", "exact", "only", "help", "fold-limit", "true"])))
def test_any_options_are_read_or_refused(pieces):
    try:
        assert pass_options("".join(pieces)).keys() <= {"numerics", "only", "fold_limit"}
    except OptionError as error:
        assert "simplify{" in str(error)
