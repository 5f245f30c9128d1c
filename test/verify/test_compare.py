"""What `compare` accepts and rejects at each numerics level."""

import re

import numpy as np
import pytest

from mlir_passes.errors import InputError, OptionError
from mlir_passes.verify import compare, compare_functions

LEVELS = ("exact", "rounding", "fast")


def program(expression, element="f32", shape="16x"):
    """A function of x, y and z from prefix notation, in which numbers are constants."""
    type_, lines = f"tensor<{shape}{element}>", []
    tokens = iter(re.findall(r"[^\s(,]*\(|[^\s,()]+|\)", expression))

    def value(token):
        if token in "xyz":
            return f"%{token}"
        if not token.endswith("("):
            text = f"stablehlo.constant dense<{token}> : {type_}"
        else:
            operands = [value(inner) for inner in iter(tokens.__next__, ")")]
            text = (
                f'"stablehlo.{token[:-1]}"({", ".join(operands)}) : ({", ".join([type_] * len(operands))}) -> {type_}'
            )
        lines.append(f"%v{len(lines)} = {text}")
        return f"%v{len(lines) - 1}"

    result = value(next(tokens))
    body = "\n".join(lines)
    return (
        f"func.func @main(%x: {type_}, %y: {type_}, %z: {type_}) -> {type_} {{\n{body}\nreturn {result} : {type_}\n}}"
    )


# Each rewrite with the strictest level that allows it.
REWRITES = [
    ("multiply(x, 1.0)", "x", "exact"),
    ("add(x, -0.0)", "x", "exact"),
    ("add(x, 0.0)", "x", "rounding"),
    ("divide(1.0, add(x, 0.0))", "divide(1.0, x)", "rounding"),
    ("divide(x, 3.0)", "multiply(x, divide(1.0, 3.0))", "rounding"),
    ("floor(divide(multiply(x, 41.0), 41.0))", "floor(multiply(multiply(x, 41.0), divide(1.0, 41.0)))", "rounding"),
    ("add(add(x, y), z)", "add(x, add(y, z))", "rounding"),
    ("add(add(x, 1000.0), -999.0)", "add(x, 1.0)", "rounding"),
    ("log(rsqrt(x))", "multiply(log(x), -0.5)", "rounding"),
    ("power(x, 0.5)", "sqrt(x)", "fast"),
    ("multiply(x, 0.0)", "0.0", "fast"),
    ("subtract(x, x)", "0.0", "fast"),
    ("log(exponential(x))", "x", "fast"),
    ("exponential(log(x))", "x", "fast"),
    ("sqrt(multiply(x, x))", "abs(x)", "fast"),
    ("divide(divide(x, y), z)", "divide(x, multiply(y, z))", "fast"),
    ("sqrt(multiply(x, x))", "x", None),
    ("log(multiply(x, y))", "add(log(x), log(y))", None),
    ("subtract(x, subtract(y, z))", "subtract(subtract(x, y), z)", None),
    ("round_nearest_even(x)", "floor(x)", None),
]


@pytest.mark.parametrize("element", ["f32", "f16"])
@pytest.mark.parametrize(("before", "after", "level"), REWRITES)
def test_a_rewrite_passes_from_its_level_on(before, after, level, element):
    outcomes = [compare(program(before, element), program(after, element), numerics=n).outcome for n in LEVELS]
    strict = LEVELS.index(level) if level else len(LEVELS)
    assert outcomes == ["differ"] * strict + ["agree"] * (len(LEVELS) - strict)


def test_a_slightly_wrong_constant_is_not_rounding():
    assert compare(program("divide(x, 3.0)"), program("multiply(x, 0.3333)"), numerics="fast").outcome == "differ"


@pytest.mark.parametrize("numerics", LEVELS)
def test_integers_are_exact_and_meet_their_limits_at_every_level(numerics):
    before, after = program("divide(multiply(x, 2), 2)", "i32"), program("x", "i32")
    assert compare(before, after, numerics=numerics).outcome == "differ"


def test_division_by_zero_runs():
    text = program("add(divide(x, y), remainder(x, y))", "i32")
    assert "interpreter" in compare(text, text, inputs={"arg1": np.zeros(16, int)}).detail


def test_constants_of_the_program_are_tried_as_inputs():
    before = program("minimum(abs(subtract(x, 77777)), 1)", "i32")
    after = program("minimum(abs(subtract(x, 77778)), 1)", "i32")
    assert compare(before, after).outcome == "differ"


ELEMENTS = ["i1", "i2", "i4", "ui4", "i8", "ui16", "i64", "ui64", "bf16", "f16", "f64", "f8E4M3FN", "f8E5M2"]


@pytest.mark.parametrize("element", [*ELEMENTS, "f4E2M1FN", "complex<f32>", "complex<f64>"])
@pytest.mark.parametrize("shape", ["", "2x3x"])
def test_every_element_type(element, shape):
    before = program("multiply(x, y)", element, shape)
    assert compare(before, program("multiply(y, x)", element, shape), numerics="exact")
    assert compare(before, program("x", element, shape)).outcome == "differ"


def test_the_last_bit_of_a_wide_integer_is_seen():
    before, after = program("x", "ui64", ""), program("or(x, 1)", "ui64", "")
    found = compare(before, after, inputs=[np.uint64(2**64 - 2)])
    assert found.detail == "result 0 was 18446744073709551614 and is now 18446744073709551615"


def test_a_difference_comes_with_inputs_that_show_it_again():
    before, after = program("add(x, 0.0)"), program("x")
    found = compare(before, after, numerics="exact")
    assert not found
    assert "was 0.0 and is now -0.0" in str(found)
    assert compare(before, after, numerics="exact", inputs=found.inputs).detail == found.detail


def test_only_nan_is_not_a_pass():
    text = program("sqrt(subtract(-1.0, abs(x)))")
    found = compare(text, text)
    assert (found.outcome, bool(found)) == ("not run", False)
    assert "NaN" in found.detail


def test_a_changed_signature_differs():
    assert (
        compare(program("x"), program("x", "f16")).detail == "argument 0 was tensor<16xf32> and is now tensor<16xf16>"
    )


def test_each_public_function_is_compared():
    def module(second):
        private = program("x").replace("@main", "private @hidden")
        return program("x").replace("main", "first") + program(second).replace("main", "second") + private

    found = compare_functions(module("x"), module("y"))
    assert {name: each.outcome for name, each in found.items()} == {"first": "agree", "second": "differ"}
    with pytest.raises(InputError, match="2 public functions"):
        compare(module("x"), module("y"))


def test_inputs_from_a_file(tmp_path):
    before, after = program("abs(x)", "bf16", "2x"), program("x", "bf16", "2x")
    np.savez(tmp_path / "good.npz", arg0=[1.0, 2.0])
    assert compare(before, after, inputs=tmp_path / "good.npz")
    np.savez(tmp_path / "found.npz", *compare(before, after).inputs)
    assert compare(before, after, inputs=tmp_path / "found.npz").outcome == "differ"


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"weights": [1, 2]}, "names no argument"),
        ({"arg3": [1, 2]}, "names no argument"),
        ([[1, 2, 3]], "has shape"),
        ([[1, 300]], "do not fit"),
        ([[1.5, 2]], "do not fit"),
        ([["a", "b"]], "do not fit"),
        ("missing.npz", "cannot read"),
        (__file__, "cannot read"),
    ],
)
def test_bad_inputs(inputs, message):
    text = program("x", "i8", "2x")
    with pytest.raises(InputError, match=message):
        compare(text, text, inputs=inputs)


def test_bad_programs_and_options():
    with pytest.raises(InputError):
        compare(program("x"), "not MLIR")
    with pytest.raises(InputError, match="no function @other"):
        compare(program("x"), program("x"), function="other")
    with pytest.raises(OptionError):
        compare(program("x"), program("x"), numerics="sloppy")
