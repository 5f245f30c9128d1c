"""Ops and functions that have the same text and must stay apart."""

import pytest
from programs import function, op_counts

from mlir_passes import simplify_text

ELIDED = "stablehlo.constant dense_resource<__elided__> : T"
BARRIER = "stablehlo.optimization_barrier %x : T"


def sines(count, type_="T"):
    return (
        "".join(f"%v{i + 1} = stablehlo.sine %v{i} : {type_}\n" for i in range(count)) + f"return %v{count} : {type_}"
    )


def difference(first, second):
    return function("%x: T", "T", f"%a = {first}\n%b = {second}\n%r = stablehlo.subtract %a, %b : T\nreturn %r : T")


@pytest.mark.parametrize("op", [ELIDED, BARRIER])
def test_two_in_a_row(op):
    output = simplify_text(difference(op, op), numerics="fast")
    assert output.count(op.split(" %")[0].removesuffix(" : T")) == 2 and "mlir_passes" not in output


def test_barriers_that_inlining_brings_together():
    callee = function("%x: T", "T", f"%r = {BARRIER}\nreturn %r : T", "f", "private")
    call = "func.call @f(%x) : (T) -> T"
    assert op_counts(simplify_text(callee + difference(call, call)))["optimization_barrier"] == 2


def test_functions_that_differ_only_in_elided_data():
    body = f"%w = {ELIDED}\n%v0 = stablehlo.add %x, %w : T\n{sines(20)}"
    layers = "".join(function("%x: T", "T", body, name, "private") for name in "fg")
    calls = "".join(f"%y{i + 1} = func.call @{name}(%y{i}) : (T) -> T\n" for i, name in enumerate("fgfg"))
    output = simplify_text(layers + function("%y0: T", "T", f"{calls}return %y4 : T"))
    assert output.count("<__elided__>") == 2


def test_dynamic_functions_can_still_take_different_sizes():
    type_ = "tensor<?xf32>"
    twins = "".join(function(f"%v0: {type_}", type_, sines(110, type_), name, "private") for name in "fg")
    steps = [("a", "f", "x"), ("b", "f", "a"), ("c", "g", "y"), ("d", "g", "c")]
    calls = "".join(f"%{new} = func.call @{to}(%{old}) : ({type_}) -> {type_}\n" for new, to, old in steps)
    main = function(f"%x: {type_}, %y: {type_}", f"{type_}, {type_}", f"{calls}return %b, %d : {type_}, {type_}")
    output = simplify_text(twins + main)
    assert output.count("call @f") == output.count("call @g") == 2
