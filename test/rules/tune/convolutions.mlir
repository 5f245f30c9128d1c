// RUN: opt-tool --simplify --enable=tune-convolutions %s | FileCheck %s

// CHECK-LABEL: func.func @convolution_as_dot(
// CHECK-NOT:     stablehlo.concatenate
// CHECK:         stablehlo.dot_general
// CHECK-NOT:     stablehlo.convolution
func.func @convolution_as_dot(%x: tensor<1x8x4x4xf32>, %w: tensor<6x8x1x1xf32>) -> tensor<1x6x4x4xf32> {
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x4x4xf32>, tensor<6x8x1x1xf32>) -> tensor<1x6x4x4xf32>
  return %r : tensor<1x6x4x4xf32>
}

// CHECK-LABEL: func.func @depthwise_as_shifts(
// CHECK:         stablehlo.pad
// CHECK-COUNT-3: stablehlo.multiply
// CHECK-NOT:     stablehlo.convolution
func.func @depthwise_as_shifts(%x: tensor<1x3x8xf32>, %w: tensor<3x1x3xf32>) -> tensor<1x3x8xf32> {
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {pad = [[1, 1]]} {batch_group_count = 1 : i64, feature_group_count = 3 : i64} : (tensor<1x3x8xf32>, tensor<3x1x3xf32>) -> tensor<1x3x8xf32>
  return %r : tensor<1x3x8xf32>
}

// CHECK-LABEL: func.func @negative_copying_patches_costs_more(
// CHECK:         stablehlo.convolution
func.func @negative_copying_patches_costs_more(%x: tensor<1x8x8x4xf32>, %w: tensor<3x3x4x2xf32>) -> tensor<1x6x6x2xf32> {
  %r = stablehlo.convolution(%x, %w) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x8x8x4xf32>, tensor<3x3x4x2xf32>) -> tensor<1x6x6x2xf32>
  return %r : tensor<1x6x6x2xf32>
}
