"""Shape refinement folds constants by itself. Neither `arg_shapes` nor `compare` may take on its mistakes."""

import pytest

from mlir_passes import simplify_text
from mlir_passes.verify import compare

# With no rule that folds, refinement is the first to meet the constants.
NO_FOLDING = {"only": ["add-zero"]}

# An op on `%c`, its element type, the value of `%c`, the right result and refinement's.
MISFOLDED = [("sign %c", "f32", "-0.0", "-0.0", "0.0"), ("add %c, %c", "i1", "true", "true", "false")]


def beside_a_dynamic_value(op, element, value):
    return f"""
    func.func @main(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<{element}>) {{
      %c = stablehlo.constant dense<{value}> : tensor<{element}>
      %r = stablehlo.{op} : tensor<{element}>
      %y = stablehlo.negate %x : tensor<?xf32>
      return %y, %r : tensor<?xf32>, tensor<{element}>
    }}
    """


@pytest.mark.parametrize(("op", "element", "value", "right", "wrong"), MISFOLDED)
def test_fixing_shapes_does_not_misfold(op, element, value, right, wrong):
    output = simplify_text(beside_a_dynamic_value(op, element, value), arg_shapes={0: (3,)}, **NO_FOLDING)
    assert f"stablehlo.{op.split()[0]}" in output and "barrier" not in output and "?" not in output


@pytest.mark.parametrize(("op", "element", "value", "right", "wrong"), MISFOLDED)
def test_comparing_does_not_misfold(op, element, value, right, wrong):
    original = beside_a_dynamic_value(op, element, value)
    assert compare(original, beside_a_dynamic_value("convert %c", element, right), numerics="exact")
    assert compare(original, beside_a_dynamic_value("convert %c", element, wrong), numerics="exact").outcome == "differ"


DIVIDING_BY_A_SIZE = """
func.func @main(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<i32>) {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %spare = stablehlo.subtract %n, %two : tensor<i32>
  %r = stablehlo.OP %n, %spare : tensor<i32>
  %y = stablehlo.negate %x : tensor<?xf32>
  return %y, %r : tensor<?xf32>, tensor<i32>
}
"""


@pytest.mark.parametrize("op", ["divide", "remainder"])
def test_a_divisor_that_refinement_finds_to_be_zero_stays(op):
    output = simplify_text(DIVIDING_BY_A_SIZE.replace("OP", op), arg_shapes={0: (2,)}, **NO_FOLDING)
    assert f"stablehlo.{op}" in output and "barrier" not in output and "?" not in output


SIZED_BY_QUOTIENTS = """
func.func @main(%x: tensor<?xf32>) -> tensor<?xi32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %sixty = stablehlo.constant dense<60> : tensor<i32>
  %d = stablehlo.add %n, %one : tensor<i32>
  %p = stablehlo.divide %sixty, %d : tensor<i32>
  %e = stablehlo.add %p, %one : tensor<i32>
  %q = stablehlo.divide %sixty, %e : tensor<i32>
  %shape = stablehlo.reshape %q : (tensor<i32>) -> tensor<1xi32>
  %ramp = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xi32>
  return %ramp : tensor<?xi32>
}
"""


def test_sizes_still_follow_from_quotients():
    output = simplify_text(SIZED_BY_QUOTIENTS, arg_shapes={0: (5,)}, **NO_FOLDING)
    assert "-> tensor<5xi32>" in output and "?" not in output
    assert compare(SIZED_BY_QUOTIENTS, SIZED_BY_QUOTIENTS)


def test_a_total_order_is_not_folded_as_the_usual_one():
    text = """
    func.func @main(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<i1>) {
      %plus = stablehlo.constant dense<0.0> : tensor<f32>
      %minus = stablehlo.constant dense<-0.0> : tensor<f32>
      %r = stablehlo.compare GT, %plus, %minus, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %y = stablehlo.negate %x : tensor<?xf32>
      return %y, %r : tensor<?xf32>, tensor<i1>
    }
    """
    output = simplify_text(text, arg_shapes={0: (3,)}, **NO_FOLDING)
    assert "TOTALORDER" in output and "barrier" not in output and "?" not in output


def test_calls_may_differ_in_a_leading_constant():
    steps = "".join(f"%v{i + 1} = stablehlo.multiply %v{i}, %n : tensor<i32>\n" for i in range(120))
    text = f"""
    func.func private @power(%n: tensor<i32>, %v0: tensor<i32>) -> tensor<i32> {{ {steps} return %v120 : tensor<i32> }}
    func.func @main(%x: tensor<?xf32>, %k: tensor<i32>) -> (tensor<?xf32>, tensor<i32>) {{
      %three = stablehlo.constant dense<3> : tensor<i32>
      %five = stablehlo.constant dense<5> : tensor<i32>
      %a = call @power(%three, %k) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      %b = call @power(%five, %a) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      %y = stablehlo.negate %x : tensor<?xf32>
      return %y, %b : tensor<?xf32>, tensor<i32>
    }}
    """
    output = simplify_text(text, arg_shapes={0: (3,)})
    assert output.count("call @power") == 2 and "barrier" not in output and "?" not in output
