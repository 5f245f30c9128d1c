// RUN: opt-tool --simplify --backend=%S/small_ops.toml --only=solve-by-rows %s | FileCheck %s

// CHECK-LABEL: func.func @solve_by_rows(
// CHECK-NOT:     triangular_solve
// CHECK:         concatenate
// CHECK:         return
func.func @solve_by_rows(%a: tensor<3x3xf32>, %y: tensor<3x8xf32>) -> tensor<3x8xf32> {
  %x = "stablehlo.triangular_solve"(%a, %y) {left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<3x3xf32>, tensor<3x8xf32>) -> tensor<3x8xf32>
  return %x : tensor<3x8xf32>
}

// CHECK-LABEL: func.func @negative_many_rows(
// CHECK:         triangular_solve
// CHECK:         return
func.func @negative_many_rows(%a: tensor<13x13xf32>, %y: tensor<13x8xf32>) -> tensor<13x8xf32> {
  %x = "stablehlo.triangular_solve"(%a, %y) {left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<13x13xf32>, tensor<13x8xf32>) -> tensor<13x8xf32>
  return %x : tensor<13x8xf32>
}

// CHECK-LABEL: func.func @negative_few_sides(
// CHECK:         triangular_solve
// CHECK:         return
func.func @negative_few_sides(%a: tensor<3x3xf32>, %y: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %x = "stablehlo.triangular_solve"(%a, %y) {left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<3x3xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  return %x : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_narrow_rows(
// CHECK:         triangular_solve
// CHECK:         return
func.func @negative_narrow_rows(%a: tensor<3x3xbf16>, %y: tensor<3x8xbf16>) -> tensor<3x8xbf16> {
  %x = "stablehlo.triangular_solve"(%a, %y) {left_side = true, lower = true, unit_diagonal = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (tensor<3x3xbf16>, tensor<3x8xbf16>) -> tensor<3x8xbf16>
  return %x : tensor<3x8xbf16>
}
