// RUN: opt-tool --simplify --backend=%S/../free_kernels.toml %s | FileCheck %s

// CHECK-LABEL: func.func @sum_of_broadcast_products(
// CHECK:         precision = [HIGHEST, HIGHEST] : {{.*}} -> tensor<6x6xf32>
func.func @sum_of_broadcast_products(%arg0: tensor<6x8xf32>, %arg1: tensor<6x8xf32>) -> tensor<6x6xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0, 2] : (tensor<6x8xf32>) -> tensor<6x6x8xf32>
  %1 = stablehlo.broadcast_in_dim %arg1, dims = [1, 2] : (tensor<6x8xf32>) -> tensor<6x6x8xf32>
  %2 = stablehlo.multiply %0, %1 : tensor<6x6x8xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %3 = stablehlo.reduce(%2 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<6x6x8xf32>, tensor<f32>) -> tensor<6x6xf32>
  return %3 : tensor<6x6xf32>
}

// CHECK-LABEL: func.func @diagonal(
// CHECK-NOT:     12x12
// CHECK:         return
func.func @diagonal(%arg0: tensor<12x2xf32>, %arg1: tensor<2x12xf32>) -> tensor<11xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xf32>, tensor<2x12xf32>) -> tensor<12x12xf32>
  %c = stablehlo.constant dense<[[0, 1], [1, 2], [2, 3], [3, 4], [4, 5], [5, 6], [6, 7], [7, 8], [8, 9], [9, 10], [10, 11]]> : tensor<11x2xi32>
  %1 = "stablehlo.gather"(%0, %c) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0, 1], start_index_map = [0, 1], index_vector_dim = 1>, slice_sizes = array<i64: 1, 1>}> : (tensor<12x12xf32>, tensor<11x2xi32>) -> tensor<11xf32>
  return %1 : tensor<11xf32>
}

// CHECK-LABEL: func.func @repeated_keys(
// CHECK-NOT:     broadcast_in_dim
// CHECK:         dot_general {{.*}} -> tensor<2x8x3xf32>
func.func @repeated_keys(%arg0: tensor<16x4xf32>, %arg1: tensor<2x3x4xf32>) -> tensor<16x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [0, 2, 3] : (tensor<2x3x4xf32>) -> tensor<2x8x3x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x8x3x4xf32>) -> tensor<16x3x4xf32>
  %2 = stablehlo.dot_general %arg0, %1, batching_dims = [0] x [0], contracting_dims = [1] x [2] : (tensor<16x4xf32>, tensor<16x3x4xf32>) -> tensor<16x3xf32>
  return %2 : tensor<16x3xf32>
}

// CHECK-LABEL: func.func @negative_chain(
// CHECK:         dot_general {{.*}} -> tensor<12x12xf32>
func.func @negative_chain(%arg0: tensor<12x2xf32>, %arg1: tensor<2x12xf32>, %arg2: tensor<12xf32>) -> tensor<12xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xf32>, tensor<2x12xf32>) -> tensor<12x12xf32>
  %1 = stablehlo.dot_general %0, %arg2, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  return %1 : tensor<12xf32>
}

// CHECK-LABEL: func.func @negative_sum_before_product(
// CHECK:         dot_general {{.*}} -> tensor<12x12xf32>
func.func @negative_sum_before_product(%arg0: tensor<12x2xf32>, %arg1: tensor<2x12xf32>) -> tensor<12xf32> {
  %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] : (tensor<12x2xf32>, tensor<2x12xf32>) -> tensor<12x12xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<12x12xf32>, tensor<f32>) -> tensor<12xf32>
  return %1 : tensor<12xf32>
}

// CHECK-LABEL: func.func @negative_zeros_meet_infinities(
// CHECK:         stablehlo.select
// CHECK:         dot_general {{.*}} -> tensor<12xf32>
func.func @negative_zeros_meet_infinities(%arg0: tensor<12xf32>, %arg1: tensor<12xf32>) -> tensor<12xf32> {
  %c = stablehlo.constant dense<"0x010000000000000000000000000100000000000000000000000001000000000000000000000000010000000000000000000000000100000000000000000000000001000000000000000000000000010000000000000000000000000100000000000000000000000001000000000000000000000000010000000000000000000000000100000000000000000000000001"> : tensor<12x12xi1>
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<12xf32>) -> tensor<12x12xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<12x12xf32>
  %1 = stablehlo.select %c, %0, %cst : tensor<12x12xi1>, tensor<12x12xf32>
  %2 = stablehlo.dot_general %1, %arg1, contracting_dims = [1] x [0] : (tensor<12x12xf32>, tensor<12xf32>) -> tensor<12xf32>
  return %2 : tensor<12xf32>
}
