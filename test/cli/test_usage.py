import os
from argparse import ArgumentTypeError
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlir_passes.cli import values
from mlir_passes.cli.arguments import new_parser, parse_arguments, simplify_options
from mlir_passes.errors import OptionError
from mlir_passes.version import VERSION

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
near_valid_text = st.text("0123456789x=?,.-+_ \n٣²e", max_size=25) | st.text(max_size=10)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--simplfy", "did you mean '--simplify'?"),
        ("--simp", "unknown flag '--simp'"),
        ("--numerics=exakt", "did you mean 'exact'?"),
        ("--numerics=3", "one of exact, rounding, fast"),
        ("--numerics=exact --fast-math", "not allowed with"),
        ("--arg-shape 2x128", "such as 0=2x128"),
        ("--arg-shape 0=2 --arg-shape 0=3", "two different shapes"),
        ("--fold-limit=0", "1 or more"),
        ("--only=,", "expected names"),
        ("-j0", "1 or more"),
        ("--target-version=99.0.0", "versions from 0.9.0 to"),
        ("--target-version=1.2", "not '1.2'"),
        ("--emit-bytecode --emit-artifact", "not both"),
        ("--emit-bytecode --split-input-file", "only text"),
        ("in.mlir", "need --output-dir"),
        ("-o out --output-dir out", "not allowed with"),
        ("- --output-dir out", "not standard input"),
        ("other/in.mlir --output-dir out", "would overwrite the result of in.mlir"),
        ("--simplify --disable=mul-on", "did you mean 'mul-one'?"),
        ("b.mlir --simplify --only=mul-on --output-dir out", "did you mean 'mul-one'?"),
        ("--output=", "a path is empty"),
    ],
)
def test_bad_usage_is_one_line_and_status_2(opt_tool, words, message):
    result = opt_tool("in.mlir", *words.split())
    assert (result.status, result.data) == (2, b"")
    assert result.err.startswith("opt-tool: error: ") and message in result.err and result.err.count("\n") == 1
    assert os.listdir() == ["in.mlir"]


def test_version(opt_tool):
    assert opt_tool("--version").out.startswith(f"opt-tool {VERSION} (jaxlib 0.")


def test_long_flags_may_have_one_dash(opt_tool):
    assert opt_tool("-mlir-print-op-generic", "in.mlir") == opt_tool("--mlir-print-op-generic", "in.mlir")


def test_options_without_a_pass_get_a_warning(opt_tool):
    result = opt_tool("in.mlir", "--fast-math")
    assert result.status == 0 and "without --simplify" in result.err


def test_flags_become_the_options_of_simplify():
    args = parse_arguments(
        ["--fast-math", "--only=a,b", "f.mlir", "--only", "c", "--arg-shape=1=2x0", "--fold-limit=9"]
    )
    options = simplify_options(args)
    expected = {"numerics": "fast", "only": ["a", "b", "c"], "arg_shapes": {1: (2, 0)}, "fold_limit": 9}
    assert options.items() >= expected.items() and args.files == ["f.mlir"]


def spelled(index, shape):
    return f"{index}={'x'.join(map(str, shape))}"


@seeded
@given(st.integers(0, 99), st.lists(st.integers(0, 10**18 - 1), max_size=6))
def test_every_shape_can_be_given(index, shape):
    assert values.argument_shape(spelled(index, shape)) == (index, tuple(shape))


@seeded
@given(near_valid_text)
def test_a_value_is_refused_or_means_what_it_says(text):
    with suppress(ArgumentTypeError):
        assert spelled(*values.argument_shape(text)).replace("0", "") == text.replace("0", "")
    with suppress(ArgumentTypeError):
        assert str(values.at_least(1)(text)) == text.lstrip("0")
    with suppress(ArgumentTypeError):
        assert all(name and name in text and "," not in name for name in values.names(text))
    with suppress(ArgumentTypeError):
        assert values.one_of(["e", "x"])(text) in ("e", "x")


flags = st.sampled_from(sorted(set(new_parser()._option_string_actions) - {"-h", "--help"}))


@seeded
@given(st.lists(flags | near_valid_text | st.tuples(flags, near_valid_text).map("=".join), max_size=4))
def test_any_command_line_parses_or_is_bad_usage(words):
    with suppress(OptionError):
        assert parse_arguments(words).files
