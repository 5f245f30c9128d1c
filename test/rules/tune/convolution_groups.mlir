// RUN: opt-tool --simplify --backend=iree --only=groups-apart %s | FileCheck %s

// CHECK-LABEL: func.func @groups_apart(
// CHECK:         -> tensor<1x8x1x2xf32>
// CHECK:         -> tensor<1x8x1x2xf32>
// CHECK:         stablehlo.concatenate
func.func @groups_apart(%arg0: tensor<1x16x1x3xf32>, %arg1: tensor<16x8x1x2xf32>) -> tensor<1x16x1x2xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {stride = [1, 1], pad = [[0, 0], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x16x1x3xf32>, tensor<16x8x1x2xf32>) -> tensor<1x16x1x2xf32>
  return %0 : tensor<1x16x1x2xf32>
}

// CHECK-LABEL: func.func @negative_odd_rows(
// CHECK-NOT:     stablehlo.concatenate
func.func @negative_odd_rows(%arg0: tensor<1x16x1x2xf32>, %arg1: tensor<16x8x1x2xf32>) -> tensor<1x16x1x1xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {stride = [1, 1], pad = [[0, 0], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x16x1x2xf32>, tensor<16x8x1x2xf32>) -> tensor<1x16x1x1xf32>
  return %0 : tensor<1x16x1x1xf32>
}
