// RUN: opt-tool --simplify --fast-math --only=transposed-convolution-as-dot %s | FileCheck %s

// CHECK-LABEL: func.func @transposed_convolution_as_dot(
// CHECK:         (tensor<8x16xf32>, tensor<16x3xf32>) -> tensor<8x3xf32>
// CHECK:         stablehlo.add
// CHECK:         stablehlo.transpose
func.func @transposed_convolution_as_dot(%arg0: tensor<1x3x16xf32>, %arg1: tensor<4x16x2xf32>) -> tensor<1x6x2xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[2, 2]], lhs_dilate = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x16xf32>, tensor<4x16x2xf32>) -> tensor<1x6x2xf32>
  return %0 : tensor<1x6x2xf32>
}

// CHECK-LABEL: func.func @negative_few_features(
// CHECK:         stablehlo.convolution
func.func @negative_few_features(%arg0: tensor<1x3x2xf32>, %arg1: tensor<4x2x2xf32>) -> tensor<1x6x2xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[2, 2]], lhs_dilate = [2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x2xf32>, tensor<4x2x2xf32>) -> tensor<1x6x2xf32>
  return %0 : tensor<1x6x2xf32>
}
