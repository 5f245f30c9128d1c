// RUN: opt-tool --simplify --backend=%S/../free_kernels.toml --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @work_before_copies(
// CHECK:         dot_general {{.*}} -> tensor<2x4xf32>
// CHECK:         stablehlo.tanh {{.*}} : tensor<2x4xf32>
// CHECK:         broadcast_in_dim
func.func @work_before_copies(%arg0: tensor<2x4xf32>, %arg1: tensor<4x4xf32>) -> tensor<32x4xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<2x4xf32>) -> tensor<2x16x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x16x4xf32>) -> tensor<32x4xf32>
  %2 = stablehlo.dot_general %1, %arg1, contracting_dims = [1] x [0] : (tensor<32x4xf32>, tensor<4x4xf32>) -> tensor<32x4xf32>
  %3 = stablehlo.tanh %2 : tensor<32x4xf32>
  return %3 : tensor<32x4xf32>
}

// CHECK-LABEL: func.func @two_lookups_with_one_index(
// CHECK:         stablehlo.exponential {{.*}} : tensor<3x4xf32>
// CHECK:         stablehlo.gather
// CHECK-NOT:     gather"
// CHECK:         return
func.func @two_lookups_with_one_index(%arg0: tensor<3x4xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<32xi32>) -> tensor<32x4xf32> {
  %c = stablehlo.constant dense<0> : tensor<32xi32>
  %0 = stablehlo.compare LT, %arg2, %c, SIGNED : (tensor<32xi32>, tensor<32xi32>) -> tensor<32xi1>
  %c_0 = stablehlo.constant dense<3> : tensor<32xi32>
  %1 = stablehlo.add %arg2, %c_0 : tensor<32xi32>
  %2 = stablehlo.select %0, %1, %arg2 : tensor<32xi1>, tensor<32xi32>
  %3 = stablehlo.reshape %2 : (tensor<32xi32>) -> tensor<32x1xi32>
  %4 = "stablehlo.gather"(%arg0, %3) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<3x4xf32>, tensor<32x1xi32>) -> tensor<32x4xf32>
  %5 = "stablehlo.gather"(%arg1, %3) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<3x4xf32>, tensor<32x1xi32>) -> tensor<32x4xf32>
  %6 = stablehlo.multiply %4, %5 : tensor<32x4xf32>
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %7 = stablehlo.reduce(%6 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<32x4xf32>, tensor<f32>) -> tensor<32xf32>
  %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<32xf32>) -> tensor<32x4xf32>
  %9 = stablehlo.subtract %6, %8 : tensor<32x4xf32>
  %10 = stablehlo.exponential %9 : tensor<32x4xf32>
  return %10 : tensor<32x4xf32>
}

// CHECK-LABEL: func.func @rows_out_of_bounds_are_filled(
// CHECK:         stablehlo.tanh {{.*}}tensor<4x
// CHECK:         stablehlo.gather
func.func @rows_out_of_bounds_are_filled(%arg0: tensor<3x4xf32>, %arg1: tensor<4x4xf32>, %arg2: tensor<2x16xi32>) -> tensor<2x16x4xf32> {
  %c = stablehlo.constant dense<0> : tensor<2x16xi32>
  %0 = stablehlo.compare LT, %arg2, %c, SIGNED : (tensor<2x16xi32>, tensor<2x16xi32>) -> tensor<2x16xi1>
  %c_0 = stablehlo.constant dense<3> : tensor<2x16xi32>
  %1 = stablehlo.add %arg2, %c_0 : tensor<2x16xi32>
  %2 = stablehlo.select %0, %1, %arg2 : tensor<2x16xi1>, tensor<2x16xi32>
  %3 = stablehlo.reshape %2 : (tensor<2x16xi32>) -> tensor<2x16x1xi32>
  %c_1 = stablehlo.constant dense<2> : tensor<2x16xi32>
  %4 = stablehlo.clamp %c, %2, %c_1 : tensor<2x16xi32>
  %5 = stablehlo.compare EQ, %4, %2, SIGNED : (tensor<2x16xi32>, tensor<2x16xi32>) -> tensor<2x16xi1>
  %6 = "stablehlo.gather"(%arg0, %3) <{dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>, slice_sizes = array<i64: 1, 4>}> : (tensor<3x4xf32>, tensor<2x16x1xi32>) -> tensor<2x16x4xf32>
  %7 = stablehlo.broadcast_in_dim %5, dims = [0, 1] : (tensor<2x16xi1>) -> tensor<2x16x4xi1>
  %cst = stablehlo.constant dense<2.000000e+00> : tensor<2x16x4xf32>
  %8 = stablehlo.select %7, %6, %cst : tensor<2x16x4xi1>, tensor<2x16x4xf32>
  %9 = stablehlo.dot_general %8, %arg1, contracting_dims = [2] x [0] : (tensor<2x16x4xf32>, tensor<4x4xf32>) -> tensor<2x16x4xf32>
  %10 = stablehlo.tanh %9 : tensor<2x16x4xf32>
  return %10 : tensor<2x16x4xf32>
}

// CHECK-LABEL: func.func @negative_copies_meet_other_rows(
// CHECK:         stablehlo.tanh {{.*}} : tensor<32x4xf32>
func.func @negative_copies_meet_other_rows(%arg0: tensor<2x4xf32>, %arg1: tensor<32x4xf32>) -> tensor<32x4xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<2x4xf32>) -> tensor<2x16x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x16x4xf32>) -> tensor<32x4xf32>
  %2 = stablehlo.add %1, %arg1 : tensor<32x4xf32>
  %3 = stablehlo.tanh %2 : tensor<32x4xf32>
  return %3 : tensor<32x4xf32>
}

// CHECK-LABEL: func.func @negative_tiled_meets_repeated(
// CHECK:         stablehlo.tanh {{.*}} : tensor<32x4xf32>
func.func @negative_tiled_meets_repeated(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xf32>) -> tensor<32x4xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<2x4xf32>) -> tensor<2x16x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x16x4xf32>) -> tensor<32x4xf32>
  %2 = stablehlo.broadcast_in_dim %arg1, dims = [1, 3] : (tensor<2x4xf32>) -> tensor<16x2x1x4xf32>
  %3 = stablehlo.reshape %2 : (tensor<16x2x1x4xf32>) -> tensor<32x4xf32>
  %4 = stablehlo.add %1, %3 : tensor<32x4xf32>
  %5 = stablehlo.tanh %4 : tensor<32x4xf32>
  return %5 : tensor<32x4xf32>
}

// CHECK-LABEL: func.func @negative_copies_are_summed(
// CHECK:         stablehlo.gather
// CHECK:         stablehlo.dot_general
func.func @negative_copies_are_summed(%arg0: tensor<3x4xf32>, %arg1: tensor<4x32xf32>, %arg2: tensor<32xi32>) -> tensor<4x4xf32> {
  %c = stablehlo.constant dense<0> : tensor<32xi32>
  %0 = stablehlo.compare LT, %arg2, %c, SIGNED : (tensor<32xi32>, tensor<32xi32>) -> tensor<32xi1>
  %c_0 = stablehlo.constant dense<3> : tensor<32xi32>
  %1 = stablehlo.add %arg2, %c_0 : tensor<32xi32>
  %2 = stablehlo.select %0, %1, %arg2 : tensor<32xi1>, tensor<32xi32>
  %3 = stablehlo.reshape %2 : (tensor<32xi32>) -> tensor<32x1xi32>
  %4 = "stablehlo.gather"(%arg0, %3) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<3x4xf32>, tensor<32x1xi32>) -> tensor<32x4xf32>
  %5 = stablehlo.dot_general %arg1, %4, contracting_dims = [1] x [0] : (tensor<4x32xf32>, tensor<32x4xf32>) -> tensor<4x4xf32>
  return %5 : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @negative_gather_shrinks(
// CHECK:         stablehlo.gather
// CHECK:         stablehlo.tanh
func.func @negative_gather_shrinks(%arg0: tensor<64x4xf32>, %arg1: tensor<32xi32>) -> tensor<32x4xf32> {
  %c = stablehlo.constant dense<0> : tensor<32xi32>
  %0 = stablehlo.compare LT, %arg1, %c, SIGNED : (tensor<32xi32>, tensor<32xi32>) -> tensor<32xi1>
  %c_0 = stablehlo.constant dense<64> : tensor<32xi32>
  %1 = stablehlo.add %arg1, %c_0 : tensor<32xi32>
  %2 = stablehlo.select %0, %1, %arg1 : tensor<32xi1>, tensor<32xi32>
  %3 = stablehlo.reshape %2 : (tensor<32xi32>) -> tensor<32x1xi32>
  %4 = "stablehlo.gather"(%arg0, %3) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 4>}> : (tensor<64x4xf32>, tensor<32x1xi32>) -> tensor<32x4xf32>
  %5 = stablehlo.tanh %4 : tensor<32x4xf32>
  return %5 : tensor<32x4xf32>
}
