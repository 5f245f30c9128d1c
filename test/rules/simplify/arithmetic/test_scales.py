from programs import function

from mlir_passes import compare, simplify_text


def test_a_scale_is_not_merged_into_its_own_divisor():
    body = """%s = stablehlo.constant dense<3.0> : T
      %t = stablehlo.constant dense<5.0> : T
      %scaled = stablehlo.multiply %x, %t : T
      %r = stablehlo.divide %s, %scaled : T
      return %r : T"""
    text = function("%x: T", "T", body)
    output = simplify_text(text, numerics="fast", only="merge-scales")
    assert "stablehlo.divide" in output and compare(text, output, numerics="fast")
