// RUN: opt-tool --simplify --backend=%S/slow_routines.toml --enable=tune-convolutions %s | FileCheck %s

// CHECK-LABEL: func.func @convolution_as_shifts(
// CHECK-NOT:     stablehlo.convolution
// CHECK:         stablehlo.multiply
func.func @convolution_as_shifts(%arg0: tensor<1x2x8xf32>, %arg1: tensor<3x2x2xf32>) -> (tensor<1x3x7xf32>) {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[0, 0]]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x2x8xf32>, tensor<3x2x2xf32>) -> tensor<1x3x7xf32>
  return %0 : tensor<1x3x7xf32>
}

// CHECK-LABEL: func.func @kernel_gradient_as_sums(
// CHECK-NOT:     stablehlo.convolution
// CHECK:         stablehlo.while
// CHECK:         stablehlo.reduce
func.func @kernel_gradient_as_sums(%arg0: tensor<3x2x8xf32>, %arg1: tensor<3x2x8xf32>) -> (tensor<1x3x5xf32>) {
  %0 = stablehlo.convolution(%arg0, %arg1) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [1], pad = [[2, 2]]} {batch_group_count = 3 : i64, feature_group_count = 1 : i64} : (tensor<3x2x8xf32>, tensor<3x2x8xf32>) -> tensor<1x3x5xf32>
  return %0 : tensor<1x3x5xf32>
}
