"""Each claim of Core ML's profile, tried on the converter. Its models run only on a Mac, but it folds constants."""

import re
from collections import Counter
from pathlib import Path

import coremltools
import numpy as np
import pytest
from programs import function
from stablehlo_coreml import build_pass_pipeline, convert
from stablehlo_coreml.converter import StableHloConverter

from mlir_passes import InputError, simplify_text
from mlir_passes.backends.loading import load_profile
from mlir_passes.formats.reading import read_module
from tools.rule_files import functions

PROFILE, RULES = load_profile("coreml"), Path(__file__).parents[1] / "rules"
TARGET = {"minimum_deployment_target": coremltools.target.iOS18}


def converted(text):
    return convert(read_module(text), **TARGET)


def fused(text):
    pipeline = build_pass_pipeline()
    program = coremltools.convert(
        converted(text), "milinternal", convert_to="milinternal", pass_pipeline=pipeline, **TARGET
    )
    return Counter(op.op_type for op in program.functions["main"].operations)


def result(text):
    return converted(text).functions["main"].outputs[0]


def legal(text, **options):
    return simplify_text(text, backend="coreml", **options)


def from_lit(path, name):
    return functions((RULES / path).read_text())[name].replace(f"@{name}", "@main")


def applying(op, element="f32"):
    return function("%x: T", "T", f"%r = {op} : T\nreturn %r : T").replace("f32", element)


def test_the_ops_are_those_that_the_converter_has_handlers_for():
    handled = {kind.OPERATION_NAME for kind in StableHloConverter._stablehlo_ops_registry}
    listed = {name for name, is_taken in PROFILE.ops.items() if is_taken}
    assert listed - {"chlo.*"} == handled - {"func.return", "stablehlo.return", "stablehlo.custom_call"}
    assert result(function("%x: T", "T", "%r = chlo.erf %x : T -> T\nreturn %r : T")).op.op_type == "erf"


@pytest.mark.parametrize("element", sorted(map(str, PROFILE.lacking_elements)))
def test_a_lacking_type_is_refused(element):
    with pytest.raises(ValueError, match="Unsupported type"):
        converted(applying("stablehlo.reverse %x, dims = [0]", element))


def test_only_shape_assertions_are_called():
    call = function("%x: T", "T", "stablehlo.custom_call @F(%x) {has_side_effect = true} : (T) -> ()\nreturn %x : T")
    assert converted(call.replace("F", "shape_assertion"))
    with pytest.raises(ValueError, match="Custom call"):
        converted(call)


def test_the_largest_rank():
    def check(rank):
        text = applying("stablehlo.abs %x").replace("<4x", "<" + "2x" * rank)
        converted(text)._check_early_error_out_for_invalid_program()

    check(PROFILE.max_rank)
    with pytest.raises(ValueError, match="rank"):
        check(PROFILE.max_rank + 1)


RESOURCE = applying("stablehlo.constant dense_resource<w>") + (
    f'{{-# dialect_resources: {{ builtin: {{ w: "0x04000000{"0000803F00000040" * 2}" }} }} #-}}'
)
COLUMN = """func.func @main(%x: tensor<4x3xf32>, %i: tensor<2x1xi32>, %u: tensor<4x2xf32>) -> tensor<4x3xf32> {
  %r = "stablehlo.scatter"(%x, %i, %u) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %b : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [0], inserted_window_dims = [1],
    scatter_dims_to_operand_dims = [1], index_vector_dim = 1>
  } : (tensor<4x3xf32>, tensor<2x1xi32>, tensor<4x2xf32>) -> tensor<4x3xf32>
  return %r : tensor<4x3xf32>
}"""
ARGSORT = """func.func @main(%x: tensor<4xi32>, %y: tensor<4xi32>) -> tensor<4xi32> {
  %r:2 = "stablehlo.sort"(%x, %y) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<i32>, %d: tensor<i32>):
    %p = stablehlo.compare LT, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %p : tensor<i1>
  }) {dimension = 0, is_stable = true} : (tensor<4xi32>, tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>)
  return %r#1 : tensor<4xi32>
}"""
BATCH_GROUPS = """func.func @main(%x: tensor<4x4x2xf32>, %w: tensor<3x2x4xf32>) -> tensor<2x2x4xf32> {
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {}
    {batch_group_count = 2, feature_group_count = 1} : (tensor<4x4x2xf32>, tensor<3x2x4xf32>) -> tensor<2x2x4xf32>
  return %r : tensor<2x2x4xf32>
}"""
MENDED = {
    "resource-constant": RESOURCE,
    "general-scatter": COLUMN,
    "interior-padding": from_lit("legalize/arrangements.mlir", "pad_along_new_axis"),
    "general-pad": from_lit("legalize/arrangements.mlir", "pad_to_concatenate"),
    "scatter-without-index-rows": from_lit("legalize/arrangements.mlir", "scatter_index_rows"),
    "window-dilations": from_lit("legalize/options.mlir", "drop_unit_dilations"),
    "strided-dilated-input": from_lit("legalize/options.mlir", "stride_after_convolution"),
    "repeated-capture": from_lit("legalize/regions.mlir", "capture_once"),
    "general-comparator": from_lit("legalize/regions.mlir", "sort_by_ranks").replace("stable = true", "stable = false"),
    "stable-sort-of-several": ARGSORT,
    "grouped-dilated-input": from_lit("legalize/options.mlir", "dilate_input_first"),
    "half-expansion": from_lit("legalize/elements.mlir", "widen_halves"),
    "boolean-sum": from_lit("legalize/elements.mlir", "sum_in_floats"),
    "integer-convolution": from_lit("legalize/elements.mlir", "sum_in_floats_of_bytes"),
    "integer-bitwise": from_lit("legalize/bits.mlir", "mask_to_remainder"),
}
LOOPING = {
    "general-gather": from_lit("legalize/flat_gathers.mlir", "gather_at_flat_indices"),
    "general-reduce": from_lit("legalize/regions.mlir", "argmax_as_reductions"),
}
HOPELESS = {
    "general-scatter-body": COLUMN.replace(
        "stablehlo.return %b", "%c = stablehlo.sine %b : tensor<f32>\nstablehlo.return %c"
    ),
    "unsigned-32-convert": function("%x: T", "U", "%r = stablehlo.convert %x : (T) -> U\nreturn %r : U").replace(
        "U", "tensor<4xui32>"
    ),
    "batch-groups": BATCH_GROUPS,
    "small-integer-arithmetic": applying("stablehlo.multiply %x, %x", "i8"),
}
MISCOMPILED = ("transposing-broadcast", "rearranging-gather", "reversed-window", "converting-product")


def test_every_form_is_tried():
    assert {form.name for form in PROFILE.lacking_forms} == {*MENDED, *HOPELESS, *LOOPING, *MISCOMPILED}


@pytest.mark.parametrize("form", LOOPING)
def test_a_slow_form_becomes_a_loop(form):
    def has_loop(text):
        return any(op.op_type == "while_loop" for op in converted(text).functions["main"].operations)

    assert has_loop(LOOPING[form]) and not has_loop(legal(LOOPING[form]))


@pytest.mark.parametrize("form", [*MENDED, *HOPELESS])
def test_a_lacking_form_is_refused(form):
    text = (MENDED | HOPELESS)[form]
    with pytest.raises((ValueError, AssertionError, TypeError, NotImplementedError)):
        converted(text)
    if form in MENDED:
        assert converted(legal(text))
    else:
        description = next(each.description for each in PROFILE.lacking_forms if each.name == form)
        with pytest.raises(InputError, match=re.escape(description)):
            legal(text)


def with_constants(text, *arrays):
    """The function with no arguments, so that the converter works out its result."""
    arguments = re.search(r"@main\((.*?)\) ->", text)[1]
    lines = [
        f"\n{name} = stablehlo.constant dense<{array.tolist()}> : {type_}".replace("%arg", "%given")
        for (name, type_), array in zip(re.findall(r"(%\w+): (tensor<\w+>)", arguments), arrays, strict=True)
    ]
    text = text.replace(arguments, "", 1).replace("%arg", "%given")
    return re.sub(r"(@main.*\{)", lambda header: header[0] + "".join(lines), text, count=1)


def test_a_transposing_broadcast_comes_out_wrong():
    text, x = from_lit("legalize/arrangements.mlir", "transpose_before_broadcast"), np.arange(24.0).reshape(2, 3, 4)
    wanted = np.broadcast_to(x.transpose(1, 2, 0)[:, :, None], (3, 4, 5, 2))
    assert not np.array_equal(result(with_constants(text, x)).val, wanted)
    assert np.array_equal(result(with_constants(legal(text), x)).val, wanted)


def test_a_rearranging_gather_comes_out_wrong():
    """Where the sizes of the axes differ, the converter notices and refuses."""
    text = """func.func @main(%arg0: tensor<3x2xf32>, %arg1: tensor<2x1xi32>) -> tensor<2x2xf32> {
      %r = "stablehlo.gather"(%arg0, %arg1) {slice_sizes = array<i64: 1, 2>, dimension_numbers = #stablehlo.gather<
        offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>
      } : (tensor<3x2xf32>, tensor<2x1xi32>) -> tensor<2x2xf32>
      return %r : tensor<2x2xf32>
    }"""
    x, indices = np.arange(6.0).reshape(3, 2), np.array([[2], [0]])
    wanted = x[indices[:, 0]].T
    assert not np.array_equal(result(with_constants(text, x, indices)).val, wanted)
    assert np.array_equal(result(with_constants(legal(text), x, indices)).val, wanted)


def test_the_reversal_of_a_window_is_lost():
    def ops(text):
        return [op.op_type for op in converted(text).functions["main"].operations]

    text = from_lit("legalize/options.mlir", "reverse_kernel_first")
    assert "reverse" not in ops(text) and "reverse" in ops(legal(text))


def test_the_result_type_of_a_product_is_lost():
    text = from_lit("legalize/options.mlir", "convert_before_product")
    assert (result(text).dtype.__name__, result(legal(text)).dtype.__name__) == ("fp16", "fp32")


FUSIONS = {
    "softmax": ("respell_pattern", "softmax", 1),
    "attention": ("attention", "scaled_dot_product_attention", 1),
    "gelu-erf": ("gelu_erf", "gelu", 1),
    "gelu-tanh": ("gelu_tanh", "gelu", 1),
    "layer-norm": ("layer_norm_multiplied_out", "reduce_mean", 2),
    "rms-norm": ("rms_norm", "reduce_mean", 1),
}


@pytest.mark.parametrize("pattern", PROFILE.patterns)
def test_a_pattern_is_fused(pattern):
    name, op, count = FUSIONS[pattern]
    # An `abs` before the pattern would be simplified into it.
    text = from_lit("tune/structure/spellings.mlir", name).replace("stablehlo.abs", "stablehlo.sine")
    assert fused(legal(text, numerics="fast"))[op] == count


def test_a_scaled_tanh_is_fused_only_with_scalars():
    body = "%c = stablehlo.constant dense<30.0> : T\n%t = stablehlo.tanh %x : T\n%r = stablehlo.multiply %t, %c : T"
    text = function("%x: T", "T", body + "\nreturn %r : T")
    assert (fused(text)["scaled_tanh"], fused(legal(text))["scaled_tanh"]) == (0, 1)
