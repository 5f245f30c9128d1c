// RUN: opt-tool --simplify --backend=%S/eager.toml --only=tune-images %s | FileCheck %s

// CHECK-LABEL: func.func @convolution_by_groups(
// CHECK:         -> tensor<1x1x2x8xf32>
// CHECK:         -> tensor<1x1x2x8xf32>
// CHECK:         stablehlo.concatenate
func.func @convolution_by_groups(%arg0: tensor<1x1x3x16xf32>, %arg1: tensor<1x2x8x16xf32>) -> tensor<1x1x2x16xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x1x3x16xf32>, tensor<1x2x8x16xf32>) -> tensor<1x1x2x16xf32>
  return %0 : tensor<1x1x2x16xf32>
}

// CHECK-LABEL: func.func @pointwise_as_dot(
// CHECK:         stablehlo.while
// CHECK:         (tensor<4x3xf32>, tensor<2x3xf32>) -> tensor<4x2xf32>
func.func @pointwise_as_dot(%arg0: tensor<1x3x4x3xf32>, %arg1: tensor<1x1x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2], pad = [[0, 0], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x4x3xf32>, tensor<1x1x3x2xf32>) -> tensor<1x2x2x2xf32>
  return %0 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @colours_into_row(
// CHECK:         stride = [1, 3]{{.*}}(tensor<1x1x75x1xf32>, tensor<1x6x1x17xf32>)
func.func @colours_into_row(%arg0: tensor<1x1x25x3xf32>, %arg1: tensor<1x2x3x17xf32>) -> tensor<1x1x24x17xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x1x25x3xf32>, tensor<1x2x3x17xf32>) -> tensor<1x1x24x17xf32>
  return %0 : tensor<1x1x24x17xf32>
}

// CHECK-LABEL: func.func @widen_few_outputs(
// CHECK:         -> tensor<1x3x24x18xf32>
// CHECK:         stablehlo.add
func.func @widen_few_outputs(%arg0: tensor<1x3x24x8xf32>, %arg1: tensor<2x1x8x9xf32>) -> tensor<1x2x24x9xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [1, 1], pad = [[0, 0], [0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x3x24x8xf32>, tensor<2x1x8x9xf32>) -> tensor<1x2x24x9xf32>
  return %0 : tensor<1x2x24x9xf32>
}

// CHECK-LABEL: func.func @signal_as_image(
// CHECK:         (tensor<1x1x25x1xf32>, tensor<1x2x1x32xf32>)
func.func @signal_as_image(%arg0: tensor<1x25x1xf32>, %arg1: tensor<2x1x32xf32>) -> tensor<1x24x32xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x25x1xf32>, tensor<2x1x32xf32>) -> tensor<1x24x32xf32>
  return %0 : tensor<1x24x32xf32>
}

// CHECK-LABEL: func.func @negative_short_signal(
// CHECK-NOT:     stablehlo.reshape
func.func @negative_short_signal(%arg0: tensor<1x8x1xf32>, %arg1: tensor<2x1x32xf32>) -> tensor<1x7x32xf32> {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x1xf32>, tensor<2x1x32xf32>) -> tensor<1x7x32xf32>
  return %0 : tensor<1x7x32xf32>
}
