"""At `rounding`, no rewrite moves a value that decides an integer, a comparison or the side of an edge."""

import pytest
from programs import function

INTS, BOOLS = "tensor<4xi32>", "tensor<4xi1>"
SQUARE = "tensor<4x4xf32>"
QUOTIENT = "%c = stablehlo.constant dense<49.0> : T\n%q = stablehlo.divide %x, %c : T\n"
PRODUCT = f"%p = stablehlo.dot_general %w, %q, contracting_dims = [1] x [0] : ({SQUARE}, T) -> T\n"
LOOP = """%zero = stablehlo.constant dense<0> : tensor<i32>
%l:2 = stablehlo.while(%i = %zero, %v = %q) : tensor<i32>, T
cond {
  %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.return %go : tensor<i1>
} do {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %next = stablehlo.add %i, %one : tensor<i32>
  %more = stablehlo.add %v, %y : T
  stablehlo.return %next, %more : tensor<i32>, T
}
"""


def compared(value):
    return f"%b = stablehlo.compare GE, {value}, %y : (T, T) -> {BOOLS}\n"


DECIDING = {
    "an integer": (f"%r = stablehlo.convert %q : (T) -> {INTS}", INTS),
    "a floor": ("%r = stablehlo.floor %q : T", "T"),
    "a remainder": ("%r = stablehlo.remainder %q, %y : T", "T"),
    "a ceiling further on": ("%s = stablehlo.add %q, %y : T\n%r = stablehlo.ceil %s : T", "T"),
    "a floor of a product": (PRODUCT + "%r = stablehlo.floor %p : T", "T"),
    "a floor after a loop": (LOOP + "%r = stablehlo.floor %l#1 : T", "T"),
    "a returned boolean": (compared("%q").replace("%b", "%r"), BOOLS),
    "a choice of integers": (compared("%q") + f"%r = stablehlo.select %b, %j, %k : {BOOLS}, {INTS}", INTS),
    "a choice of floats": (compared("%q") + f"%r = stablehlo.select %b, %x, %y : {BOOLS}, T", "T"),
    "a difference under a root": ("%d = stablehlo.subtract %y, %q : T\n%r = stablehlo.sqrt %d : T", "T"),
    "a difference in an angle": ("%d = stablehlo.subtract %y, %q : T\n%r = stablehlo.atan2 %d, %y : T", "T"),
    "the edge of an arc sine": ("%r = chlo.asin %q : T -> T", "T"),
}
FREE = {
    "a float": ("%r = stablehlo.sine %q : T", "T"),
    "a float after a loop": (LOOP + "%r = stablehlo.sine %l#1 : T", "T"),
    "the larger of the two": (compared("%q") + f"%r = stablehlo.select %b, %q, %y : {BOOLS}, T", "T"),
    "an order after a product": (PRODUCT + compared("%p").replace("%b", "%r"), BOOLS),
}


def program(body, result):
    arguments = f"%x: T, %y: T, %w: {SQUARE}, %j: {INTS}, %k: {INTS}, %n: tensor<i32>"
    return function(arguments, result, f"{QUOTIENT}{body}\nreturn %r : {result}")


@pytest.mark.parametrize("case", DECIDING.values(), ids=DECIDING)
def test_a_quotient_stays_below_fast(watch, case):
    assert "divide" in watch(program(*case)).text
    assert "divide" not in watch(program(*case), numerics="fast").text


@pytest.mark.parametrize("case", FREE.values(), ids=FREE)
def test_a_quotient_that_decides_nothing_becomes_a_product(watch, case):
    assert "divide" not in watch(program(*case)).text


def test_an_exact_rewrite_still_fires(watch):
    assert "divide" not in watch(program(*DECIDING["a floor"]).replace("49.0", "64.0")).text


def test_a_rule_that_always_rounds_declines(watch):
    body = """%a = stablehlo.constant dense<3.0> : T
    %b = stablehlo.constant dense<1.1> : T
    %p = stablehlo.multiply %x, %a : T
    %q = stablehlo.multiply %p, %b : T
    %r = stablehlo.floor %q : T
    return %r : T"""
    run = watch(function("%x: T", "T", body))
    assert run.is_unchanged and any("decides an integer" in reason for reason in run.reasons)


def test_a_value_is_free_once_its_floor_is_gone(watch):
    body = f"""%f = stablehlo.floor %q : T
    %never = stablehlo.compare LT, %j, %j : ({INTS}, {INTS}) -> {BOOLS}
    %r = stablehlo.select %never, %f, %q : {BOOLS}, T"""
    assert "divide" not in watch(program(body, "T")).text


@pytest.mark.parametrize("floor_inside", [True, False])
def test_a_function_that_stays_is_seen_through(watch, floor_inside):
    filler = "\n".join(f"%v{i + 1} = stablehlo.atan2 %v{i}, %v0 : T" for i in range(200))
    inside = "%r = stablehlo.floor %v200 : T" if floor_inside else QUOTIENT.replace("%x", "%v200").replace("%q", "%r")
    callee = function("%v0: T", "T", f"{filler}\n{inside}\nreturn %r : T", "long", "private")
    calls = "%a = call @long(%q) : (T) -> T\n%b = call @long(%a) : (T) -> T\n"
    body = QUOTIENT + calls if floor_inside else calls.replace("%q", "%x") + "%f = stablehlo.floor %b : T\n"
    text = watch(callee + function("%x: T", "T", f"{body}return {'%b' if floor_inside else '%f'} : T")).text
    assert "call @long" in text and "divide" in text


def test_a_loop_that_is_rebuilt_still_leads_to_its_floor(watch):
    loop = LOOP.replace("%l:2", "%l:3").replace("%v = %q) : tensor<i32>, T", "%v = %q, %same = %y) : tensor<i32>, T, T")
    loop = loop.replace("%v, %y", "%v, %same").replace("%more : tensor<i32>, T", "%more, %same : tensor<i32>, T, T")
    run = watch(program(loop + "%r = stablehlo.floor %l#1 : T", "T"))
    assert "while-invariant-state" in run.names and "divide" in run.text


AT_ZERO = {
    "a divisor": "%r = stablehlo.divide %y, %z : T",
    "an angle": "%r = stablehlo.atan2 %z, %y : T",
    "a sign": "%r = stablehlo.sign %z : T",
    "a reciprocal root": "%r = stablehlo.rsqrt %z : T",
    "a divisor further on": "%p = stablehlo.multiply %z, %y : T\n%r = stablehlo.divide %y, %p : T",
}
PLUS_ZERO = "%zero = stablehlo.constant dense<0.0> : T\n%z = stablehlo.add %x, %zero : T\n"


@pytest.mark.parametrize("body", AT_ZERO.values(), ids=AT_ZERO)
def test_the_sign_of_a_zero_stays_where_it_picks_a_side(watch, body):
    text = function("%x: T, %y: T", "T", f"{PLUS_ZERO}{body}\nreturn %r : T")
    assert "add" in watch(text).text and "add" not in watch(text, numerics="fast").text


def test_a_zero_is_not_added_where_nothing_of_the_kind_follows(watch):
    body = f"{PLUS_ZERO}%r = stablehlo.divide %z, %y : T\nreturn %r : T"
    assert "add" not in watch(function("%x: T, %y: T", "T", body)).text
