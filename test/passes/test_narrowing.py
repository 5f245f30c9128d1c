"""Types that a back end lacks give way to those of 32 bits, and never silently."""

import pytest
from programs import function

from mlir_passes import InputError, simplify_text
from mlir_passes.verify import compare

WIDE_INSIDE = """func.func @main(%x: tensor<4xf32>, %i: tensor<4xi32>) -> (tensor<4xf32>, tensor<i32>) {
  %wide = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xf64>
  %half = stablehlo.constant dense<[0.5, 2.0, 4.0, 8.0]> : tensor<4xf64>
  %product = stablehlo.multiply %wide, %half : tensor<4xf64>
  %y = stablehlo.convert %product : (tensor<4xf64>) -> tensor<4xf32>
  %long = stablehlo.convert %i : (tensor<4xi32>) -> tensor<4xi64>
  %lowest = stablehlo.constant dense<-9223372036854775808> : tensor<i64>
  %max = stablehlo.reduce(%long init: %lowest) applies stablehlo.maximum across dimensions = [0]
    : (tensor<4xi64>, tensor<i64>) -> tensor<i64>
  %j = stablehlo.convert %max : (tensor<i64>) -> tensor<i32>
  return %y, %j : tensor<4xf32>, tensor<i32>
}"""


def on_i64(body):
    return function("%x: I", "I", body + "\nreturn %r : I").replace("I", "tensor<4xi64>")


def test_values_inside_are_narrowed_and_reported():
    with pytest.warns(UserWarning) as caught:
        output = simplify_text(WIDE_INSIDE, backend="coreml")
    assert sorted(str(each.message).split(" stands")[0] for each in caught) == [
        "coreml lacks f64, so f32",
        "coreml lacks i64, so i32",
    ]
    assert "64>" not in output and "convert" not in output and "dense<-2147483648>" in output
    assert compare(WIDE_INSIDE, output)


def test_a_back_end_that_has_the_types_keeps_them():
    assert "f64" in simplify_text(WIDE_INSIDE, backend="xla", numerics="exact")


def test_a_signature_changes_only_on_request():
    text = on_i64("%r = stablehlo.negate %x : I")
    with pytest.raises(InputError, match=r"@main's argument 0 \(i64\), result 0 \(i64\).*--enable=narrow-signatures"):
        simplify_text(text, backend="coreml")
    with pytest.warns(UserWarning) as caught:
        output = simplify_text(text, backend="coreml", enable="narrow-signatures")
    assert "(%arg0: tensor<4xi32>) -> tensor<4xi32>" in output
    assert "the signature changes to 32 bits in @main's argument 0" in str(caught[-1].message)


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("%c = stablehlo.constant dense<4294967296> : I\n%r = stablehlo.add %x, %c : I", "does not hold 4294967296"),
        ("%r = stablehlo.popcnt %x : I", "popcnt.*in this op"),
        ("%r = stablehlo.custom_call @f(%x) : (I) -> I", "custom_call.*in this op"),
        ("%e = tensor.empty() : I\n%r = arith.muli %x, %e : I", "if it handles sizes"),
        ("%r = stablehlo.shift_left %x, %x : I", "may pass 32 bits"),
    ],
)
def test_what_depends_on_the_width_is_refused(body, reason):
    with pytest.raises(InputError, match=reason):
        simplify_text(on_i64(body), backend="coreml", enable="narrow-signatures")


RELYING = {
    "may not fit in i32": (
        "tensor<4xi32>",
        """%w = stablehlo.convert %x : (V) -> tensor<4xi64>
        %p = stablehlo.multiply %w, %w : tensor<4xi64>
        %q = stablehlo.divide %p, %w : tensor<4xi64>
        %r = stablehlo.convert %q : (tensor<4xi64>) -> V""",
    ),
    "rounds to bf16 and back": (
        "tensor<4xf32>",
        "%n = stablehlo.convert %x : (V) -> tensor<4xbf16>\n%r = stablehlo.convert %n : (tensor<4xbf16>) -> V",
    ),
    "takes integers through f64": (
        "tensor<4xi32>",
        """%w = stablehlo.convert %x : (V) -> tensor<4xf64>
        %s = stablehlo.sqrt %w : tensor<4xf64>
        %r = stablehlo.convert %s : (tensor<4xf64>) -> V""",
    ),
}


@pytest.mark.filterwarnings("ignore:.* stands in for it")
@pytest.mark.parametrize("reason", RELYING)
def test_a_width_that_the_program_relies_on_goes_only_on_request(reason):
    type_, body = RELYING[reason]
    text = function("%x: V", "V", f"{body}\nreturn %r : V").replace("V", type_)
    with pytest.raises(InputError, match=f":\\d+:\\d+: .*{reason}.*--enable=narrow-unchecked"):
        simplify_text(text, backend="coreml")
    assert "64>" not in simplify_text(text, backend="coreml", enable="narrow-unchecked")
