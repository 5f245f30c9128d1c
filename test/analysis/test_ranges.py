"""A range must hold every value that the program can compute, and be tight enough for the rules that ask."""

import math
import random

import numpy as np
import pytest

from mlir_passes.analysis.ranges.intervals import Range
from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.datatypes.elements import ELEMENTS
from mlir_passes.evaluate.arithmetic import evaluate
from mlir_passes.formats.reading import read_module
from mlir_passes.ir.graph import Graph
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.values import Unsupported
from mlir_passes.numerics import EXACT
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.options import Options

SHARED = [ew.Add, ew.Subtract, ew.Multiply, ew.Divide, ew.Maximum, ew.Minimum, ew.Clamp]
ON_BITS = [ew.Remainder, ew.And, ew.Or, ew.Xor, ew.Not, ew.ShiftLeft, ew.ShiftRightLogical, ew.ShiftRightArithmetic]
WITH_SIGN = [ew.Negate, ew.Abs, ew.Sign]
ON_FLOATS = [ew.Sqrt, ew.Rsqrt, ew.Power, ew.Exponential, ew.Logistic, ew.Tanh, ew.Sine, ew.Floor, ew.Ceil]
FLOATS = [0.0, -0.0, 1.0, -1.0, 2.0, 0.5, -0.3, 7.0, 1e-7, -1e-7, 6e4, 1e-200, 1e200, math.inf, -math.inf, math.nan]


def returned(body, arguments="", result="tensor<i32>"):
    module = read_module(f"func.func @main({arguments}) -> {result} {{\n{body}\nreturn %r : {result}\n}}")
    return module, Graph(module.operation).blocks[1].returned[0]


def random_program(rng, b, element):
    """Each value of a random program on constants, with its elements."""
    views = SHARED + (ON_FLOATS if element.is_float else ON_BITS) + ([] if element.is_unsigned else WITH_SIGN)
    numbers = FLOATS if element.is_float else [*range(9), *range(element.lowest, element.highest, 15), element.highest]
    arrays = {}
    for _ in range(3):
        array = np.array(rng.choices(rng.sample(numbers, rng.randint(1, 3)), k=16)).astype(element.dtype)
        arrays[b.constant(array, element)] = array

    def add(op):
        arrays[op] = evaluate(op, [arrays[x] for x in op.operands]) if op not in arrays else arrays[op]
        return op

    for _ in range(12):
        view = rng.choice(views)
        count = 3 if view is ew.Clamp else 2 if issubclass(view, ew.Binary) else 1
        peers = [value for value in arrays if value.element is element]
        try:
            made = add(b.elementwise(view, *rng.choices(peers, k=count)))
            test = add(b.compare(rng.choice(["LT", "LE", "EQ", "NE", "GE", "GT"]), made, rng.choice(peers)))
            add(b.select(test, *rng.choices(peers, k=2)))
            add(b.convert(made, ELEMENTS[rng.choice(["i8", "ui8", "f16", "f32"])]))
            if element.name == "ui16":
                add(b.op(ew.BitcastConvert, [made], b.convert(made, ELEMENTS["f16"]).type))
        except Unsupported:  # such as a division by zero
            continue
    return arrays


@pytest.mark.parametrize("name", ["i8", "ui8", "ui16", "f16", "f64"])
@np.errstate(all="ignore")
def test_ranges_hold_every_element(name):
    rng = random.Random(name)
    for _ in range(40):
        module, anchor = returned("%r = stablehlo.constant dense<0> : tensor<i32>")
        with module.context:
            b = Builder(anchor.block.graph, Options(numerics=EXACT))
            b.anchor = b.source = anchor
            for value, array in random_program(rng, b, ELEMENTS[name]).items():
                known, elements = range_of(value), array.astype(np.float64)
                numbers = elements[~np.isnan(elements)]
                assert known.may_be_nan or numbers.size == elements.size, value
                assert all(known.low <= number <= known.high for number in numbers), value
                assert known.low < 0 or not np.signbit(numbers).any(), value


def test_indices_keep_their_range_through_movement_and_argmax():
    _, value = returned(
        """
        %i = stablehlo.iota dim = 0 : tensor<6xi32>
        %v = stablehlo.reverse %i, dims = [0] : tensor<6xi32>
        %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
        %zero = stablehlo.constant dense<0> : tensor<i32>
        %m, %r = stablehlo.reduce(%x init: %low), (%v init: %zero) across dimensions = [0]
          : (tensor<6xf32>, tensor<6xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
          reducer(%a: tensor<f32>, %b: tensor<f32>) (%j: tensor<i32>, %k: tensor<i32>) {
            %p = stablehlo.compare GT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
            %best = stablehlo.select %p, %a, %b : tensor<i1>, tensor<f32>
            %at = stablehlo.select %p, %j, %k : tensor<i1>, tensor<i32>
            stablehlo.return %best, %at : tensor<f32>, tensor<i32>
          }""",
        "%x: tensor<6xf32>",
    )
    assert range_of(value) == Range(0, 5)


@pytest.mark.parametrize(("size", "expected"), [(127, Range(0, 127)), (128, Range(-128, 127))])
def test_a_count_is_bounded_until_it_wraps(size, expected):
    _, value = returned(
        f"""
        %n = stablehlo.convert %x : (tensor<{size}xi1>) -> tensor<{size}xi8>
        %zero = stablehlo.constant dense<0> : tensor<i8>
        %r = stablehlo.reduce(%n init: %zero) applies stablehlo.add across dimensions = [0]
          : (tensor<{size}xi8>, tensor<i8>) -> tensor<i8>""",
        f"%x: tensor<{size}xi1>",
        "tensor<i8>",
    )
    assert range_of(value) == expected


@pytest.mark.parametrize(("written", "low"), [("", 1), (" = true", 1), (" = false", -(2**31))])
def test_an_argument_can_be_declared_positive(written, low):
    _, value = returned("", f"%r: tensor<i32> {{mlir_passes.positive{written}}}")
    assert range_of(value).low == low


def test_a_long_chain_needs_no_recursion():
    steps = "\n".join(f"%{i + 1} = stablehlo.add %{i}, %one : tensor<i32>" for i in range(3000))
    _, value = returned(
        f"""
        %0 = stablehlo.constant dense<0> : tensor<i32>
        %one = stablehlo.constant dense<1> : tensor<i32>
        {steps}
        %r = stablehlo.negate %3000 : tensor<i32>"""
    )
    assert range_of(value) == Range(-3000, -3000)
