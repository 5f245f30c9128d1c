// RUN: opt-tool --simplify --backend=coreml --only=options,pad-along-new-axis %s | FileCheck %s

// CHECK-LABEL: func.func @drop_unit_dilations(
// CHECK:         <{window_dimensions = array<i64: 2>}>
func.func @drop_unit_dilations(%x: tensor<6xf32>, %v: tensor<f32>) -> tensor<5xf32> {
  %r = "stablehlo.reduce_window"(%x, %v) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.maximum %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) {window_dimensions = array<i64: 2>, window_dilations = array<i64: 1>, base_dilations = array<i64: 1>} : (tensor<6xf32>, tensor<f32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: func.func @stride_after_convolution(
// CHECK:         window = {pad =
// CHECK:         [0:1, 0:8:2, 0:2]
func.func @stride_after_convolution(%x: tensor<1x4x2xf32>, %w: tensor<3x2x2xf32>) -> tensor<1x4x2xf32> {
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, 2]], lhs_dilate = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<3x2x2xf32>) -> tensor<1x4x2xf32>
  return %r : tensor<1x4x2xf32>
}

// CHECK-LABEL: func.func @negative_input_is_not_dilated(
// CHECK:         stride = [2]
func.func @negative_input_is_not_dilated(%x: tensor<1x4x2xf32>, %w: tensor<3x2x2xf32>) -> tensor<1x1x2xf32> {
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], lhs_dilate = [1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<3x2x2xf32>) -> tensor<1x1x2xf32>
  return %r : tensor<1x1x2xf32>
}

// CHECK-LABEL: func.func @reverse_kernel_first(
// CHECK:         stablehlo.reverse %arg1, dims = [0]
// CHECK:         window = {}
func.func @reverse_kernel_first(%x: tensor<1x4x2xf32>, %w: tensor<3x2x2xf32>) -> tensor<1x2x2xf32> {
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<3x2x2xf32>) -> tensor<1x2x2xf32>
  return %r : tensor<1x2x2xf32>
}

// CHECK-LABEL: func.func @convert_before_product(
// CHECK:         (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
func.func @convert_before_product(%x: tensor<2x3xf16>, %y: tensor<3x4xf16>) -> tensor<2x4xf32> {
  %r = stablehlo.dot_general %x, %y, contracting_dims = [1] x [0] : (tensor<2x3xf16>, tensor<3x4xf16>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @dilate_input_first(
// CHECK:         stablehlo.pad
// CHECK-NOT:     lhs_dilate
func.func @dilate_input_first(%arg0: tensor<1x2x4xf32>, %arg1: tensor<2x1x2xf32>) -> tensor<1x2x6xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]], lhs_dilate = [2]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x2x4xf32>, tensor<2x1x2xf32>) -> tensor<1x2x6xf32>
  return %0 : tensor<1x2x6xf32>
}
