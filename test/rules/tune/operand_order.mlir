// RUN: opt-tool --simplify --numerics=exact --backend=%S/slow_routines.toml --only=transpose-before-convolution %s | FileCheck %s

// CHECK-LABEL: func.func @transpose_before_convolution(
// CHECK:         stablehlo.transpose %arg0, dims = [0, 2, 3, 1]
// CHECK:         stablehlo.transpose %arg1, dims = [2, 3, 1, 0]
// CHECK:         [b, 0, 1, f]x[0, 1, i, o]->[b, f, 0, 1]
func.func @transpose_before_convolution(%arg0: tensor<1x2x3x4xf32>, %arg1: tensor<3x2x2x2xf32>) -> tensor<1x3x2x3xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {stride = [1, 1], pad = [[0, 0], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x3x4xf32>, tensor<3x2x2x2xf32>) -> tensor<1x3x2x3xf32>
  return %0 : tensor<1x3x2x3xf32>
}

// CHECK-LABEL: func.func @negative_signal(
// CHECK-NOT:     stablehlo.transpose
func.func @negative_signal(%arg0: tensor<1x2x4xf32>, %arg1: tensor<3x2x2xf32>) -> tensor<1x3x3xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x4xf32>, tensor<3x2x2xf32>) -> tensor<1x3x3xf32>
  return %0 : tensor<1x3x3xf32>
}
