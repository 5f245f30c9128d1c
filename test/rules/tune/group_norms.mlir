// RUN: opt-tool --simplify --only=group-sums-by-features %s | FileCheck %s

// CHECK-LABEL: func.func @group_sums_by_features(
// CHECK:         dimensions = [2, 3] : (tensor<1x16x8x8xf32>
// CHECK:         dimensions = [2] : (tensor<1x2x8xf32>
// CHECK:         stablehlo.subtract {{.*}} tensor<1x16x8x8xf32>
func.func @group_sums_by_features(%arg0: tensor<1x1x8x8xf32>, %arg1: tensor<16x1x1x1xf32>) -> tensor<1x16x8x8xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {stride = [1, 1], pad = [[0, 0], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x8x8xf32>, tensor<16x1x1x1xf32>) -> tensor<1x16x8x8xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x16x8x8xf32>) -> tensor<1x2x512xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %2 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<1x2x512xf32>, tensor<f32>) -> tensor<1x2xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<1x2xf32>) -> tensor<1x2x512xf32>
  %4 = stablehlo.subtract %1, %3 : tensor<1x2x512xf32>
  %5 = stablehlo.reshape %4 : (tensor<1x2x512xf32>) -> tensor<1x16x8x8xf32>
  return %5 : tensor<1x16x8x8xf32>
}

// CHECK-LABEL: func.func @negative_few_places(
// CHECK:         dimensions = [2] : (tensor<1x2x32xf32>
func.func @negative_few_places(%arg0: tensor<1x1x2x2xf32>, %arg1: tensor<16x1x1x1xf32>) -> tensor<1x16x2x2xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {stride = [1, 1], pad = [[0, 0], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x2x2xf32>, tensor<16x1x1x1xf32>) -> tensor<1x16x2x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x16x2x2xf32>) -> tensor<1x2x32xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %2 = stablehlo.reduce(%1 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<1x2x32xf32>, tensor<f32>) -> tensor<1x2xf32>
  %3 = stablehlo.broadcast_in_dim %2, dims = [0, 1] : (tensor<1x2xf32>) -> tensor<1x2x32xf32>
  %4 = stablehlo.subtract %1, %3 : tensor<1x2x32xf32>
  %5 = stablehlo.reshape %4 : (tensor<1x2x32xf32>) -> tensor<1x16x2x2xf32>
  return %5 : tensor<1x16x2x2xf32>
}
