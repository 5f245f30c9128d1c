// RUN: opt-tool --simplify --backend=iree --only=legal-linear-algebra %s | FileCheck %s

// CHECK-LABEL: func.func @expand_cholesky(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.sqrt
func.func @expand_cholesky(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %product = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1] : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %bounded = stablehlo.tanh %product : tensor<3x3xf32>
  %diagonal = stablehlo.constant dense<[[4.0, 0.0, 0.0], [0.0, 5.0, 0.0], [0.0, 0.0, 6.0]]> : tensor<3x3xf32>
  %a = stablehlo.add %bounded, %diagonal : tensor<3x3xf32>
  %r = stablehlo.cholesky %a, lower = true : tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// Only the second matrix is not positive definite, and its first column does not show it.
// CHECK-LABEL: func.func @expand_cholesky_that_fails(
// CHECK:         stablehlo.while
func.func @expand_cholesky_that_fails() -> tensor<2x2x2xf32> {
  %a = stablehlo.constant dense<[[[4.0, 2.0], [2.0, 5.0]], [[1.0, 3.0], [3.0, 1.0]]]> : tensor<2x2x2xf32>
  %r = stablehlo.cholesky %a, lower = false : tensor<2x2x2xf32>
  return %r : tensor<2x2x2xf32>
}

// CHECK-LABEL: func.func @expand_triangular_solve(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.divide
func.func @expand_triangular_solve(%x: tensor<3x3xf32>, %y: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %product = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1] : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %bounded = stablehlo.tanh %product : tensor<3x3xf32>
  %diagonal = stablehlo.constant dense<[[4.0, 0.0, 0.0], [0.0, 5.0, 0.0], [0.0, 0.0, 6.0]]> : tensor<3x3xf32>
  %a = stablehlo.add %bounded, %diagonal : tensor<3x3xf32>
  %r = "stablehlo.triangular_solve"(%a, %y) {left_side = false, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>}
    : (tensor<3x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @expand_lapack_call(
// CHECK:         stablehlo.while
// CHECK-NOT:     custom_call
func.func @expand_lapack_call(%x: tensor<3x3xf32>, %y: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %product = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1] : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %bounded = stablehlo.tanh %product : tensor<3x3xf32>
  %diagonal = stablehlo.constant dense<[[4.0, 0.0, 0.0], [0.0, 5.0, 0.0], [0.0, 0.0, 6.0]]> : tensor<3x3xf32>
  %a = stablehlo.add %bounded, %diagonal : tensor<3x3xf32>
  %r = stablehlo.custom_call @lapack_strsm_ffi(%a, %y) {
    mhlo.backend_config = {diag = 78 : ui8, side = 76 : ui8, trans_x = 84 : ui8, uplo = 85 : ui8},
    operand_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>]
  } : (tensor<3x3xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}
