import pytest
from programs import function, op_counts

SHARDED, WHOLE = 'mhlo.sharding = "{devices=[2]<=[2]}"', 'mhlo.sharding = "{replicated}"'
ON_HOST, GROUPED = (f"mhlo.frontend_attributes = {{{each}}}" for each in ('on = "host"', 'group = "1"'))
ACCURATE = "result_accuracy = #stablehlo.result_accuracy<mode = #stablehlo.result_accuracy_mode<HIGHEST>>"


def reshapes(inner, outer, last="3x2"):
    body = f"""%a = stablehlo.reshape %x {{{inner}}} : (tensor<6xf32>) -> tensor<2x3xf32>
    %b = stablehlo.reshape %a {{{outer}}} : (tensor<2x3xf32>) -> tensor<{last}xf32>
    return %b : tensor<{last}xf32>"""
    return function("%x: tensor<6xf32>", f"tensor<{last}xf32>", body)


@pytest.mark.parametrize(("inner", "outer"), [("", SHARDED), (WHOLE, WHOLE), (ON_HOST, ON_HOST)])
def test_the_new_op_takes_the_attribute(watch, inner, outer):
    text = watch(reshapes(inner, outer)).text
    assert op_counts(text) == {"reshape": 1} and outer in text


@pytest.mark.parametrize(
    ("inner", "outer"), [(SHARDED, ""), (SHARDED, WHOLE), (ON_HOST, ""), ("", ON_HOST), (ON_HOST, GROUPED)]
)
def test_ops_that_disagree_stay(watch, inner, outer):
    assert watch(reshapes(inner, outer)).is_unchanged


@pytest.mark.parametrize("attribute", [SHARDED, ON_HOST])
def test_a_value_without_the_attribute_cannot_stand_in(watch, attribute):
    assert attribute in watch(reshapes(attribute, attribute, "6")).text


def of_broadcast(attribute):
    body = f"""%b = stablehlo.broadcast_in_dim %x, dims = [1] : (T) -> tensor<8x4xf32>
    %e = stablehlo.exponential %b {{{attribute}}} : tensor<8x4xf32>
    return %e : tensor<8x4xf32>"""
    return function("%x: T", "tensor<8x4xf32>", body)


def test_an_accuracy_follows_its_op(watch):
    lines = watch(of_broadcast(ACCURATE)).text.splitlines()
    (accurate,) = [line for line in lines if "HIGHEST" in line]
    assert "exponential %arg0" in accurate


@pytest.mark.parametrize("returned", ["%l, %l", "%l, %e"])
def test_an_op_with_an_accuracy_is_not_rewritten_away(watch, returned):
    body = f"%e = stablehlo.exponential %x {{{ACCURATE}}} : T\n%l = stablehlo.log %e : T\nreturn {returned} : T, T"
    assert watch(function("%x: T", "T, T", body), numerics="fast").is_unchanged


def test_ops_that_differ_in_an_attribute_are_not_merged(watch):
    body = f"%a = stablehlo.sine %x {{{ON_HOST}}} : T\n%b = stablehlo.sine %x : T\nreturn %a, %b : T, T"
    assert watch(function("%x: T", "T, T", body)).is_unchanged


@pytest.mark.parametrize("attribute", [SHARDED, ON_HOST])
def test_an_op_without_the_attribute_does_not_stand_in_for_one_with_it(watch, attribute):
    body = f"%a = stablehlo.abs %x : T\n%b = stablehlo.abs %a {{{attribute}}} : T\nreturn %b : T"
    run = watch(function("%x: T", "T", body))
    assert run.is_unchanged and any("would be lost" in reason for reason in run.reasons)
