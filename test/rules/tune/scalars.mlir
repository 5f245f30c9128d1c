// RUN: opt-tool --simplify --backend=%S/small_ops.toml --only=tune-scalars %s | FileCheck %s

// CHECK-LABEL: func.func @spell_small_matrices(
// CHECK-NOT:     triangular_solve
// CHECK:         return
func.func @spell_small_matrices(%a: tensor<3x3xf32>, %y: tensor<3x1xf32>) -> tensor<3x1xf32> {
  %x = "stablehlo.triangular_solve"(%a, %y) {left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x1xf32>
  return %x : tensor<3x1xf32>
}

// CHECK-LABEL: func.func @negative_large_matrix(
// CHECK:         triangular_solve
// CHECK:         return
func.func @negative_large_matrix(%a: tensor<17x17xf32>, %y: tensor<17x1xf32>) -> tensor<17x1xf32> {
  %x = "stablehlo.triangular_solve"(%a, %y) {left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<17x17xf32>, tensor<17x1xf32>) -> tensor<17x1xf32>
  return %x : tensor<17x1xf32>
}

// CHECK-LABEL: func.func @negative_narrow_matrix(
// CHECK:         triangular_solve
// CHECK:         return
func.func @negative_narrow_matrix(%a: tensor<3x3xbf16>, %y: tensor<3x1xbf16>) -> tensor<3x1xbf16> {
  %x = "stablehlo.triangular_solve"(%a, %y) {left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<3x3xbf16>, tensor<3x1xbf16>) -> tensor<3x1xbf16>
  return %x : tensor<3x1xbf16>
}

// CHECK-LABEL: func.func @spread_short_axes(
// CHECK-NOT:     dot_general
// CHECK:         stablehlo.multiply {{.*}} tensor<128xf32>
// CHECK:         return
func.func @spread_short_axes(%arg0: tensor<128x2x2xf32>, %arg1: tensor<128x2xf32>) -> (tensor<128x2xf32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<128x2x2xf32>, tensor<128x2xf32>) -> tensor<128x2xf32>
  return %0 : tensor<128x2xf32>
}

// CHECK-LABEL: func.func @negative_small_batch(
// CHECK:         dot_general
// CHECK:         return
func.func @negative_small_batch(%arg0: tensor<100x2x2xf32>, %arg1: tensor<100x2xf32>) -> (tensor<100x2xf32>) {
  %0 = stablehlo.dot_general %arg0, %arg1, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<100x2x2xf32>, tensor<100x2xf32>) -> tensor<100x2xf32>
  return %0 : tensor<100x2xf32>
}

// CHECK-LABEL: func.func @negative_sum_over_the_batch(
// CHECK:         stablehlo.reduce
// CHECK:         return
func.func @negative_sum_over_the_batch(%arg0: tensor<128x2x2xf32>) -> (tensor<2x2xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<128x2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
